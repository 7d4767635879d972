import { locationOf } from "../dialects/places";
import { type Type, scalarCount } from "../ops/types";
import type { StagedPrint } from "../prints/print";
import { cornersOf } from "../report/vertices";
import type {
  Coverage,
  Hazard,
  Hits,
  PixelReport,
  Report,
  VertexId,
  VertexReport,
  Writer,
} from "../scene/results";
import type { Field, InvocationId } from "../scene/scene";
import { turnOf } from "../scene/turns";
import { unallowedHazards } from "../shader/hazards";
import type { Shader } from "../shader/prepare";
import { stagedPrints } from "../shader/staged";
import { afterStopWarning } from "../shader/warnings";
import type { Location } from "../text/lines";
import { at } from "../text/lists";
import type { Engine } from "./engine";
import type { ShaderFile } from "./shader-file";
import { type Subject, requireSubject } from "./subject";

export interface NamedValue {
  readonly name: string;
  readonly type: Type;
  readonly flat: readonly number[];
}

/** What one invocation printed, and the hazards that it met. */
export interface Printed {
  readonly prints: readonly (StagedPrint & { readonly hits: Hits })[];
  readonly hazards?: readonly (Location & Omit<Hazard, "span" | "stack">)[];
}

export interface Corner extends Printed, VertexId {
  readonly outputs: readonly NamedValue[];
}

export interface Printout extends Printed {
  readonly entry: string;
  readonly color: PixelReport["color"];
  /** Of a vertex. */
  readonly outputs?: readonly NamedValue[];
  /** Of a pixel that a triangle covers. */
  readonly triangle?: Omit<Coverage, "inputs"> & {
    readonly inputs: readonly NamedValue[];
    readonly corners: readonly Corner[];
  };
  /** Of a texel that a compute stage stored. */
  readonly writer?: Writer;
}

/** Throws a UsageError if the scene has no such subject. */
export async function printAt(
  file: ShaderFile,
  engine: Engine,
  subject: Subject,
): Promise<Printout> {
  const shader = file.requireShader();
  const { scene } = shader;
  requireSubject(subject, scene, file.moment);
  const geometry = scene.kind === "draw" ? scene.geometry : undefined;
  const read = (report: Report, entry = scene.entry): Printed => {
    file.reportCapped(report.cappedLoops);
    if (report.followsStop) file.report(afterStopWarning(shader.program, entry));
    return printedIn(shader, report);
  };
  const readVertex = (report: VertexReport): Corner => ({
    ...read(report),
    vertex: report.vertex,
    instance: report.instance,
    outputs: named(geometry?.results ?? [], report.results),
  });

  const plain = { entry: scene.entry, color: null };
  const entryOf = (id?: InvocationId): string =>
    (id && scene.kind === "compute" ? turnOf(scene, id)?.scene : undefined)?.entry ?? scene.entry;
  if ("invocation" in subject) {
    const entry = entryOf(subject.invocation);
    return { ...plain, entry, ...read(await engine.invocation(subject.invocation), entry) };
  }
  if ("vertex" in subject)
    return { ...plain, ...readVertex(at(await engine.vertices([subject]), 0)) };

  const report = await engine.probe(subject.pixel);
  const { color, coverage, writer } = report;
  const entry = entryOf(writer?.invocation);
  const printout = { entry, ...read(report, entry), color, writer };
  if (!coverage || !geometry) return printout;
  const corners = await engine.vertices(cornersOf(geometry, at(coverage.fragments, 0)));
  const inputs = named(scene.fields, coverage.inputs);
  return { ...printout, triangle: { ...coverage, inputs, corners: corners.map(readVertex) } };
}

function printedIn({ source, program, scene, prints }: Shader, report: Report): Printed {
  return {
    prints: stagedPrints(program, scene, prints).map((print, index) => ({
      ...print,
      hits: at(report.prints, index),
    })),
    hazards:
      report.hazards &&
      unallowedHazards(source, report.hazards).map(({ kind, span, operands }) => ({
        ...locationOf(source, span),
        kind,
        operands,
      })),
  };
}

function named(fields: readonly Field[], flat: readonly number[]): NamedValue[] {
  let end = 0;
  return fields.map(({ name, type, io }) => ({
    // A result that is not in a struct has no name.
    name: name || (io.builtin ?? ""),
    type,
    flat: flat.slice(end, (end += scalarCount(type))),
  }));
}
