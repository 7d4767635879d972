import { inOrder } from "../../src/cpu/stage";
import { BAND_ROWS } from "../../src/cpu/shading";
import type { Occasion, PartOf, RenderedPicture, Subject } from "../../src/protocol/worker";
import type { Moment } from "../../src/scene/scene";
import { at, times } from "../../src/text/lists";
import { Lane } from "../lane";

/** Each worker prepares and compiles every edit for itself. */
const MOST_WORKERS = 8;

/** A first picture is made coarser if it took longer than this, and finer if it would still take less than that. */
const [TOO_SLOW_MS, FAST_ENOUGH_MS] = [70, 50];
const BLOCKS = [1, 2, 4, 8, BAND_ROWS];

export type JoinedPicture = Pick<
  RenderedPicture,
  "cappedLoops" | "loopLimit" | "draft" | "left"
> & {
  readonly pixels: ImageData;
};

/** One core is left for the editor, unless there are few. */
export function renderLanes(): Lane[] {
  const cores = navigator.hardwareConcurrency;
  return times(Math.min(cores > 2 ? cores - 1 : cores, MOST_WORKERS), () => new Lane());
}

/** Shares out one shader's frames among workers, and learns how coarse a picture keeps playback smooth. */
export class Sharing {
  /** Of the latest frame: what a pixel cost the slowest worker, and how coarse its first picture was. */
  private last?: { readonly msPerPixel: number; readonly block: number };
  private pixels?: ImageData;

  constructor(
    private readonly lanes: readonly Lane[],
    private readonly subject: Subject,
  ) {}

  /** Gives the picture each time that it gets better, once every worker has something to show. */
  async render(
    occasion: Occasion,
    receive: (picture: JoinedPicture) => void,
    signal: AbortSignal,
    isHurried = false,
  ): Promise<void> {
    const impatience = new AbortController();
    const attempt = AbortSignal.any([signal, impatience.signal]);
    const { moment } = occasion;
    const lanes = this.lanes.slice(0, Math.ceil(moment.height / BAND_ROWS));
    const [count, block] = [lanes.length, this.blockFor(moment)];
    const parts: (RenderedPicture | undefined)[] = lanes.map(() => undefined);
    let isShown = false;
    const take = (index: number, part: RenderedPicture): void => {
      parts[index] = part;
      if (!parts.every((own) => own !== undefined)) return;
      const draft = draftOf(parts);
      // One worker's finer pass is shown with the others', so that the picture has no stripes.
      if (isShown && draft && (part.draft?.block ?? 1) < draft.block) return;
      isShown = true;
      this.learn(parts, moment);
      const cappedLoops = inOrder(...parts.map((own) => own.cappedLoops));
      const { loopLimit, left } = part;
      receive({ pixels: this.joined(parts, moment), cappedLoops, loopLimit, draft, left });
    };
    await Promise.all(
      lanes.map((lane, index) => {
        const input = { ...occasion, share: { index, count, block, isHurried } };
        const keep = (part: PartOf<"render">): void => {
          if (part === "impatient") impatience.abort();
          else take(index, part);
        };
        return lane.run({ name: "render", subject: this.subject, input }, keep, attempt);
      }),
    );
    if (impatience.signal.aborted) await this.render(occasion, receive, signal, true);
  }

  private blockFor({ width, height }: Moment): number | undefined {
    const { last } = this;
    if (!last) return undefined;
    const fits = (block: number): boolean =>
      (last.msPerPixel * width * height) / block ** 2 <
      (block < last.block ? FAST_ENOUGH_MS : TOO_SLOW_MS);
    return BLOCKS.find(fits) ?? BAND_ROWS;
  }

  private learn(parts: readonly RenderedPicture[], { width, height }: Moment): void {
    const paces = parts.flatMap(({ pace }) => pace ?? []);
    if (paces.length < parts.length) return;
    const slowest = Math.max(...paces.map(({ block, milliseconds }) => milliseconds * block ** 2));
    this.last = {
      msPerPixel: slowest / (width * height),
      block: Math.max(...paces.map(({ block }) => block)),
    };
  }

  private joined(parts: readonly RenderedPicture[], { width, height }: Moment): ImageData {
    if (this.pixels?.width !== width || this.pixels.height !== height)
      this.pixels = new ImageData(width, height);
    const size = BAND_ROWS * width * 4;
    for (let band = 0; band * BAND_ROWS < height; band++) {
      const start = Math.floor(band / parts.length) * size;
      this.pixels.data.set(
        at(parts, band % parts.length).bytes.subarray(start, start + size),
        band * size,
      );
    }
    return this.pixels;
  }
}

function draftOf(parts: readonly RenderedPicture[]): RenderedPicture["draft"] {
  const blocks = parts.flatMap(({ draft }) => draft?.block ?? []);
  const progress = Math.min(...parts.map(({ draft }) => draft?.progress ?? 1));
  return blocks.length > 0 ? { block: Math.max(...blocks), progress } : undefined;
}
