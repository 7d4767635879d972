import type { Survey } from "../../src/check/survey";
import type { Verdict } from "../../src/check/verdict";
import type { Rectangle } from "../../src/scene/scene";
import { inputValue } from "../../src/scene/values";
import { isAnimating, isOfLatestText } from "../derived";
import { draggedRegion, provedShot, regionKey } from "../proof/regions";
import type { PanelState, Shot, Trouble } from "../state";

// Verdicts, ranges and hints are shown only through these, so never beside another text or input.

export interface Checking {
  /** It holds for any shot with the same `questionOf`. */
  readonly shot: Shot;
  readonly verdicts: readonly Verdict[];
  readonly status: "running" | "done" | "stopped" | "failed";
  readonly seconds: number;
  readonly trouble?: Trouble;
}

export interface Surveying {
  readonly shot: Shot;
  readonly region: Rectangle;
  readonly survey: Survey;
}

const questions = new WeakMap<Shot, string>();

export function checkedShot(state: PanelState): Shot | undefined {
  const isChecked = state.view.proofOpen && !isAnimating(state) && isOfLatestText(state);
  return isChecked ? state.shown?.shot : undefined;
}

/** All that verdicts depend on. Moving an input within its `@range`, as a witness does, is not. */
export function questionOf(shot: Shot | undefined): string | undefined {
  if (!shot) return undefined;
  const known = questions.get(shot);
  if (known) return known;
  const { loaded, moment } = shot;
  const { inputs, camera } = loaded.job.instrumented.scene;
  const fixed = inputs.map((input) =>
    inputValue(input, moment, camera).map((value, index) =>
      input.ranges?.[index] ? "" : Object.is(value, -0) ? "-0" : value,
    ),
  );
  const question = [loaded.revision, moment.width, moment.height, ...fixed].join();
  questions.set(shot, question);
  return question;
}

export function currentChecking(state: PanelState): Checking | undefined {
  const { checking } = state;
  return questionOf(checking?.shot) === questionOf(checkedShot(state)) ? checking : undefined;
}

/** A compute stage may have tiles, but has no ranges or hints. */
export function surveyedShot(state: PanelState): Shot | undefined {
  const isDrawn = checkedShot(state)?.loaded.job.instrumented.scene.kind === "draw";
  return isDrawn ? provedShot(state) : undefined;
}

export function surveyedRectangle(state: PanelState): Rectangle | undefined {
  const shot = surveyedShot(state);
  return shot && draggedRegion(state, shot.moment);
}

/** Hints are always about the whole picture. */
export function pictureSurvey(state: PanelState): Surveying | undefined {
  return state.pictureSurvey?.shot === surveyedShot(state) ? state.pictureSurvey : undefined;
}

/** Of the dragged rectangle, if there is one. */
export function rangeSurvey(state: PanelState): Surveying | undefined {
  const [region, { draggedSurvey: own }] = [surveyedRectangle(state), state];
  if (!region) return pictureSurvey(state);
  const isOfIt =
    own && own.shot === surveyedShot(state) && regionKey(own.region) === regionKey(region);
  return isOfIt ? own : undefined;
}
