import { FRESH } from "../../src/cpu/bindings";
import { CpuRenderer } from "../../src/cpu/renderer";
import { pixelAt } from "../../src/portability/difference";
import type { HazardLine, HazardsPart, VertexHazardLine } from "../../src/protocol/charts";
import { MARKS } from "../../src/protocol/charts";
import type { InputOf, PartOf } from "../../src/protocol/worker";
import { vertexAtRow, vertexRowCount } from "../../src/report/vertices";
import type { Hazard } from "../../src/scene/results";
import type { Geometry, Moment } from "../../src/scene/scene";
import { unallowedHazards } from "../../src/shader/hazards";
import type { Shader } from "../../src/shader/prepare";
import { times } from "../../src/text/lists";
import { compiledBackend } from "../../src/wasm/backend";
import { chartOf } from "./specks";
import { Pace, type Steps, quietly } from "./steps";

const PART_MS = 250;
/** Vertices are checked on the plain evaluator, a few at a time. */
const [MOST_VERTICES, VERTICES_AT_ONCE] = [1 << 16, 64];

/** Marks each pixel whose report has a hazard that no `@allow` excuses. */
export function* hazards(shader: Shader, { moment }: InputOf<"hazards">): Steps<HazardsPart> {
  const { width, height } = moment;
  const renderer = rendererFor(shader, moment);
  const marks = new Uint8Array(width * height);
  const lines = new Map<string, HazardLine>();
  const pace = new Pace();
  const part = (progress: number): HazardsPart => ({
    ...chartOf(marks, width),
    progress,
    lines: [...lines.values()].sort((a, b) => a.span.start - b.span.start),
  });
  for (let index = 0; index < marks.length; index++) {
    const first = pixelAt(index, width);
    const found = byLine(shader, (yield* quietly(renderer.probing(first))).hazards);
    marks[index] = found.size > 0 ? MARKS.marked : MARKS.clear;
    for (const [key, { kind, span }] of found) {
      const known = lines.get(key) ?? { kind, span, first, count: 0 };
      lines.set(key, { ...known, count: known.count + 1 });
    }
    yield pace.isDue(PART_MS) ? part(index / marks.length) : undefined;
  }
  yield part(1);
  const geometry = shader.scene.kind === "draw" && shader.scene.geometry;
  if (geometry) yield* vertexHazards(shader, renderer, geometry);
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
      for (const [key, hazard] of byLine(shader, found)) {
        const known = lines.get(key) ?? { hazard, first: { vertex, instance }, count: 0 };
        lines.set(key, { ...known, count: known.count + 1 });
      }
    }
    yield;
  }
  yield { vertices: { lines: [...lines.values()], checked, total } };
}

/** The first of each kind on each line, of those that count. */
function byLine({ source }: Shader, found: readonly Hazard[] = []): Map<string, Hazard> {
  const counted = found.length > 0 ? unallowedHazards(source, found).reverse() : [];
  return new Map(counted.map((own) => [`${source.lines.lineAt(own.span.start)} ${own.kind}`, own]));
}

let latest: { shader: Shader; key: string; renderer: CpuRenderer } | undefined;

function rendererFor(shader: Shader, moment: Moment): CpuRenderer {
  const key = JSON.stringify(moment);
  if (latest?.shader !== shader || latest.key !== key) {
    const options = { start: FRESH, backend: compiledBackend };
    const renderer = new CpuRenderer(shader.program, shader.scene, moment, shader, options);
    latest = { shader, key, renderer };
  }
  return latest.renderer;
}
