import type { Notation } from "../digits/format";
import type { Label, Word } from "../digits/label";
import type { Type } from "../ops/types";
import type { StagedPrint } from "../prints/print";
import type { Hits, PixelReport, Report, VertexId, VertexReport } from "../scene/results";
import type { ComputeScene, InvocationId, Moment, Pixel, Scene } from "../scene/scene";
import { turnOf } from "../scene/turns";
import { at } from "../text/lists";
import { type Interpolation, type Triangle, interpolate } from "./interpolation";
import { notated } from "./notation";
import { briefScalars, hitsWords, labelOf, plain, textOf } from "./values";
import { clipPosition, cornerWeights, isVertexPrint } from "./vertices";

/** All that there is to say of one print at one pixel, or in one invocation. */
export interface Outcome {
  readonly print: StagedPrint;
  /** The hits of the fragment or the invocation. Absent if there is none that could have any. */
  readonly own?: Hits;
  /** For a print in vertex code, where a triangle covers the pixel. */
  readonly between?: Between;
  /** Why there is neither. */
  readonly absence?: string;
}

export interface Between {
  readonly corners: readonly (VertexId & { readonly hits: Hits })[];
  readonly interpolation: Interpolation;
}

export interface Probed {
  readonly pixel: Pixel;
  readonly report: PixelReport;
  /** Of the reported fragment's triangle, if any print is in vertex code. */
  readonly corners?: readonly VertexReport[];
}

const SUFFIXES = { input: " (interpolated)", blend: " (blend of corners)" };

export function outcomesAt(
  scene: Scene,
  prints: readonly StagedPrint[],
  moment: Moment,
  probed: Probed,
): Outcome[] {
  const { report } = probed;
  const triangle = triangleOf(scene, moment, probed);
  if (scene.kind === "compute" && report.writer)
    return outcomesIn(scene, prints, report.writer.invocation, report);
  return prints.map((print, index) => {
    if (scene.kind === "compute") return { print, absence: "no invocation stored this texel" };
    const own = at(report.prints, index);
    if (!isVertexPrint(print)) return { print, own };
    if (!triangle) return { print, absence: "no triangle here" };
    const corners = triangle.corners.map(({ vertex, instance, prints: hits }) => ({
      vertex,
      instance,
      hits: at(hits, index),
    }));
    const between = { corners, interpolation: interpolate(print, index, triangle) };
    return print.stages.includes("fragment") ? { print, own, between } : { print, between };
  });
}

export function outcomesIn(
  scene: ComputeScene,
  prints: readonly StagedPrint[],
  id: InvocationId,
  report: Report,
): Outcome[] {
  const entry = turnOf(scene, id)?.scene.entry ?? scene.entry;
  return prints.map((print, index) => {
    const absence = otherPassText(print.passes, entry);
    return absence ? { print, absence } : { print, own: at(report.prints, index) };
  });
}

/** Where a print is, if other passes reach it and this one cannot. */
export function otherPassText(passes: StagedPrint["passes"], entry: string): string | undefined {
  if (!passes?.length || passes.includes(entry)) return undefined;
  return `in another pass: ${passes.join(", ")}`;
}

/** The corners, if they are what a short text of this outcome gives in turn. */
export function listedCorners(outcome: Outcome): Between["corners"] | undefined {
  const between = leadingBetween(outcome);
  return between?.interpolation.kind === "none" ? between.corners : undefined;
}

/** One line: the fragment's own hits, or else the interpolated value, or else the corners' values. */
export function outcomeText(outcome: Outcome, scalars = Infinity, notation?: Notation): string {
  return textOf(outcomeWords(outcome, scalars), notation);
}

/** That line, and after it whatever it leaves out. */
export function outcomeTextAtLength(
  outcome: Outcome,
  scalars = Infinity,
  notation?: Notation,
): string {
  const { print, between } = outcome;
  const corners = listedCorners(outcome) ? [] : (between?.corners ?? []);
  const rest = corners.map(
    ({ vertex, hits }) => `vertex ${vertex}: ${cornerText(print.type, hits, scalars, notation)}`,
  );
  return [outcomeText(outcome, scalars, notation), ...rest].join("; ");
}

export function cornerText(
  type: Type,
  hits: Hits,
  scalars = Infinity,
  notation?: Notation,
): string {
  return textOf(cornerWords(type, hits, scalars), notation);
}

/** What is drawn beside a pixel. */
export function outcomeLabel(
  outcomes: readonly Outcome[],
  isCapped: boolean,
  notation?: Notation,
): Label {
  const rows = outcomes.map((outcome) => {
    const vertices = listedCorners(outcome)?.map(({ vertex }) => vertex);
    const whose = vertices ? [plain(` (vertices ${vertices.join(", ")})`)] : [];
    const words = notated([...outcomeWords(outcome, briefScalars(notation)), ...whose], notation);
    return { name: outcome.print.expression, words };
  });
  return labelOf(rows, isCapped);
}

function outcomeWords(outcome: Outcome, scalars: number): Word[] {
  const { print, own, absence = "" } = outcome;
  const between = leadingBetween(outcome);
  if (!between) return own ? hitsWords(print.type, own, scalars) : [plain(absence)];
  const { corners, interpolation } = between;
  if (interpolation.kind !== "none") {
    const words = hitsWords(print.type, interpolation.hits, scalars);
    return [...words, plain(SUFFIXES[interpolation.kind])];
  }
  return corners.flatMap(({ hits }, index) => [
    ...(index > 0 ? [plain(" | ")] : []),
    ...cornerWords(print.type, hits, scalars / corners.length),
  ]);
}

/** Where both stages reach a print, the fragment's hits come first if it has any. */
function leadingBetween({ own, between }: Outcome): Between | undefined {
  return own?.values.length ? undefined : between;
}

/** At a pixel, "not reached" would seem to be said of the pixel. */
function cornerWords(type: Type, hits: Hits, scalars: number): Word[] {
  return hits.values.length > 0 ? hitsWords(type, hits, scalars) : [plain("no hit")];
}

function triangleOf(scene: Scene, moment: Moment, probed: Probed): Triangle | undefined {
  const { pixel, report, corners } = probed;
  const geometry = scene.kind === "draw" ? scene.geometry : undefined;
  if (!geometry || !corners || !report.coverage) return undefined;
  const positions = corners.map(({ results }) => clipPosition(geometry, results));
  return {
    corners,
    outputs: geometry.results,
    fields: scene.fields,
    inputs: report.coverage.inputs,
    weights: cornerWeights(positions, pixel, moment),
  };
}
