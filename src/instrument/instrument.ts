import { DIGITS_WGSL } from "../digits/wgsl";
import { ownText } from "../dialects/source";
import { usesOf } from "../language/flow";
import type { Expression, FunctionDeclaration } from "../language/program";
import { snippetsReached } from "../prints/print";
import { entryPoint } from "../scene/stages";
import type { Shader } from "../shader/prepare";
import { stagedPrints } from "../shader/staged";
import { applyEdits } from "../text/edits";
import { captureRoutines, layOutCapture, markDiscards } from "./capture";
import { FRAGMENT_ENTRY, VERTEX_ENTRY, fragmentEntry, vertexEntry } from "./entries";
import FULL_SCREEN_WGSL from "./full-screen.wgsl";
import { guardLoops, guardRoutines } from "./guards";
import type { Instrumented, StageModule } from "./instrumented";
import { isolate, relaxUniformity } from "./isolate";
import { Names } from "./names";
import { type Patch, insertion } from "./patch";
import { tapPrints } from "./taps";
import { zeroVariables } from "./zeros";

const DIVIDER =
  "// ---- WGSL Lens added the rest, and every name above that starts with lens_. ----";

const SUPPLIED_VERTEX: StageModule = {
  text: FULL_SCREEN_WGSL,
  map: [],
  entry: VERTEX_ENTRY,
  overrideKeys: [],
};

/** Edits the user's text so that a GPU can run it safely and report its prints. */
export function instrument(shader: Shader): Instrumented {
  const { source, program, scene, prints } = shader;
  if (scene.kind === "compute") throw new Error("Compute stages are not instrumented.");
  const names = new Names(program);
  const capture = layOutCapture(program, scene, prints);
  const taps = tapPrints(source, prints, capture.logs, names);

  const entry = entryPoint(program, scene.fragment);
  const fragment = stageModule(shader, names, {
    entry,
    snippets: snippetsReached(entry, prints),
    patch: { ...taps, edits: [...taps.edits, ...markDiscards(program)] },
    routines: [
      fragmentEntry(entry, scene, capture.color, taps.atStart, names),
      captureRoutines(capture),
    ],
  });
  const vertex = scene.geometry && entryPoint(program, scene.geometry.vertex);
  return {
    file: source.file,
    original: ownText(source),
    entrySpan: entry.nameSyntax.span,
    scene,
    prints: stagedPrints(program, scene, prints),
    main: { ...fragment, text: `${fragment.text}\n\n${DIGITS_WGSL}` },
    vertex: vertex
      ? stageModule(shader, names, { entry: vertex, routines: [vertexEntry(vertex, scene, names)] })
      : SUPPLIED_VERTEX,
    capture,
  };
}

interface StagePlan {
  readonly entry: FunctionDeclaration;
  readonly snippets?: readonly Expression[];
  readonly patch?: Patch;
  readonly routines: readonly string[];
}

function stageModule(
  { source, program, scene }: Shader,
  names: Names,
  plan: StagePlan,
): StageModule {
  const { entry, snippets = [], patch = { edits: [], declarations: [] } } = plan;
  const stage = entry.stage ?? "fragment";
  const used = [entry, ...usesOf([entry, ...snippets]).functions];
  const guards = guardLoops(program, used, stage, names);
  const zeros = zeroVariables(source.code, used, names);
  const owner = entry.nameSyntax.span;
  const appended = [
    { text: DIVIDER, owner },
    ...patch.declarations,
    ...[...plan.routines, guardRoutines(scene.loopLimit)].map((text) => ({ text, owner })),
    ...guards.declarations,
    ...zeros.declarations,
  ];
  // At the top of a loop's body the guard comes first, so a pass that is stopped prints nothing.
  const edited = applyEdits(source.text, [
    ...relaxUniformity(program, source),
    ...isolate(program, source, entry, used),
    ...names.edits(source.code),
    ...zeros.edits,
    ...guards.edits,
    ...patch.edits,
    ...appended.map((declaration) =>
      insertion(source.text.length, `\n\n${declaration.text}`, declaration.owner),
    ),
  ]);
  const overrides = scene.variables.filter(({ binding }) => !binding);
  return {
    ...edited,
    entry: stage === "vertex" ? VERTEX_ENTRY : FRAGMENT_ENTRY,
    overrideKeys: overrides.map(({ name, overrideId }) => [
      name,
      String(overrideId ?? names.of(name)),
    ]),
  };
}
