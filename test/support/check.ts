import { Check } from "../../src/check/check";
import { type Survey, survey } from "../../src/check/survey";
import type { Verdict } from "../../src/check/verdict";
import type { Moment, Rectangle } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";

/** With no limit on the time, unless the case is one that can never end. */
export function verdictsOf(shader: Shader, moment: Moment, milliseconds = Infinity): Verdict[] {
  const check = new Check([shader], moment);
  for (const steps = check.steps(milliseconds); !steps.next().done;);
  return check.verdicts;
}

/** Each tighter than the last. */
export function surveysOf(shader: Shader, moment: Moment, region?: Rectangle): Survey[] {
  const steps = survey(shader, moment, region ?? { x: 0, y: 0, ...moment });
  return [...steps].filter((step) => step !== undefined);
}
