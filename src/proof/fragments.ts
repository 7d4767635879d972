import type { Facet } from "../cpu/draw/facets";
import { effectsOf } from "../ir/effects";
import type { Rectangle } from "../scene/scene";
import { at } from "../text/lists";
import { parametersOver, patchOf } from "./facets";
import type { IntervalEvaluator, Outcome, Run } from "./flow/evaluator";
import { type Value, narrowed } from "./values/value";

/**
 * Runs one facet's fragments in a region. Derivatives need whole quads, helper lanes included.
 * Where there may be helpers, a second run takes the derivatives as found and leaves the helpers out.
 */
export function runFragments(
  evaluator: IntervalEvaluator,
  facet: Facet,
  region: Rectangle,
  { ranges, ledger }: Pick<Run, "ranges" | "ledger"> = {},
): Outcome & { readonly parameters: readonly Value[] } {
  const { code } = evaluator;
  const runOver = (area: Rectangle, extras: Partial<Run>) => {
    const parameters = parametersOver(code, facet, area);
    return {
      ...evaluator.run({ patch: patchOf(area), parameters, ranges, ...extras }),
      parameters,
    };
  };
  const quads = code.derivatives.length > 0 ? wholeQuads(region) : undefined;
  const isAligned = quads?.width === region.width && quads.height === region.height;
  if (!quads || (isAligned && !effectsOf(code).discards)) return runOver(region, { ledger });

  const withHelpers = runOver(quads, {});
  if (isAligned && !withHelpers.mayDiscard && !ledger) return withHelpers;
  const own = runOver(region, { ledger, slopes: withHelpers.slopes });
  const wider = withHelpers.results;
  return {
    ...own,
    results: wider && own.results?.map((value, index) => narrowed(value, at(wider, index))),
  };
}

function wholeQuads({ x, y, width, height }: Rectangle): Rectangle {
  const [left, top] = [x & ~1, y & ~1];
  const [right, bottom] = [(x + width + 1) & ~1, (y + height + 1) & ~1];
  return { x: left, y: top, width: right - left, height: bottom - top };
}
