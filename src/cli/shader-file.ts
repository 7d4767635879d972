import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { toProblem } from "../dialects/source";
import { loopsOf } from "../language/walk";
import type { LoopIndex } from "../scene/results";
import type { Moment } from "../scene/scene";
import { type Prepared, type Shader, prepare } from "../shader/prepare";
import { loopWarning } from "../shader/warnings";
import { type Diagnostic, type Problem, hasError, messageOf } from "../text/diagnostic";
import { at } from "../text/lists";
import type { CommonOptions } from "./options";
import { ShaderError, UsageError } from "./outcome";

/** The file that a command was given, and all that has been found wrong with it so far. */
export class ShaderFile {
  readonly moment: Moment;
  private readonly diagnostics: Diagnostic[];

  private constructor(
    readonly prepared: Prepared,
    options: CommonOptions,
  ) {
    this.moment = { ...options.size, time: 0 };
    this.diagnostics = [...prepared.diagnostics];
  }

  static async open(file: string, options: CommonOptions): Promise<ShaderFile> {
    const bytes = await readFile(file).catch((error: unknown) => {
      throw new UsageError(`Cannot read the file: ${messageOf(error)}`);
    });
    const { entry, set: settings, at: extraPrints = [], loopLimit } = options;
    for (const { file: named = file } of extraPrints) {
      if (resolve(named) !== resolve(file) && named !== basename(file)) {
        throw new UsageError(`--at names ${named}, which is not part of this shader.`);
      }
    }
    const request = {
      file,
      text: new TextDecoder().decode(bytes),
      entry,
      settings,
      extraPrints,
      loopLimit,
    };
    const prepared = prepare(request);
    const { program, diagnostics, obstacle } = prepared;

    // An error that goes away without the flags is the call's fault.
    const error = program && diagnostics.find(({ severity }) => severity === "error");
    if (error && !hasError(prepare({ file, text: request.text }).diagnostics))
      throw new UsageError(error.message);
    const hasEntry = program?.functions.some(({ name }) => name === entry);
    if (obstacle && entry !== undefined && !hasEntry) throw new UsageError(obstacle.message);
    return new ShaderFile(prepared, options);
  }

  get problems(): Problem[] {
    return this.diagnostics.map((diagnostic) => toProblem(this.prepared.source, diagnostic));
  }

  /** Throws a ShaderError if there is none. */
  requireShader(): Shader {
    const { shader, obstacle } = this.prepared;
    if (shader) return shader;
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

  reportCapped(loops: readonly LoopIndex[], limit?: number): void {
    const { program, scene } = this.requireShader();
    this.report(
      ...loops.map((loop) => loopWarning(at(loopsOf(program), loop), limit ?? scene.loopLimit)),
    );
  }
}
