import type { Cause } from "../../src/portability/cause";
import type { Pixel } from "../../src/scene/scene";
import { at } from "../../src/text/lists";
import { counted } from "../../src/text/wording";
import { channelsText } from "../details/reading-text";
import { type Child, element } from "../dom";
import { cssColor, displayBytes } from "../picture/display";
import { sourceOf } from "../places";
import type { Loaded, PanelStore } from "../state";
import { type Chart, type Spot, indexOf } from "./chart";
import { hazardWords } from "./hazard-words";
import { chartRow, code, jumpLink, placeLink, quote } from "./quoting";

const REASONS: Record<Exclude<Cause["kind"], "hazard">, string> = {
  hash: "As a hash does, it keeps only the last digits of a large number",
  iteration: "Each pass of the loop makes a small error greater",
  cancellation: "It subtracts nearly equal numbers, which leaves mostly error",
  "knife-edge": "It is on a knife edge here, and can fall either way",
  steep: "It magnifies a small error",
  "inner-overflow": "Its argument is so large that some GPUs overflow and give NaN. Clamp it first",
  filtering: "GPUs place a sample between texels only roughly",
  mip: "GPUs estimate the mip level in their own ways",
  derivative: "A GPU may make it coarse or fine",
  edge: "A triangle's edge passes close to the pixel's centre, and GPUs round its corners differently",
  depth: "Two surfaces lie at almost the same depth, and either may win",
  race: "Several invocations store this texel, and any of them may be the last",
};

export function differenceSummary({ count = 0, progress, shot: { moment } }: Chart): string {
  const total = moment.width * moment.height;
  if (progress === undefined) return "Comparing…";
  if (progress < 1) return `${counted(count, "pixel")} so far`;
  if (count === 0) return `None over 2/255 in ${counted(total, "pixel")}`;
  const percent = (100 * count) / total;
  // Rounded down, so that 100% means every pixel.
  const share = percent < 0.1 ? "Under 0.1" : (Math.floor(percent * 10) / 10).toFixed(1);
  return `${share}% differ by over 2/255 (${counted(count, "pixel")})`;
}

export function differenceRows(store: PanelStore, chart: Chart): HTMLElement[] {
  const { shot, findings = [], count } = chart;
  const sampled = findings.reduce((sum, { pixels }) => sum + pixels.length, 0);
  return findings.map(({ cause, pixels }) =>
    chartRow(
      cause?.span && placeLink(shot.loaded, cause.span),
      causeWords(shot.loaded, cause),
      sampled === count ? counted(pixels.length, "pixel") : `${pixels.length} of ${sampled} tried`,
      jumpLink(store, at(pixels, 0)),
    ),
  );
}

export function bothColors(chart: Chart, pixel: Pixel): Child[] {
  const { shot, gpu, cpu } = chart;
  if (!gpu || !cpu) return [];
  const start = indexOf(chart, pixel) * 4;
  return Object.entries({ GPU: gpu, CPU: cpu }).map(([engine, picture]) => {
    const color = [...picture.subarray(start, start + 4)];
    const swatch = element("span", { class: "swatch" });
    swatch.style.background = cssColor(displayBytes(color));
    const name = element("span", { class: "quiet engine" }, engine);
    return element(
      "div",
      { class: "engine-color" },
      name,
      " ",
      swatch,
      code(channelsText(shot, color)),
    );
  });
}

/** A reason that the list above already gives is not given again. */
export function differenceSpot(
  { shot: { loaded }, cause }: Spot,
  { findings = [] }: Chart,
): Child[] {
  const isListed = findings.some((own) => JSON.stringify(own.cause) === JSON.stringify(cause));
  const place = cause?.span ? [placeLink(loaded, cause.span), ": "] : [];
  return [...place, ...causeWords(loaded, cause, isListed)];
}

function causeWords(loaded: Loaded, cause: Cause | undefined, isBrief = false): Child[] {
  if (!cause) return ["No cause found."];
  if (cause.kind === "hazard")
    return [...hazardWords(loaded, cause.hazard), ". That is not portable between GPUs."];
  if (!cause.span) return [`${REASONS[cause.kind]}.`];
  const { kind, span, source } = cause;
  const isOwn = source.span?.start === span.start && source.span.end === span.end;
  const lineOf = ({ start }: typeof span): number => sourceOf(loaded.job).lines.lineAt(start);
  const isElsewhere = source.span && lineOf(source.span) !== lineOf(span);
  const from = [
    " The error comes from ",
    source.span ? code(source.name, "name") : "interpolating the inputs",
    ...(source.span && isElsewhere ? [" on ", placeLink(loaded, source.span)] : []),
    ".",
  ];
  return [
    quote(loaded, span),
    " is not portable between GPUs.",
    !isBrief && element("div", { class: "quiet" }, `${REASONS[kind]}.`, ...(isOwn ? [] : from)),
  ];
}
