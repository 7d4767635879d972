import { toProblem } from "../dialects/places";
import { loopsOf } from "../language/walk";
import { requireRoom } from "../scene/memory";
import type { Option } from "../scene/option";
import type { LoopIndex } from "../scene/results";
import type { Moment } from "../scene/scene";
import type { Prepared, Shader } from "../shader/prepare";
import { loopWarning } from "../shader/warnings";
import { type Diagnostic, type Problem, attempt } from "../text/diagnostic";
import { at } from "../text/lists";
import { ShaderError } from "./errors";

/** The file that a call is about, and all that has been found wrong with it so far. */
export class ShaderFile {
  private readonly diagnostics: Diagnostic[];

  /** Has why the shader cannot run in a picture of this size, if it cannot. */
  private readonly misfits: Diagnostic[] = [];

  readonly moment: Moment;

  constructor(
    readonly prepared: Prepared,
    asked: Moment,
  ) {
    this.moment = { ...asked, ...prepared.shader?.scene.size };
    const { file, link } = prepared.source;
    const span = { file, start: 0, end: 0 };
    const notes = (link?.notes ?? []).map((message) => ({
      severity: "info" as const,
      message,
      span,
    }));
    this.diagnostics = [...prepared.diagnostics, ...notes];
    const { shader } = prepared;
    attempt(this.misfits, () => {
      if (shader) requireRoom(shader.program, shader.scene, this.moment);
    });
  }

  get problems(): Problem[] {
    return this.diagnostics.map((diagnostic) => toProblem(this.prepared.source, diagnostic));
  }

  /** The names of the inputs and choices that a result rests on, and that nobody set. */
  get guessed(): string[] {
    const { inputs = [], options = [] } = this.prepared.shader?.scene ?? {};
    return [...inputs, ...options.filter(hasAlternative)]
      .filter(({ origin }) => origin === "guess")
      .map(({ name }) => name);
  }

  /** Throws a ShaderError if there is none. */
  requireShader(): Shader {
    const { shader, obstacle = this.misfits[0] } = this.prepared;
    if (shader && !obstacle) return shader;
    if (obstacle) this.report(obstacle);
    throw new ShaderError();
  }

  report(...diagnostics: readonly Diagnostic[]): void {
    for (const found of diagnostics) {
      const isKnown = this.diagnostics.some(
        ({ message, span }) => message === found.message && span.start === found.span.start,
      );
      if (!isKnown) this.diagnostics.push(found);
    }
  }

  reportCapped(loops: readonly LoopIndex[], limit?: number, together?: number): void {
    const { program, scene } = this.requireShader();
    this.report(
      ...loops.map((loop) =>
        loopWarning(at(loopsOf(program), loop), limit ?? scene.loopLimit, together),
      ),
    );
  }
}

export function problemText({ file, line, column, severity, message }: Problem): string {
  return `${file}:${line}:${column}: ${severity}: ${message}`;
}

/** The only vertex stage that fits is no guess. The full-screen one is always among the choices. */
function hasAlternative({ name, control }: Option): boolean {
  return name !== "scene:vertex" || control.choices.length > 2;
}
