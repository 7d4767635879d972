import type { Notation } from "../../src/digits/format";
import { outcomeTextAtLength, listedCorners } from "../../src/report/at-pixel";
import { colorText } from "../../src/report/values";
import { invocationText } from "../../src/scene/turns";
import { hasCappedLoop, isStale, shrunkCaveats } from "../derived";
import { post } from "../host";
import type { PanelState, PanelStore, Reading, Shot } from "../state";
import { countGuesses } from "../inputs/guesses";
import { lineText } from "../places";

export function channelsText(
  { loaded }: Shot,
  color: readonly number[] | null,
  notation?: Notation,
): string {
  return colorText(loaded.job.instrumented.scene, color, notation);
}

/** The fragment or the invocation that the values are of, where the scene has more than one. */
export function sourceOf({ shot, probed }: Reading): string | undefined {
  if (!probed) return undefined;
  const { scene } = shot.loaded.job.instrumented;
  const { writer, coverage } = probed.report;
  if (scene.kind === "compute")
    return writer
      ? `stored by invocation ${invocationText(scene, writer.invocation)}`
      : "not stored";
  const fragment = coverage?.fragments[0];
  if (!fragment) return undefined;
  const instance = (scene.geometry?.instances ?? 1) > 1 ? ` of instance ${fragment.instance}` : "";
  return `triangle ${fragment.triangle}${instance}`;
}

/** The id of the invocation that the values are of, with its pass if there are others. */
export function invocationOf({ shot, invocation }: Reading): string {
  const { scene } = shot.loaded.job.instrumented;
  return invocation && scene.kind === "compute" ? invocationText(scene, invocation) : "";
}

/** Why these values might not be what the shader in the editor gives on a GPU. */
export function caveatsOf(state: PanelState, { shot, probed, cappedLoops }: Reading): string[] {
  return [
    ...(isStale(state) ? ["stale"] : []),
    ...(cappedLoops.length > 0 ? ["a loop was stopped"] : []),
    ...shrunkCaveats(shot),
    ...(probed?.report.writer?.hasRivals
      ? ["other invocations stored this texel too, so the colour may be theirs"]
      : []),
    ...(shot.loaded.engine.name === "cpu" ? ["computed by the CPU"] : []),
  ];
}

/** The same, for what a whole frame has computed. */
export function tableCaveats(state: PanelState): string[] {
  return [
    ...(isStale(state) ? ["stale"] : []),
    ...(hasCappedLoop(state) ? ["a loop was stopped"] : []),
    ...shrunkCaveats(state.shown?.shot),
    ...(state.shown?.shot.loaded.engine.name === "cpu" ? ["computed by the CPU"] : []),
  ];
}

export function copyText(text: string): void {
  post({ kind: "copy", text });
}

export function copyReading({ state }: PanelStore): void {
  const reading = state.shown?.reading;
  if (!reading) return;
  const { shot, probed, outcomes } = reading;
  const { width, height, time, step } = shot.moment;
  const { notation } = state.view;
  const prints = outcomes.map((outcome) => {
    const vertices = listedCorners(outcome)?.map(({ vertex }) => vertex);
    const whose = vertices ? ` (vertices ${vertices.join(", ")})` : "";
    const { expression } = outcome.print;
    return `${lineText(outcome.print)}: ${expression} = ${outcomeTextAtLength(outcome, Infinity, notation)}${whose}`;
  });
  const heading = [
    probed
      ? `pixel ${probed.pixel.join(", ")} of ${width}x${height}`
      : `invocation ${invocationOf(reading)}`,
    sourceOf(reading),
    `time ${time}`,
    step !== undefined && `run ${step + 1}`,
    ...caveatsOf(state, reading),
    countGuesses(shot) > 0 && "guessed inputs",
    notation?.precision !== undefined && `rounded to ${notation.precision} digits`,
  ];
  const color = probed ? [`colour = ${channelsText(shot, probed.report.color, notation)}`] : [];
  copyText([heading.filter(Boolean).join("; "), ...color, ...prints].join("\n"));
}
