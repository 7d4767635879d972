import { roundUp } from "../language/layout";
import type { Moment } from "../scene/scene";
import type { ValueFrame, ValuePlan } from "../scene/value-frame";
import { at } from "../text/lists";
import type { Question } from "./capture";
import type { CaptureLayout } from "./instrumented";

export const GATHER = { entry: "lens_gather", side: 8 };
const LAST_HIT = 0xffff_ffff;
/** In words. A texture is copied to a buffer in rows of such a multiple. */
const ROW_ALIGNMENT = 64;

/** The buffer of values.wgsl. Its planes are counted in words from the start of the logs. */
export class ValuePlanes {
  readonly counts: number;
  readonly words: number;
  readonly spare: number;
  /** How far apart the rows of keys are, in the spare plane. */
  readonly spareRow: number;

  constructor(
    private readonly layout: CaptureLayout,
    private readonly plan: ValuePlan,
    private readonly moment: Moment,
  ) {
    const pixels = moment.width * moment.height;
    [this.counts, this.words] = [pixels, 2 * pixels];
    // The keys are copied in as texels of two words, which must start at a multiple of that.
    this.spare = roundUp(layout.headerLength + (2 + plan.size) * pixels, 2) - layout.headerLength;
    this.spareRow = roundUp(2 * moment.width, ROW_ALIGNMENT);
  }

  /** The words that each invocation of a dispatch needs in the spare plane. */
  get recordLength(): number {
    return 1 + this.plan.size;
  }

  /** Where a word of the logs is in the buffer. */
  byteOf(word: number): number {
    return 4 * (this.layout.headerLength + word);
  }

  /** The members of `lens_Value`. */
  wanted(isListing: boolean): Question["value"] {
    const { print, hit, start, size } = this.plan;
    const chosen = [
      at(this.layout.logs, print).start,
      hit === "last" ? LAST_HIT : hit,
      start,
      size,
    ];
    return [...chosen, this.counts, this.words, this.spare, this.spareRow, Number(isListing)];
  }

  /** `bytes` are those from the plane of counts on. The frame takes them over. */
  frameOf(bytes: ArrayBuffer): Omit<ValueFrame, "cappedLoops"> {
    const [{ width, height }, { scalar, size, hit }] = [this.moment, this.plan];
    const counts = new Int32Array(bytes, 0, width * height);
    for (let index = 0; index < counts.length; index++) counts[index] = (counts[index] ?? 0) - 1;
    const words = new Uint32Array(bytes, counts.byteLength, counts.length * size);
    return { width, height, scalar, size, hit, words, counts };
  }
}
