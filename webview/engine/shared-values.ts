import { inOrder } from "../../src/cpu/stage";
import { BAND_ROWS } from "../../src/cpu/shading";
import type { Occasion, Subject } from "../../src/protocol/worker";
import type { ValueFrame, ValueRequest } from "../../src/scene/value-frame";
import { at } from "../../src/text/lists";
import type { Lane } from "../lane";

/** Shares out a value frame among workers, in the bands of a picture. Gives nothing once `signal` is aborted. */
export async function sharedValues(
  pool: readonly Lane[],
  subject: Subject,
  asked: Occasion & { readonly request: ValueRequest },
  signal: AbortSignal,
  isHurried = false,
): Promise<ValueFrame | undefined> {
  const { height } = asked.moment;
  const lanes = pool.slice(0, Math.ceil(height / BAND_ROWS));
  const impatience = new AbortController();
  const attempt = AbortSignal.any([signal, impatience.signal]);
  const parts = await Promise.all(
    lanes.map(async (lane, index) => {
      const input = { ...asked, share: { index, count: lanes.length, isHurried } };
      const part = await lane.ask({ name: "valueFrame", subject, input }, attempt);
      if (part !== "impatient") return part;
      impatience.abort();
      return undefined;
    }),
  );
  if (signal.aborted) return undefined;
  if (parts.every((part) => part !== undefined)) return joined(parts, height);
  return sharedValues(pool, subject, asked, signal, true);
}

function joined(parts: readonly ValueFrame[], height: number): ValueFrame {
  const first = at(parts, 0);
  if (parts.length === 1) return first;
  const { width, size } = first;
  const [words, counts] = [new Uint32Array(width * height * size), new Int32Array(width * height)];
  const pixels = BAND_ROWS * width;
  for (let band = 0; band * BAND_ROWS < height; band++) {
    const [part, start] = [
      at(parts, band % parts.length),
      Math.floor(band / parts.length) * pixels,
    ];
    counts.set(part.counts.subarray(start, start + pixels), band * pixels);
    words.set(part.words.subarray(start * size, (start + pixels) * size), band * pixels * size);
  }
  const cappedLoops = inOrder(...parts.map((part) => part.cappedLoops));
  return { ...first, height, words, counts, cappedLoops };
}
