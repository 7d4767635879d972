import { coversPixel } from "../cpu/facets";
import { surfaceOf } from "../cpu/vertices";
import { type Source, readSource, unreadAnnotations } from "../dialects/source";
import { analyze } from "../language/analyze";
import type { FunctionDeclaration, Program } from "../language/program";
import { loopsOf } from "../language/walk";
import { type ExtraPrint, type Prints, collectPrints } from "../prints/collect";
import { snippetsOf, snippetsReached } from "../prints/print";
import { buildScenes, requireSuppliable } from "../scene/build";
import { type Setting, reflectInputs } from "../scene/inputs";
import { readRange } from "../scene/ranges";
import { DEFAULT_LOOP_LIMIT, type Input, type Scene } from "../scene/scene";
import { type Diagnostic, attempt, hasError } from "../text/diagnostic";
import { at, times } from "../text/lists";
import { badAllowances } from "./hazards";
import { loopWarning, printNotes } from "./warnings";

/** All that decides what is drawn, apart from the moment. Plain data, which a worker can be sent. */
export interface ShaderRequest {
  readonly file: string;
  readonly text: string;
  readonly entry?: string;
  /** Each is `NAME=VALUE`, and outranks `@set`. */
  readonly settings?: readonly string[];
  readonly extraPrints?: readonly ExtraPrint[];
  readonly loopLimit?: number;
}

/** A shader that either engine can draw. */
export interface Shader extends Prints {
  readonly source: Source;
  readonly program: Program;
  readonly scene: Scene;
}

export interface Prepared {
  readonly source: Source;
  /** Absent if the text has an error. */
  readonly program?: Program;
  readonly inputs: readonly Input[];
  /** What is wrong with the text, its annotations or the request. */
  readonly diagnostics: readonly Diagnostic[];
  /** Why a sound program cannot be drawn, such as its having no fragment stage. */
  readonly obstacle?: Diagnostic;
  readonly shader?: Shader;
}

/** The front half of the product in one call: text in, and a shader or the reasons why not out. */
export function prepare(request: ShaderRequest): Prepared {
  const source = readSource(request.file, request.text);
  const { program, diagnostics: found } = analyze(source.file, source.text);
  const diagnostics = [...found, ...unreadAnnotations(source), ...badAllowances(source)];
  if (!program) return { source, inputs: [], diagnostics };

  const prints = collectPrints(program, source, request.extraPrints ?? [], diagnostics, (print) => {
    requireSuppliable(snippetsOf([print]), print.span);
  });
  for (const { kind, argument, span } of source.annotations) {
    if (kind === "range")
      attempt(diagnostics, () => readRange(program, argument.text, span), "warning");
  }
  const inputs = reflectInputs(program, settingsOf(source, request.settings ?? []), diagnostics);
  const prepared = { source, program, inputs, diagnostics };
  if (hasError(diagnostics)) return prepared;

  const obstacles: Diagnostic[] = [];
  const options = {
    entry: request.entry,
    inputs,
    snippetsFor: (fragment: FunctionDeclaration) =>
      snippetsReached(fragment, [...prints.prints, ...prints.assertions]),
    loopLimit: request.loopLimit ?? DEFAULT_LOOP_LIMIT,
  };
  const scenes = attempt(obstacles, () => buildScenes(program, options, diagnostics));
  if (!scenes) return { ...prepared, obstacle: obstacles[0] };
  const shader = { source, program, scene: fullestScene(program, scenes, diagnostics), ...prints };
  diagnostics.push(...printNotes(program, shader.scene, shader.prints));
  return { ...prepared, shader };
}

function settingsOf({ annotations, file }: Source, flags: readonly string[]): Setting[] {
  return [
    ...annotations
      .filter(({ kind }) => kind === "set")
      .map(({ argument, span }): Setting => ({ text: argument.text, span, severity: "warning" })),
    ...flags.map((text): Setting => ({
      text,
      span: { file, start: 0, end: 0 },
      severity: "error",
    })),
  ];
}

/** Tries each likely geometry on a small picture, and takes the first that covers the most. */
function fullestScene(
  program: Program,
  scenes: readonly Scene[],
  diagnostics: Diagnostic[],
): Scene {
  const side = 16;
  const trials = scenes.map((scene) => {
    const { facets = [], cappedLoops = [] } =
      attempt([], () => surfaceOf(program, scene, { width: side, height: side, time: 0 })) ?? {};
    const covered = times(side * side, (index) =>
      facets.some((facet) => coversPixel(facet, index % side, Math.floor(index / side))),
    );
    return { scene, cappedLoops, area: covered.filter(Boolean).length };
  });
  const { scene, cappedLoops } = at(
    trials.toSorted((a, b) => b.area - a.area),
    0,
  );
  // A vertex stage cannot write to a buffer, so the GPU has no way to report its own capped loops.
  diagnostics.push(
    ...cappedLoops.map((loop) => loopWarning(at(loopsOf(program), loop), scene.loopLimit)),
  );
  return scene;
}
