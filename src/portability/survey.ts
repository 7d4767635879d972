import type { Work } from "../cpu/work";
import type { Pixel } from "../scene/scene";
import type { Lines } from "../text/lines";
import type { Cause } from "./cause";
import type { Explainer } from "./explainer";

/** A pixel where a GPU differs from the CPU, and by how much. */
export interface Difference {
  readonly pixel: Pixel;
  readonly gap: number;
}

/** Those of a sample that differ for one reason. */
export interface Finding {
  /** That of the first of them. Absent if none was found. */
  readonly cause?: Cause;
  readonly pixels: readonly Pixel[];
}

/** Explains each difference, and groups them by kind and line, with the commonest first. */
export function* survey(
  explainer: Explainer,
  sample: readonly Difference[],
  lines: Lines,
): Work<Finding[]> {
  const findings = new Map<string, Finding>();
  for (const { pixel, gap } of sample) {
    const cause = yield* explainer.explain(pixel, gap);
    const key = [cause?.kind, cause?.span && lines.lineAt(cause.span.start)].join();
    const known = findings.get(key) ?? { cause, pixels: [] };
    findings.set(key, { ...known, pixels: [...known.pixels, pixel] });
  }
  return [...findings.values()].sort((a, b) => b.pixels.length - a.pixels.length);
}
