import { hintText, rangeText } from "../../src/check/survey-words";
import type { Verdict } from "../../src/check/verdict";
import { fixedTerms, scopeText, verdictText, witnessText } from "../../src/check/words";
import type { ProofReport, RangeText } from "../../src/protocol/proofs";
import { at } from "../../src/text/lists";
import { post } from "../host";
import { sourceOf } from "../places";
import type { PanelState, PanelStore } from "../state";
import { throttled } from "../throttle";
import {
  type Checking,
  type Surveying,
  currentChecking,
  pictureSurvey,
  rangeSurvey,
} from "./current";

const MESSAGE_INTERVAL_MS = 80;

/** Tells the host what to show in the gutter, in Problems and at the ends of lines. */
export function reportProofs(store: PanelStore): void {
  let sent: string | undefined;
  const send = throttled(MESSAGE_INTERVAL_MS, () => {
    const { state } = store;
    if (!state.latest) return;
    const message = {
      kind: "proofs",
      revision: state.latest.revision,
      report: reportOf(state),
    } as const;
    if (sent !== (sent = JSON.stringify(message))) post(message);
  });
  store.watch(
    (state) => [currentChecking(state), pictureSurvey(state), rangeSurvey(state)],
    () => {
      send();
    },
  );
}

export function isPending(verdict: Verdict): boolean {
  return verdict.verdict === "unknown" && verdict.isPending === true;
}

export function checkScope({ shot: { loaded, moment } }: Checking): string {
  return scopeText([loaded.job.instrumented.scene], moment);
}

/** Such as `all 64×64 pixels, with the time at 2 s`. */
export function surveyScope(surveying: Surveying, runs = pixelsText(surveying)): string {
  const { loaded, moment } = surveying.shot;
  const terms = fixedTerms(loaded.job.instrumented.scene.inputs, moment);
  const caveat = surveying.survey.mayCapLoop ? "; a loop may be stopped" : "";
  return runs + (terms.length > 0 ? `, with ${terms.join(" and ")}` : "") + caveat;
}

export function rangeTexts(surveying: Surveying): (RangeText | null)[] {
  const { shot, region, survey } = surveying;
  const { prints } = shot.loaded.job.instrumented;
  const pixels = `${region.width}×${region.height}${isWhole(surveying) ? "" : ` at ${region.x}, ${region.y}`}`;
  return survey.ranges.map((range, index) => {
    if (!range) return null;
    const { type } = at(prints, index);
    const vertices = range.over === "vertices" ? "every vertex" : undefined;
    return {
      brief: rangeText(type, range, true),
      full: rangeText(type, range),
      over: vertices ?? pixels,
      mayCapLoop: survey.mayCapLoop,
      covers: `Proved on the CPU engine over ${surveyScope(surveying, vertices)}.`,
    };
  });
}

function reportOf(state: PanelState): ProofReport {
  const [checking, picture, ranged] = [
    currentChecking(state),
    pictureSurvey(state),
    rangeSurvey(state),
  ];
  return {
    verdicts: checking ? verdictRemarks(checking) : [],
    hints: picture ? hintRemarks(picture) : [],
    ranges: ranged ? rangeTexts(ranged) : [],
  };
}

function verdictRemarks(checking: Checking): ProofReport["verdicts"] {
  const { loaded, moment } = checking.shot;
  const scope = `Checked on the CPU engine over ${checkScope(checking)}.`;
  return checking.verdicts
    .filter((own) => !isPending(own))
    .map((own) => {
      const said = verdictText(
        sourceOf(loaded.job),
        own,
        (witness) => `at ${witnessText(witness, moment)}`,
      );
      return { kind: own.kind, verdict: own.verdict, span: own.span, text: `${said} ${scope}` };
    });
}

function hintRemarks(picture: Surveying): ProofReport["hints"] {
  const scope = `Proved on the CPU engine over ${surveyScope(picture)}.`;
  return picture.survey.hints.map((hint) => ({
    span: hint.span,
    text: `${hintText(sourceOf(picture.shot.loaded.job), hint)} ${scope}`,
  }));
}

function pixelsText(surveying: Surveying): string {
  const { x, y, width, height } = surveying.region;
  const size = `${width}×${height} pixels`;
  return isWhole(surveying) ? `all ${size}` : `the ${size} at ${x}, ${y}`;
}

function isWhole({ region, shot: { moment } }: Surveying): boolean {
  return region.width === moment.width && region.height === moment.height;
}
