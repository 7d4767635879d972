import { pixelAt } from "../../src/cpu/regions";
import { CpuRenderer } from "../../src/cpu/renderer";
import { plainSetting } from "../../src/cpu/stage";
import { finish } from "../../src/cpu/work";
import { colorGap, sampleOf } from "../../src/portability/difference";
import { Explainer } from "../../src/portability/explainer";
import { survey } from "../../src/portability/survey";
import { isFlat } from "../../src/report/flat";
import { attempt } from "../../src/text/diagnostic";
import { compiledBackend as backend } from "../../src/wasm/backend";
import { differingPixels } from "../support/pictures";

/** Two pictures agree if no more than this share of their pixels differ. */
const TOLERATED_SHARE = 0.01;

export const CPU_MOMENT = { width: 192, height: 128, time: 1.5 };
const SAMPLED_PIXELS = 16;

export const AGREES = "agrees between the engines";
export const REFUSED = "is refused by the CPU";
export const UNEXPLAINED = "differs between the engines, with no cause found";

/** A file has an amplifier only if so few of its pixels are left unexplained that it would agree. */
export function compareEngines({ plain: { shader }, small: { pixels: gpu }, notes }) {
  const { program, scene, source } = shader;
  const refusals = [];
  const cpu = attempt(
    refusals,
    () => new CpuRenderer(program, scene, CPU_MOMENT, undefined, { backend }).render().pixels,
  );
  if (!cpu) return notes.push({ text: REFUSED, detail: refusals[0].message });
  if (scene.kind === "compute" && !scene.picture)
    return notes.push({ text: "has no picture to compare", isQuiet: true });
  const differing = differingPixels(gpu, cpu);
  const share = differing.length / (cpu.length / 4);
  if (share <= TOLERATED_SHARE && isFlat(gpu))
    notes.push({ text: "agrees, but in a picture of one colour", isQuiet: true });
  if (share <= TOLERATED_SHARE) return notes.push({ text: AGREES, isQuiet: true });

  const sample = sampleOf(differing, SAMPLED_PIXELS).map((index) => ({
    pixel: pixelAt(index, CPU_MOMENT.width),
    gap: colorGap(gpu, cpu, index),
  }));
  const explainer = new Explainer({ ...plainSetting(program, scene, CPU_MOMENT), backend });
  const findings = finish(survey(explainer, sample, source.lines));
  const lineOf = (span) => (span ? ` on line ${source.lines.lineAt(span.start)}` : "");
  const listed = findings.map(({ cause, pixels }) => {
    if (!cause) return `${pixels.length} with no cause, such as ${pixels[0]}`;
    const from = cause.source ? ` from ${cause.source.name}${lineOf(cause.source.span)}` : "";
    return `${pixels.length} ${cause.kind}${lineOf(cause.span)}${from}`;
  });
  const unexplained = findings.find(({ cause }) => !cause)?.pixels.length ?? 0;
  const isExplained = (share * unexplained) / sample.length <= TOLERATED_SHARE;
  const commonest = findings.find(({ cause }) => cause)?.cause;
  notes.push({
    text: isExplained ? `differs between the engines, by: ${commonest.kind}` : UNEXPLAINED,
    detail: `${(share * 100).toFixed(1)}% of pixels; of ${sample.length}, ${listed.join("; ")}`,
  });
}
