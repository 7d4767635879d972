import { checkExpression } from "../language/check-expression";
import { coerce, evaluate } from "../language/constants";
import { layoutOf } from "../language/layout";
import { parseExpression } from "../language/parse";
import type { Program, Value } from "../language/program";
import { type Known, convertKnown } from "../ops/fold";
import {
  type Type,
  isConstructible,
  isFloat,
  scalarCount,
  scalarsOf,
  typeName,
} from "../ops/types";
import { toWord } from "../ops/words";
import {
  type Diagnostic,
  type Severity,
  SourceError,
  attempt,
  messageOf,
} from "../text/diagnostic";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import { gatherClues } from "./clues";
import { guessValue, liveComponents } from "./guess";
import { fromJson } from "./json";
import { type Part, findPart, leavesOf, nameOf } from "./paths";
import type { Input, Variable } from "./scene";

/** `NAME = VALUE`, from `@set` or a flag. Later ones outrank earlier ones. */
export interface Setting {
  readonly text: string;
  readonly span: Span;
  /** How much it matters if it is wrong. */
  readonly severity: Severity;
}

/** WebGPU's default limit on a uniform buffer. */
const MAX_UNIFORM_BYTES = 65536;

/** The scalars that settings have fixed, by variable and position. */
type Fixed = Map<string, Map<number, number>>;

export function isInputVariable({ kind, memory, type }: Value): boolean {
  if (memory?.space !== "uniform") return kind === "override";
  return isConstructible(type) && layoutOf(type).size <= MAX_UNIFORM_BYTES;
}

export function toVariable({ name, type, binding, overrideId }: Value): Variable {
  return { name, type, binding, overrideId };
}

/** Every uniform and override of the program, each with the value that it will run with. */
export function reflectInputs(
  program: Program,
  settings: readonly Setting[],
  diagnostics: Diagnostic[],
): Input[] {
  const values = program.globals.filter(isInputVariable);
  const fixed: Fixed = new Map(values.map(({ name }) => [name, new Map<number, number>()]));
  for (const setting of settings) {
    const applied = (): void => {
      applySetting(program, values.map(toVariable), setting, fixed);
    };
    attempt(diagnostics, applied, setting.severity);
  }
  const clues = gatherClues(
    program,
    values.filter(({ kind }) => kind !== "override"),
  );
  const overrides = new Map<Value, readonly Known[]>();
  return values.flatMap((value) => {
    const { kind, initializer } = value;
    const set = fixed.get(value.name) ?? new Map<number, number>();
    const declared =
      initializer && set.size === 0
        ? attempt(diagnostics, () => evaluate(initializer, overrides))
        : undefined;
    return leavesOf(toVariable(value)).map((leaf) => {
      // An override is fixed when the pipeline is made, so it cannot follow the clock.
      const live = kind === "override" ? undefined : liveComponents(leaf.path, leaf.type);
      const own = clues.get(value)?.slice(leaf.start, leaf.start + scalarCount(leaf.type)) ?? [];
      const fallback = declared?.map(Number) ?? live ?? guessValue(leaf.path, leaf.type, own);
      const given = fallback.map((_, index) => set.get(leaf.start + index));
      const scalars = scalarsOf(leaf.type);
      const components = fallback.map((component, index) => {
        if (given[index] !== undefined || typeof component === "string")
          return given[index] ?? component;
        return Number(convertKnown(component, "abstract-float", at(scalars, index)));
      });
      if (kind === "override") overrides.set(value, components.map(Number));
      const origin = !given.includes(undefined)
        ? "set"
        : declared
          ? "default"
          : live
            ? "live"
            : "guess";
      return {
        name: nameOf(leaf),
        variable: value.name,
        type: leaf.type,
        offset: kind === "override" ? undefined : leaf.offset,
        origin,
        components: components.map((c, index) =>
          typeof c === "string" ? c : toWord(c, at(scalars, index)),
        ),
      };
    });
  });
}

function applySetting(
  program: Program,
  variables: readonly Variable[],
  { text, span }: Setting,
  fixed: Fixed,
): void {
  const [, name, valueText] = /^\s*([^=]+?)\s*=\s*(\S.*?)[\s;]*$/s.exec(text) ?? [];
  if (!name || !valueText)
    throw new SourceError(`\`${text}\` is not of the form NAME = VALUE.`, span);
  if (
    program.globals.some((value) => value.name === name && value.binding && !isInputVariable(value))
  ) {
    throw new SourceError(
      `\`${name}\` cannot be set: this version sets only uniforms and overrides.`,
      span,
    );
  }
  let part: Part | undefined;
  try {
    part = findPart(variables, name);
    for (const [index, value] of readValue(program, valueText, part.type, span).entries()) {
      fixed.get(part.variable.name)?.set(part.start + index, value);
    }
  } catch (error) {
    const subject = part ? `Cannot set \`${nameOf(part)}\` (${typeName(part.type)}). ` : "";
    throw new SourceError(subject + messageOf(error), span);
  }
}

/** A value is a WGSL constant expression, or JSON where the two cannot be confused. */
export function readValue(program: Program, text: string, type: Type, span: Span): number[] {
  const isFloatScalar = type.kind === "scalar" && isFloat(type.scalar);
  if (/^(NaN|-?Infinity|-0)$/.test(text) && isFloatScalar) return fromJson(type, text);
  if (/^[[{"]/.test(text)) return fromJson(type, JSON.parse(text));
  const expression = checkExpression(parseExpression(text, span), {
    scope: program.scope,
    offset: 0,
  });
  return evaluate(coerce(expression, type), new Map()).map(Number);
}
