import { ownText } from "../dialects/source";
import { DIGITS_WGSL } from "../digits/wgsl";
import { largestCallTree } from "../language/call-tree";
import { usesOf } from "../language/flow";
import type { FunctionDeclaration } from "../language/program";
import { loopsOf } from "../language/walk";
import type { Geometry } from "../scene/scene";
import { entryPoint } from "../scene/stages";
import { turnsOf } from "../scene/turns";
import type { Shader } from "../shader/prepare";
import { entriesOf, stagedPrints } from "../shader/staged";
import { applyEdits } from "../text/edits";
import { at } from "../text/lists";
import { captureRoutines, layOutCapture } from "./capture";
import { computeEntry } from "./compute-entry";
import { ENTRIES } from "./entries";
import { fragmentEntry, markDiscards } from "./fragment-entry";
import FULL_SCREEN_WGSL from "./full-screen.wgsl";
import { guardingOf } from "./guarding";
import GUARDS_WGSL from "./guards.wgsl";
import type { CaptureLayout, Instrumented, StageModule } from "./instrumented";
import { stageModule } from "./module";
import { Names } from "./names";
import { withoutPrimitiveIndex } from "./primitive-index";
import { withRoles } from "./roles";
import { tapStores } from "./stores";
import { tapPrints } from "./taps";
import { loggedVertexEntry, vertexEntry } from "./vertex-entry";
import { VertexLogs } from "./vertex-logs";

const SUPPLIED_VERTEX: StageModule = {
  text: FULL_SCREEN_WGSL,
  map: [],
  entry: ENTRIES.vertex,
  overrideKeys: [],
  resources: [],
  guarding: "none",
  allowances: {},
};

/** Edits the user's text so that a GPU can run it safely and report its prints. */
export function instrument(shader: Shader): Instrumented {
  const { source, program, scene, prints } = shader;
  const names = new Names(program);
  const capture = layOutCapture(scene, prints, loopsOf(program).length);
  const passes = passModules(shader, capture, names);
  const main =
    passes?.at(-1) ?? mainModule(shader, at(entriesOf(program, scene), 0), capture, names);
  const own = ownText(source);
  const common = {
    file: source.file,
    original: applyEdits(own, withoutPrimitiveIndex(source.code.slice(0, own.length))).text,
    entrySpan: entryPoint(program, scene.entry).nameSyntax.span,
    extensions: program.extensions,
    calls: largestCallTree(entriesOf(program, scene)),
    scene,
    prints: stagedPrints(program, scene, prints),
    main: { ...main, text: `${main.text}\n\n${DIGITS_WGSL}` },
    capture,
  };
  if (scene.kind === "compute") return passes ? { ...common, passes } : common;
  if (!scene.geometry) return { ...common, vertex: SUPPLIED_VERTEX };
  return { ...common, ...vertexModules(shader, scene.geometry, capture, names) };
}

function passModules(
  shader: Shader,
  capture: CaptureLayout,
  names: Names,
): StageModule[] | undefined {
  const { program, scene } = shader;
  if (scene.kind !== "compute" || !scene.passes) return undefined;
  return [...new Set(turnsOf(scene).map((turn) => turn.scene))].map((own) =>
    mainModule({ ...shader, scene: own }, entryPoint(program, own.entry), capture, names),
  );
}

function mainModule(
  shader: Shader,
  entry: FunctionDeclaration,
  capture: CaptureLayout,
  names: Names,
): StageModule {
  const { source, program, scene, prints } = shader;
  const taps = tapPrints(source, entry, prints, capture.logs, names);
  const guarding = guardingOf(shader, entry);
  if (scene.kind === "draw") {
    const caller = fragmentEntry(entry, scene, capture.inputs, taps.atStart, names);
    return withRoles(
      stageModule(shader, names, {
        entry,
        guarding,
        caller: ENTRIES.fragment,
        taps: [taps, { edits: markDiscards(program), declarations: [] }],
        routines: [caller, captureRoutines(capture)],
      }),
    );
  }
  const functions = [entry, ...usesOf([entry]).functions];
  const caller = computeEntry(entry, scene, source.code, taps.atStart, names, guarding);
  return withRoles(
    stageModule(shader, names, {
      entry,
      guarding,
      caller: ENTRIES.compute,
      taps: scene.picture ? [tapStores(source.code, functions, scene.picture), taps] : [taps],
      routines: [caller, captureRoutines(capture)],
    }),
  );
}

function vertexModules(
  shader: Shader,
  geometry: Geometry,
  { loopCount }: CaptureLayout,
  names: Names,
): Pick<Instrumented, "vertex" | "loggedVertex" | "hasVertexLoops"> {
  const { source, program, scene, prints } = shader;
  const entry = entryPoint(program, geometry.vertex);
  const logs = new VertexLogs(geometry, prints, loopCount);
  const taps = tapPrints(source, entry, prints, logs.logs, names);
  const guarding = guardingOf(shader, entry, []);
  const countsTriangles = scene.fields.some(({ io }) => io.builtin === "primitive_index");
  return {
    hasVertexLoops: guarding !== "none",
    vertex: {
      indexedEntry: countsTriangles ? undefined : ENTRIES.indexedVertex,
      ...stageModule(shader, names, {
        entry,
        guarding,
        caller: ENTRIES.vertex,
        routines: [vertexEntry(entry, geometry, scene.fields, names), GUARDS_WGSL],
      }),
    },
    loggedVertex: stageModule(shader, names, {
      entry,
      guarding: guardingOf(shader, entry),
      caller: ENTRIES.compute,
      taps: [taps],
      routines: [loggedVertexEntry(entry, geometry, logs, taps.atStart, names), GUARDS_WGSL],
    }),
  };
}
