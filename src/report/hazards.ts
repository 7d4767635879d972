import type { HazardKind } from "../ops/builtins/row";

/** Each follows the text of the code that had the hazard. */
export const DEEDS: Record<HazardKind, string> = {
  domain: "is outside its domain",
  "divide-by-zero": "divides by zero",
  overflow: "overflows",
  index: "is out of bounds",
  "loop-limit": "ran too long, and was stopped",
  assert: "is asserted, and is false",
};

/** For a `domain` hazard with no operands, which is a derivative's. */
export const LACKS_NEIGHBOUR = "needs a neighbouring pixel that does not reach it";
