import { expect } from "vitest";
import { bufferSize } from "../../src/scene/buffers";
import { useEngines } from "./engines";

/** Neither side is a power of two, and both span several of the CPU engine's bins. */
export const MOMENT = { width: 41, height: 27, time: 0 };

/** Runs one text on both engines. */
export function compareEngines() {
  const { load } = useEngines();
  const using = async (text, work) => {
    const engines = await load(text, {}, MOMENT);
    return work(engines).finally(() => engines.gpu.destroy());
  };

  /** The greatest difference in each pixel, of a picture that must not be of one colour. */
  const gaps = (text: string): Promise<number[]> =>
    using(text, async ({ gpu, cpu }) => {
      const [expected, { pixels }] = [(await gpu.render(MOMENT)).pixels, cpu.render()];
      if (!text.includes("textureDimensions"))
        expect(expected.some((value, index) => value !== expected[index % 4])).toBe(true);
      return Array.from({ length: pixels.length / 4 }, (_, pixel) =>
        Math.max(
          ...[0, 1, 2, 3].map((channel) => {
            const [a, b] = [expected[pixel * 4 + channel], pixels[pixel * 4 + channel]];
            return Math.abs(a - b) / Math.max(1, Math.abs(a));
          }),
        ),
      );
    });

  /** Every writable buffer must end up with the same bytes. */
  const expectSameBuffers = (text: string): Promise<void> =>
    using(text, async ({ gpu, cpu, shader: { scene } }) => {
      const written = scene.variables.filter(({ isWritable }) => isWritable);
      expect(written).not.toEqual([]);
      for (const variable of written) {
        const range = {
          variable: variable.name,
          offset: 0,
          size: bufferSize(scene, variable, MOMENT),
        };
        const words = (bytes) => [...new Uint32Array(bytes.slice().buffer)];
        expect(words(cpu.readBuffer(range))).toEqual(words(await gpu.readBuffer(MOMENT, range)));
      }
    });

  const gap = async (text: string): Promise<number> => Math.max(...(await gaps(text)));
  return { using, gaps, gap, expectSameBuffers };
}
