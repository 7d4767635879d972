import { FRESH } from "../../src/cpu/bindings";
import { CpuRenderer } from "../../src/cpu/renderer";
import type { Work } from "../../src/cpu/work";
import type { HazardsPart, VertexHazardLine } from "../../src/protocol/charts";
import { MARKS } from "../../src/protocol/charts";
import type { InputOf, PartOf } from "../../src/protocol/worker";
import { vertexAtRow, vertexRowCount } from "../../src/report/vertices";
import type { Geometry, Moment } from "../../src/scene/scene";
import { HazardCensus, hazardsByLine } from "../../src/shader/hazard-lines";
import { unallowedHazards } from "../../src/shader/hazards";
import type { Shader } from "../../src/shader/prepare";
import { times } from "../../src/text/lists";
import { compiledBackend } from "../../src/wasm/backend";
import { Latest } from "./latest";
import { chartOf } from "./specks";
import { Pace, type Steps, quietly } from "./steps";

const PART_MS = 250;
/** Vertices are checked on the plain evaluator, a few at a time. */
const [MOST_VERTICES, VERTICES_AT_ONCE] = [1 << 16, 64];

/** Marks each pixel whose report has a hazard that no `@allow` excuses. */
export function* hazards(shader: Shader, { moment }: InputOf<"hazards">): Steps<HazardsPart> {
  const census = new HazardCensus(shader, moment, compiledBackend);
  const pace = new Pace();
  function* telling<Result>(
    work: Work<Result>,
    part: (share: number) => HazardsPart,
  ): Generator<HazardsPart | undefined, Result> {
    for (let step = work.next(); ; step = work.next()) {
      if (step.done) return step.value;
      yield pace.isDue(PART_MS) ? part(step.value) : undefined;
    }
  }
  const found = yield* telling(census.pixels(), (share) => ({ progress: Math.min(share, 0.99) }));
  const marks = found.map((mark) => (mark ? MARKS.marked : MARKS.clear));
  yield { ...chartOf(marks, moment.width), progress: 1 };
  yield* telling(census.findLines(found), () => ({ lines: census.lines }));
  yield { lines: census.lines };
  const geometry = shader.scene.kind === "draw" && shader.scene.geometry;
  if (geometry) yield* vertexHazards(shader, rendererFor(shader, moment), geometry);
}

export function* hazardsAt(
  shader: Shader,
  { moment, pixel }: InputOf<"hazardsAt">,
): Steps<PartOf<"hazardsAt">> {
  const report = yield* quietly(rendererFor(shader, moment).probing(pixel));
  yield { hazards: unallowedHazards(shader.source, report.hazards ?? []) };
}

function* vertexHazards(
  shader: Shader,
  renderer: CpuRenderer,
  geometry: Geometry,
): Steps<HazardsPart> {
  const total = vertexRowCount(geometry);
  const checked = Math.min(total, MOST_VERTICES);
  const lines = new Map<string, VertexHazardLine>();
  for (let start = 0; start < checked; start += VERTICES_AT_ONCE) {
    const count = Math.min(VERTICES_AT_ONCE, checked - start);
    const ids = times(count, (row) => vertexAtRow(geometry, start + row));
    for (const { vertex, instance, hazards: found } of renderer.vertices(ids)) {
      for (const [key, hazard] of hazardsByLine(shader.source, found)) {
        const known = lines.get(key) ?? { hazard, first: { vertex, instance }, count: 0 };
        lines.set(key, { ...known, count: known.count + 1 });
      }
    }
    yield;
  }
  yield { vertices: { lines: [...lines.values()], checked, total } };
}

const renderers = new Latest<CpuRenderer>();

function rendererFor(shader: Shader, moment: Moment): CpuRenderer {
  const options = { start: FRESH, backend: compiledBackend };
  return renderers.of(
    shader,
    moment,
    () => new CpuRenderer(shader.program, shader.scene, moment, shader, options),
  );
}
