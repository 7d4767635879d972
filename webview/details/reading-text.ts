import { isInteger, vectorType } from "../../src/ops/types";
import { colorText, hitsText, valueText } from "../../src/report/values";
import { at } from "../../src/text/lists";
import { isStale } from "../derived";
import { post } from "../host";
import type { PanelState, PanelStore, Reading } from "../state";
import { countGuesses } from "./inputs";

/** An integer output keeps its type, since an f32 would round it. */
export function colorOf({ shot, report }: Reading): string {
  const { scalar } = shot.loaded.job.instrumented.scene.output;
  if (report.color && isInteger(scalar)) return valueText(vectorType(scalar, 4), report.color);
  return colorText(report.color);
}

/** Why these values might not be what the shader in the editor gives on a GPU. */
export function caveatsOf(state: PanelState, { shot, report }: Reading): string[] {
  return [
    ...(isStale(state) ? ["stale"] : []),
    ...(report.cappedLoops.length > 0 ? ["a loop was stopped"] : []),
    ...(shot.loaded.engine.name === "cpu" ? ["computed by the CPU"] : []),
  ];
}

export function copyText(text: string): void {
  post({ kind: "copy", text });
}

export function copyReading({ state }: PanelStore): void {
  const reading = state.shown?.reading;
  if (!reading) return;
  const { shot, pixel, report } = reading;
  const place = `pixel ${pixel.join(", ")} of ${shot.moment.width}x${shot.moment.height}`;
  const prints = shot.loaded.job.instrumented.prints.map(
    ({ line, expression, type }, index) =>
      `line ${line}: ${expression} = ${hitsText(type, at(report.prints, index))}`,
  );
  const guesses = countGuesses(shot.loaded.job.instrumented.scene) > 0 ? ["guessed inputs"] : [];
  const caveats = [...caveatsOf(state, reading), ...guesses];
  const heading = [place, `time ${shot.moment.time}`, ...caveats].join("; ");
  copyText([heading, `colour = ${colorOf(reading)}`, ...prints].join("\n"));
}
