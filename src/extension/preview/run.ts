import { loopsOf } from "../../language/walk";
import type { FromPanel, Revision } from "../../protocol/panel";
import { loopWarning } from "../../shader/warnings";
import { hasError } from "../../text/diagnostic";
import { at } from "../../text/lists";
import type { Analysis } from "../analysis";
import type { Debugger } from "../debug/debugger";
import type { InlineValues } from "../inline-values";
import { type Finding, gatherNotes } from "../markers";
import type { Problems } from "../problems";
import type { ProofMarks } from "../proof/marks";
import { describeLines } from "../value-text";

export type Answer = Extract<FromPanel, { revision: Revision }>;

/** The places in the editor where the panel's answers are shown. */
export interface Displays {
  readonly problems: Problems;
  readonly inlineValues: InlineValues;
  readonly proofMarks: ProofMarks;
  readonly debug: Debugger;
}

/** One revision that the panel was sent, and what the engine has said of it. */
export class Run {
  private compiled: readonly Finding[] = [];
  private capped: readonly Finding[] = [];

  constructor(
    readonly revision: Revision,
    readonly analysis: Analysis,
    private readonly displays: Displays,
  ) {}

  accept(answer: Answer): void {
    const { shader } = this.analysis;
    if (!shader || answer.revision !== this.revision) return;
    const { problems, inlineValues, proofMarks } = this.displays;
    if (answer.kind === "proofs") {
      proofMarks.show(shader, answer.report);
      return;
    }
    if (answer.kind === "values") {
      // After an error, the picture that is being hovered is of an earlier text.
      const values = hasError(this.compiled) ? undefined : answer.values;
      if (values) inlineValues.show(describeLines(shader.prints, values));
      else inlineValues.clear();
      return;
    }
    if (answer.kind === "compiled") {
      this.compiled = gatherNotes(answer.diagnostics);
      if (hasError(this.compiled)) inlineValues.clear();
    } else {
      const loops = loopsOf(shader.program);
      this.capped = answer.loops.map((loop) =>
        loopWarning(at(loops, loop), answer.limit ?? shader.scene.loopLimit),
      );
    }
    problems.setFindings(this.analysis, [...this.compiled, ...this.capped]);
  }
}
