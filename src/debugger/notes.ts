import { nameOf } from "../dialects/paths";
import { subjectText } from "../headless/subject";
import { TOLERANCE, colorGap } from "../portability/difference";
import { type GpuColor, fingerprintOf } from "../protocol/debug";
import { colorText } from "../report/values";
import { ofInstance } from "../report/vertices";
import { AFTER_STOP } from "../shader/warnings";
import { at } from "../text/lists";
import { counted } from "../text/wording";
import { type Debuggee, followsFrames } from "./debuggee";
import { guessesOf } from "./guesses";

export interface Note {
  readonly text: string;
  /** Set if the values shown could mislead someone who has not read it. */
  readonly isImportant?: boolean;
}

const NAMES_LISTED = 8;

/** What is said as a trace opens: what it is of, and whatever it rests on. */
export function notesOn(debuggee: Debuggee): Note[] {
  const { shader, subject, trace, file } = debuggee;
  const { width, height, time } = file.moment;
  const { scene } = trace.traced.occasion.setting;
  const guesses = guessesOf(shader.scene, file);
  const listed = guesses.slice(0, NAMES_LISTED).join(", ");
  const others = guesses.length > NAMES_LISTED ? ` and ${guesses.length - NAMES_LISTED} more` : "";
  const remarks = [
    `Traced ${subjectText(subject, shader.scene)} in ${nameOf(shader.source.file)} on the CPU, at ${width}x${height} ` +
      `and time ${Number(time.toFixed(3))}: ${counted(trace.length, "step")}.`,
    choiceNote(debuggee),
    ...(shader.source.link?.notes ?? []),
    listed && `Guessed: ${listed}${others}. Type NAME = VALUE here to set one.`,
  ];
  const warnings = [
    cutNote(debuggee),
    followsFrames(scene, file.moment) &&
      "This shader keeps its memory between frames, and the trace starts from what the first frame leaves. The frames since then are not run.",
    scene.loopLimit < shader.scene.loopLimit &&
      `Endless loops made the frame too slow, so every loop was stopped after ${scene.loopLimit} passes.`,
    debuggee.report.cappedLoops.length > 0 &&
      "A loop was stopped, so what follows it is not what the shader would compute.",
    debuggee.report.followsStop && AFTER_STOP,
  ];
  return [
    ...remarks.flatMap((text) => (text ? { text } : [])),
    ...warnings.flatMap((text) => (text ? { text, isImportant: true } : [])),
  ];
}

export function cutNote({ trace }: Debuggee): string | undefined {
  const { cut } = trace.recording;
  if (!cut) return undefined;
  const limit = counted(cut.limit, cut.by === "steps" ? "step" : "changed value");
  return `The trace is cut after ${counted(trace.length, "step")}, at its limit of ${limit}. The shader runs on past there.`;
}

/** Which of several invocations stands for the pixel. */
function choiceNote({ report, shader }: Debuggee): string | undefined {
  if (!("color" in report)) return undefined;
  const { coverage, writer, color } = report;
  if (writer) {
    const rivals = writer.hasRivals
      ? " Others store it too, and a GPU may keep one of theirs."
      : "";
    return `This texel is stored by ${subjectText(writer, shader.scene)}.${rivals}`;
  }
  if (!coverage) return undefined;
  const { triangle, instance } = at(coverage.fragments, 0);
  const count = coverage.fragments.length + coverage.dropped;
  const which = color ? "the one that shows" : "the last, and none shows";
  return (
    `This is the fragment of triangle ${triangle}${ofInstance(instance)}` +
    (count > 1 ? `. Of ${count} here it is ${which}.` : ".")
  );
}

/** Nothing if the colours agree, or if the GPU drew something other than what was traced. */
export function gpuNote(
  { subject, report, file, shader: { scene } }: Debuggee,
  { fingerprint, pixel, color }: GpuColor,
): string | undefined {
  const isThere = "pixel" in subject && subject.pixel.join() === pixel.join();
  if (!isThere || !("color" in report) || fingerprint !== fingerprintOf(scene, file.moment))
    return undefined;
  const [gpu, cpu] = [color && color.map(Number), report.color];
  if (gpu && cpu ? colorGap(gpu, cpu) <= TOLERANCE : gpu === cpu) return undefined;
  const cause = followsFrames(scene, file.moment)
    ? " The cause may be the frames that the trace leaves out."
    : "";
  return (
    `The GPU's colour here differs from the CPU's: ${colorText(scene, gpu)} against ` +
    `${colorText(scene, cpu)}.${cause} The debugger shows the CPU's values.`
  );
}
