import { roundUp } from "../language/layout";
import { type Type, scalarCount } from "../ops/types";
import { fromWord } from "../ops/words";
import { type PrintInfo, hitCapacity } from "../prints/print";
import {
  type Fragment,
  type Hits,
  type LoopIndex,
  MAX_FRAGMENTS,
  type Report,
  toRgba,
} from "../scene/results";
import type { ColorOutput, Moment, Pixel, Scene, Triple } from "../scene/scene";
import { at, times } from "../text/lists";
import CAPTURE_WGSL from "./capture.wgsl";
import type { CaptureLayout, Log } from "./instrumented";
import { flaggedLoops, logRoutines, loopSlots, readHits, typeOfFields } from "./logs";

/** Where the members of `lens_Capture` start, in words. */
const [SIZE, PIXEL, CHOSEN_GROUP, CHOSEN, PROBING, RUNAWAYS, KNOWN_RUNAWAYS, LISTED, LATEST] = [
  0, 2, 4, 7, 8, 9, 10, 11, 12,
];
const WANTED = LATEST + MAX_FRAGMENTS;
const SHOWN = WANTED + MAX_FRAGMENTS;
const OVERRAN = SHOWN + 4;
const VALUE = OVERRAN + 1;
const STOPPED = VALUE + 9;
const OUTCOME_LENGTH = 6;

/** The bytes of the header that choose who logs and is listed. With zeros there, nobody is. */
export const CHOICE_BYTES = [CHOSEN * 4, (RUNAWAYS - CHOSEN) * 4] as const;

/** Where the header has room for one texel of a probe's picture. It starts as zeros. */
export const SHOWN_BYTE = SHOWN * 4;

/** What a run that is not a frame is to find out. Keys are as capture.wgsl has them. */
export interface Question {
  /** Whose fragments, or stores, are listed. */
  readonly pixel?: Pixel;
  /** The key of the one that logs. */
  readonly chosen?: number;
  readonly chosenGroup?: Triple;
  /** The keys of the fragments whose outcomes are kept. */
  readonly wanted?: readonly number[];
  /** Set if it asks for a value at every pixel, and so singles nobody out. */
  readonly value?: readonly number[];
}

export function layOutCapture(
  { fields }: Scene,
  prints: readonly PrintInfo[],
  loopCount: number,
): CaptureLayout {
  let end = MAX_FRAGMENTS * OUTCOME_LENGTH;
  const logFor = (type: Type, capacity: number): Log => {
    const start = end;
    end += 1 + capacity * scalarCount(type);
    return { start, capacity, type };
  };
  const inputs = logFor(typeOfFields(fields), 1);
  const logs = prints.map(({ type }) => logFor(type, hitCapacity(type)));
  const headerLength = STOPPED + loopSlots(loopCount);
  return { loopCount, headerLength, inputs, logs, length: roundUp(headerLength + end, 4) };
}

export function captureRoutines({ loopCount }: CaptureLayout): string {
  return [
    CAPTURE_WGSL,
    `const lens_list_length = ${MAX_FRAGMENTS}u;`,
    `const lens_outcome_length = ${OUTCOME_LENGTH}u;\n`,
    logRoutines(loopCount),
  ].join("\n");
}

/** What the buffer must start with before a run. With a question, the rest must be zeros. */
export function captureHeader(
  layout: CaptureLayout,
  { width, height }: Moment,
  runaways: number,
  question?: Question,
): ArrayBuffer {
  const header = new Uint32Array(layout.headerLength);
  new Float32Array(header.buffer).set([width, height], SIZE);
  header.set(question?.pixel ?? [], PIXEL);
  header.set(question?.chosenGroup ?? [], CHOSEN_GROUP);
  header.set(question?.wanted ?? [], WANTED);
  header.set(question?.value ?? [], VALUE);
  header[CHOSEN] = question?.chosen ?? 0;
  header[PROBING] = Number(question !== undefined && !question.value);
  header[RUNAWAYS] = header[KNOWN_RUNAWAYS] = runaways;
  return header.buffer;
}

/** The buffer as a run left it. A frame gives only the header. It keeps no hold on the words. */
export class Captured {
  /** The header and the outcomes. */
  private readonly words: Uint32Array;
  /** Of the inputs, and then of each print. */
  private readonly hits: readonly Hits[];

  constructor(
    private readonly layout: CaptureLayout,
    words: Uint32Array,
  ) {
    const logs = words.subarray(layout.headerLength);
    this.words = words.slice(0, layout.headerLength + layout.inputs.start);
    this.hits = (logs.length > 0 ? [layout.inputs, ...layout.logs] : []).map((log) =>
      readHits(log, at(logs, log.start), logs.subarray(log.start + 1)),
    );
  }

  get runaways(): number {
    return at(this.words, RUNAWAYS);
  }

  get hasOverrun(): boolean {
    return at(this.words, OVERRAN) !== 0;
  }

  /** The key that was drawn in the texel at `SHOWN_BYTE`, or 0. */
  get shown(): number {
    const half = (index: number): number => fromWord(at(this.words, SHOWN + index), "f32");
    return half(0) * 0x10000 + half(1);
  }

  get cappedLoops(): LoopIndex[] {
    return flaggedLoops(this.words.subarray(STOPPED, this.layout.headerLength));
  }

  /** How many fragments or writers the pixel had. */
  get listed(): number {
    return at(this.words, LISTED);
  }

  /** The keys of the last of them, from the last to the first. */
  get latest(): number[] {
    return [...this.words.subarray(LATEST, WANTED)].filter((key) => key > 0);
  }

  get inputs(): readonly number[] {
    return this.hits[0]?.values[0] ?? [];
  }

  get report(): Report {
    return { prints: this.hits.slice(1), cappedLoops: this.cappedLoops };
  }

  /** Of the fragment at this place among those wanted. */
  outcome(place: number, { size, scalar }: ColorOutput): Pick<Fragment, "depth" | "color"> {
    const word = (index: number): number =>
      at(this.words, this.layout.headerLength + place * OUTCOME_LENGTH + index);
    const channels = times(size, (channel) => fromWord(word(2 + channel), scalar));
    return { depth: fromWord(word(0), "f32"), color: word(1) ? toRgba(channels) : null };
  }
}
