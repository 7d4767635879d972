import { Check } from "../../src/check/check";
import { survey as surveys } from "../../src/check/survey";
import type { InputOf, PartOf } from "../../src/protocol/worker";
import type { Shader } from "../../src/shader/prepare";
import { Pace, type Steps } from "./steps";

const PART_MS = 250;
/** Ranges are proved from the first run on. This is how long they are tightened for. */
const SURVEY_MS = 3000;

export function* verdicts(
  shader: Shader,
  { moment, seconds }: InputOf<"verdicts">,
): Steps<PartOf<"verdicts">> {
  const check = new Check([shader], moment);
  const pace = new Pace();
  for (const steps = check.steps(seconds * 1000); !steps.next().done;)
    yield pace.isDue(PART_MS) ? { verdicts: check.verdicts } : undefined;
  yield { verdicts: check.verdicts };
}

export function* survey(
  shader: Shader,
  { moment, region }: InputOf<"survey">,
): Steps<PartOf<"survey">> {
  const [pace, deadline] = [new Pace(), performance.now() + SURVEY_MS];
  let latest: PartOf<"survey"> | undefined;
  let sent: typeof latest;
  for (const step of surveys(shader, moment, region)) {
    latest = step ?? latest;
    if (latest && performance.now() > deadline) break;
    yield latest !== sent && pace.isDue(PART_MS) ? (sent = latest) : undefined;
  }
  yield latest;
}
