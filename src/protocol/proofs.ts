import type { Survey } from "../check/survey";
import type { Verdict } from "../check/verdict";
import type { Moment, Rectangle } from "../scene/scene";
import type { Span } from "../text/span";

/** Each part of an answer replaces the one before it. */
export interface ProofTasks {
  verdicts: {
    input: { moment: Moment; seconds: number };
    part: { verdicts: readonly Verdict[] };
  };
  survey: { input: { moment: Moment; region: Rectangle }; part: Survey };
}

/** A sentence about a place in the text, which ends with the pixels and inputs that it covers. */
export interface Remark {
  readonly span: Span;
  readonly text: string;
}

export type VerdictRemark = Remark & Pick<Verdict, "kind" | "verdict">;

/** One print's range: cut short for a line's end, and at length. */
export interface RangeText {
  readonly brief: string;
  readonly full: string;
  /** What it is proved over, in a few words and in a sentence. */
  readonly over: string;
  readonly covers: string;
  readonly mayCapLoop: boolean;
}

/** All that the editor shows of proofs. It is empty while the proof is closed. */
export interface ProofReport {
  readonly verdicts: readonly VerdictRemark[];
  readonly hints: readonly Remark[];
  /** By the print's place in the job. */
  readonly ranges: readonly (RangeText | null)[];
}
