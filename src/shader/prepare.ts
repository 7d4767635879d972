import type { Files } from "../assets/file";
import { cappedVertexLoops, spreadOf } from "../cpu/draw/spread";
import { type LinkRequest, link } from "../dialects/link";
import { isWritten } from "../dialects/places";
import type { Source } from "../dialects/source";
import { type Analysis, analyze } from "../language/analyze";
import { hasLoops } from "../language/flow";
import type { Expression, FunctionDeclaration, Program, Stage } from "../language/program";
import { loopsOf } from "../language/walk";
import { type ExtraPrint, type Prints, collectPrints } from "../prints/collect";
import { snippetsOf, snippetsReached } from "../prints/print";
import type { PrintRequest } from "../prints/resolve";
import { buildScene, rejectUnknownSettings, requireSuppliable } from "../scene/build";
import { listedPasses } from "../scene/passes";
import type { LoopIndex } from "../scene/results";
import { requireFilterable } from "../scene/samplers";
import { DEFAULT_LOOP_LIMIT, type DrawScene, type Scene, type Supplies } from "../scene/scene";
import { Settings } from "../scene/settings";
import { entryPoint, entryPointsOf } from "../scene/stages";
import { NO_SUPPLIES, reflect } from "../scene/supplies";
import { type Diagnostic, attempt, hasError } from "../text/diagnostic";
import { at } from "../text/lists";
import { conditionOptions } from "./conditions";
import { isForAnother, plainFunctions } from "./functions/choices";
import { badAllowances } from "./hazards";
import { completePipeline } from "./pipeline";
import { type Outside, settingsOf } from "./settings";
import { requireOwnMemory } from "./staged";
import { loopWarning, printNotes } from "./warnings";

/** All that decides what is drawn, apart from the moment. Plain data, which a worker can be sent. */
export interface ShaderRequest extends Outside, LinkRequest {
  readonly entry?: string;
  /** What was found at each of `filesNamed`. */
  readonly files?: Files;
  readonly extraPrints?: readonly ExtraPrint[];
  /** One more print, which comes after all the others. */
  readonly peek?: PrintRequest;
  readonly loopLimit?: number;
}

/** A shader that either engine can run. */
export interface Shader extends Prints {
  readonly request: ShaderRequest;
  readonly source: Source;
  readonly program: Program;
  readonly scene: Scene;
  /** The loops that were stopped in a trial of the vertex stage. */
  readonly vertexRunaways: readonly LoopIndex[];
  /** Whether a `@range` was passed over, with a warning. */
  readonly hasUnreadRange: boolean;
}

/** Its supplies are the whole program's, and not just those that the scene uses. */
export interface Prepared extends Supplies {
  /** What it was prepared from, for another thread to do the same. */
  readonly request: ShaderRequest;
  readonly source: Source;
  /** Absent if the text has an error. */
  readonly program?: Program;
  /** The user's own, with the one that runs by default first. */
  readonly entryPoints: readonly { readonly name: string; readonly stage: Stage }[];
  /** The plain functions of its own file, any of which can be the entry. Absent if the text has an error. */
  readonly functions?: readonly string[];
  /** What is wrong with the text, its annotations or the request. */
  readonly diagnostics: readonly Diagnostic[];
  /** Why a sound program cannot be run, such as its having no entry point. */
  readonly obstacle?: Diagnostic;
  readonly shader?: Shader;
}

/** The front half of the product in one call: text in, and a shader or the reasons why not out. */
export function prepare(request: ShaderRequest, given: Source = link(request)): Prepared {
  const unlinked = given.link?.diagnostics ?? [];
  const { program: own, diagnostics: found }: Analysis = hasError(unlinked)
    ? { diagnostics: [] }
    : analyze(given.file, given.text);
  const diagnostics = [...unlinked, ...found, ...badAllowances(given)];
  if (!own) return { ...NO_SUPPLIES, request, source: given, entryPoints: [], diagnostics };

  const settings = new Settings(
    settingsOf(given, request, diagnostics).filter(
      ({ name, severity }) => severity === "error" || !isForAnother(name, own, request.entry),
    ),
    request.files ?? {},
    diagnostics,
  );
  const obstacles: Diagnostic[] = [];
  const alone = { source: given, program: own };
  const pipeline = attempt(obstacles, () =>
    completePipeline(alone, request.entry, settings, diagnostics, request),
  );
  const { source, program } = pipeline ?? alone;
  const ranges = source.annotations.flatMap(({ kind, argument, span }) =>
    kind === "range" && !isForAnother(argument.text, program, request.entry)
      ? { text: argument.text, span }
      : [],
  );
  const all = reflect(program, settings, ranges, diagnostics);
  rejectUnknownSettings(program, settings);
  const extra = [...(pipeline?.readouts ?? []), ...(request.extraPrints ?? [])];
  const prints = collectPrints(
    program,
    source,
    extra,
    diagnostics,
    (print) => {
      requireSuppliable(snippetsOf([print]), print.span);
      requireOwnMemory(program, print);
      requireFilterable(snippetsOf([print]), all.samplers, print.span);
    },
    request.peek,
  );

  const scene =
    pipeline &&
    attempt(obstacles, () => {
      const { stages } = pipeline;
      const snippetsIn = (entry: FunctionDeclaration): Expression[] =>
        snippetsReached(entry, [...prints.prints, ...prints.assertions]);
      const loopLimit = request.loopLimit ?? DEFAULT_LOOP_LIMIT;
      const measure = (trial: DrawScene): ReturnType<typeof spreadOf> => spreadOf(program, trial);
      const helpers = own.functions
        .filter(({ nameSyntax }) => !isWritten(given, nameSyntax.span))
        .map(({ name }) => name);
      const built = buildScene(program, {
        helpers,
        stages,
        all,
        settings,
        snippetsIn,
        loopLimit,
        measure,
      });
      return { ...built, options: [...built.options, ...conditionOptions(source)] };
    });
  const { variables, inputs, tables, textures, samplers } = all;
  const lastPass = listedPasses(own, settings).at(-1);
  const entryPoints = [
    ...new Set([...(lastPass ? [lastPass] : []), ...entryPointsOf(own)]),
  ].flatMap(({ name, stage }) => (stage ? { name, stage } : []));
  const prepared = {
    variables,
    inputs,
    tables,
    textures,
    samplers,
    request,
    source,
    program,
    entryPoints,
    functions: plainFunctions(own, given).map(({ name }) => name),
    diagnostics,
  };
  if (hasError(diagnostics)) return prepared;
  if (!scene) return { ...prepared, obstacle: obstacles[0] };

  const vertexRunaways = vertexRunawaysOf(program, scene);
  diagnostics.push(
    ...vertexRunaways.map((loop) => loopWarning(at(loopsOf(program), loop), scene.loopLimit)),
    ...printNotes(program, scene, prints.prints),
  );
  const faulted = new Set(diagnostics.map(({ span }) => span));
  const hasUnreadRange = ranges.some(({ span }) => faulted.has(span));
  const shader = { request, source, program, scene, vertexRunaways, hasUnreadRange, ...prints };
  return { ...prepared, shader };
}

function vertexRunawaysOf(program: Program, scene: Scene): readonly LoopIndex[] {
  if (scene.kind !== "draw" || !scene.geometry) return [];
  const vertex = entryPoint(program, scene.geometry.vertex);
  return hasLoops(vertex) ? cappedVertexLoops(program, scene) : [];
}
