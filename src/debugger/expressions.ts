import { Watcher } from "../cpu/trace/watcher";
import { writtenNames } from "../dialects/places";
import type { Site } from "../ir/sites";
import { checkExpression } from "../language/check-expression";
import { coerce, materialized } from "../language/constants";
import { hasSideEffect } from "../language/flow";
import { parseExpression } from "../language/parse";
import type { Expression } from "../language/program";
import { syntaxText } from "../language/syntax-text";
import { accessChain } from "../language/walk";
import { BOOL, type Type } from "../ops/types";
import { requireSuppliable } from "../scene/build";
import type { Scene } from "../scene/scene";
import { SourceError } from "../text/diagnostic";
import { type Datum, datumOf } from "./datum";
import type { Debuggee } from "./debuggee";
import { inputPath } from "./guesses";
import { linkedAt } from "./sources";

/** Each holds a machine as large as the shader. */
const WATCHES_KEPT = 32;

export interface Result {
  readonly datum: Datum;
  /** What a reader must know of the value. */
  readonly note?: string;
  /** Its name among the scene's inputs, if it may be one. */
  readonly path?: string;
}

/** An expression that has been checked at a site, and can be worked out at any of its passes. */
export interface Probe {
  readonly expression: Expression;
  /** Whether each evaluation replays the trace. */
  readonly isSlow: boolean;
  /** At the trace's present step. */
  evaluate(): Result;
}

/** Evaluates WGSL by the checker and the reference evaluator. Every refusal is a SourceError. */
export class Expressions {
  /** The traced one, with all else that an expression may name. */
  readonly scene: Scene;
  private kept: { readonly text: string; readonly site: Site; readonly probe: Probe }[] = [];

  constructor(private readonly debuggee: Debuggee) {
    const { variables, inputs, tables, textures, samplers } = debuggee.file.prepared;
    const { scene } = debuggee.trace.traced.occasion.setting;
    const all = <T extends { readonly name: string }>(
      own: readonly T[],
      others: readonly T[],
    ): T[] => {
      const used = new Set(own.map(({ name }) => name));
      return [...own, ...others.filter(({ name }) => !used.has(name))];
    };
    this.scene = {
      ...scene,
      variables: all(scene.variables, variables),
      inputs: all(scene.inputs, inputs),
      tables: all(scene.tables, tables),
      textures: all(scene.textures, textures),
      samplers: all(scene.samplers, samplers),
    };
  }

  evaluate(text: string, site: Site): Result {
    let own = this.kept.find((known) => known.site === site && known.text === text);
    if (!own) {
      own = { text, site, probe: this.probe(this.check(text, site), site) };
      this.kept = [own, ...this.kept.slice(0, WATCHES_KEPT - 1)];
    }
    return own.probe.evaluate();
  }

  /** The text has the names of the file that the site is in. */
  check(text: string, site: Site, wanted?: Type): Expression {
    const { source } = this.debuggee.shader;
    const { span, from } = site;
    try {
      const expression = checkExpression(parseExpression(linkedAt(source, site, text), span), from);
      if (hasSideEffect(expression))
        throw new SourceError(`\`${text}\` has a side effect, so it is not evaluated.`, span);
      if (expression.type.kind === "void")
        throw new SourceError(`\`${text}\` gives no value.`, span);
      return wanted ? coerce(expression, wanted) : expression;
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      throw new SourceError(writtenNames(source, error.message), span);
    }
  }

  condition(text: string, site: Site): Probe {
    return this.probe(this.check(text, site, BOOL), site);
  }

  probe(given: Expression, site: Site): Probe {
    const expression = materialized(given);
    requireSuppliable([expression], site.span);
    const watcher = new Watcher(this.debuggee.trace, this.scene, site, expression);
    const root = accessChain(expression).at(-1);
    const isInput =
      root?.kind === "name" &&
      this.debuggee.shader.program.globals.includes(root.value) &&
      inputPath(root.value);
    const path = isInput ? syntaxText(expression.syntax) : undefined;
    const evaluate = (): Result => {
      watcher.run();
      const note = watcher.isOutOfBounds ? "an index is out of bounds" : undefined;
      return { datum: datumOf(watcher.result, expression.type, watcher), note, path };
    };
    return { expression, isSlow: watcher.needsQuad, evaluate };
  }
}
