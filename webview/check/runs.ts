import { DEFAULT_BUDGET_SECONDS, type Verdict } from "../../src/check/verdict";
import type { Rectangle } from "../../src/scene/scene";
import { messageOf } from "../../src/text/diagnostic";
import { Lane, subjectOf } from "../lane";
import { regionKey } from "../proof/regions";
import type { PanelStore, Shot } from "../state";
import { troubleOf } from "../trouble";
import {
  type Checking,
  checkedShot,
  currentChecking,
  questionOf,
  surveyedRectangle,
  surveyedShot,
} from "./current";

const STOPPED = "The check was stopped.";

/** A worker whose next task cancels the one before. */
class Errand {
  readonly lane = new Lane();
  private control = new AbortController();

  restart(): AbortSignal {
    this.control.abort();
    return (this.control = new AbortController()).signal;
  }
}

/** Keeps verdicts, ranges and hints up to date with the picture that is shown. */
export class CheckRuns {
  private readonly errands = {
    checking: new Errand(),
    pictureSurvey: new Errand(),
    draggedSurvey: new Errand(),
  };

  constructor(private readonly store: PanelStore) {
    store.watch(
      (state) => [questionOf(checkedShot(state))],
      () => {
        this.start(DEFAULT_BUDGET_SECONDS);
      },
    );
    store.watch(
      (state) => [surveyedShot(state)],
      () => {
        this.surveyPicture();
      },
    );
    store.watch(
      (state) => {
        const region = surveyedRectangle(state);
        return [surveyedShot(state), region && regionKey(region)];
      },
      () => {
        this.surveyDragged();
      },
    );
    store.watch(
      ({ view }) => [view.proofOpen],
      (isOpen) => {
        if (!isOpen) for (const { lane } of Object.values(this.errands)) lane.rest();
      },
    );
  }

  start(seconds: number): void {
    const signal = this.errands.checking.restart();
    const shot = checkedShot(this.store.state);
    if (shot) void this.check(shot, seconds, signal);
    else this.store.update({ checking: undefined });
  }

  surveyAgain(): void {
    this.surveyPicture();
    this.surveyDragged();
  }

  /** What has been decided so far stays. */
  stop(): void {
    this.errands.checking.restart();
    const checking = currentChecking(this.store.state);
    if (checking?.status !== "running") return;
    const verdicts = checking.verdicts.map((own): Verdict =>
      own.verdict === "unknown" && own.isPending
        ? { ...own, isPending: false, reason: STOPPED }
        : own,
    );
    this.store.update({ checking: { ...checking, verdicts, status: "stopped" } });
  }

  private async check(shot: Shot, seconds: number, signal: AbortSignal): Promise<void> {
    let checking: Checking = { shot, seconds, verdicts: [], status: "running" };
    const report = (changes: Partial<Checking>): void => {
      if (!signal.aborted)
        this.store.update({ checking: (checking = { ...checking, ...changes }) });
    };
    report({});
    const task = {
      name: "verdicts",
      subject: subjectOf(shot),
      input: { moment: shot.moment, seconds },
    } as const;
    try {
      await this.errands.checking.lane.run(task, report, signal);
      report({ status: "done" });
    } catch (error) {
      report({
        status: "failed",
        verdicts: [],
        trouble: troubleOf(shot.loaded.job, error),
      });
    }
  }

  private surveyPicture(): void {
    const shot = surveyedShot(this.store.state);
    const picture = shot && { x: 0, y: 0, width: shot.moment.width, height: shot.moment.height };
    void this.survey("pictureSurvey", shot, picture);
  }

  private surveyDragged(): void {
    const [shot, region] = [surveyedShot(this.store.state), surveyedRectangle(this.store.state)];
    const hasPrints = shot?.loaded.job.instrumented.prints.length;
    void this.survey("draggedSurvey", hasPrints ? shot : undefined, region);
  }

  private async survey(
    name: "pictureSurvey" | "draggedSurvey",
    shot: Shot | undefined,
    region: Rectangle | undefined,
  ): Promise<void> {
    const { store } = this;
    const signal = this.errands[name].restart();
    store.update({ [name]: undefined, surveyFault: undefined });
    if (!shot || !region) return;
    try {
      await this.errands[name].lane.run(
        { name: "survey", subject: subjectOf(shot), input: { moment: shot.moment, region } },
        (survey) => {
          store.update({ [name]: { shot, region, survey } });
        },
        signal,
      );
    } catch (error) {
      store.update({ surveyFault: messageOf(error) });
    }
  }
}
