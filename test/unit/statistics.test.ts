import fc from "fast-check";
import { expect, test } from "vitest";
import { toWord } from "../../src/ops/words";
import { type ValueFrame, numbersOf } from "../../src/scene/value-frame";
import { statisticsOf } from "../../src/values/statistics";
import { expectedComponent } from "../support/statistics";

function frameOf(scalar, words: number[], counts = words.map(() => 1), width = 3): ValueFrame {
  const planes = { words: Uint32Array.from(words), counts: Int32Array.from(counts) };
  return {
    width,
    height: counts.length / width,
    scalar,
    size: 1,
    hit: 0,
    ...planes,
    cappedLoops: [],
  };
}

test.each(["f32", "i32", "u32"])(
  "any bits of %s have the statistics that plain sums give",
  (scalar) => {
    const word = fc.oneof(
      fc.nat(0xffffffff),
      fc.constantFrom(0, 1, 0x7f800000, 0xff800000, 0x7fc00000),
    );
    const pixels = fc.array(fc.tuple(word, fc.integer({ min: -1, max: 2 })), {
      minLength: 12,
      maxLength: 12,
    });
    fc.assert(
      fc.property(pixels, (own) => {
        const frame = frameOf(
          scalar,
          own.map(([bits]) => bits),
          own.map(([, count]) => count),
        );
        const values = Array.from(numbersOf(frame), (value, index) =>
          frame.counts[index] > 0 ? value : undefined,
        );
        const { components, drawn, reached } = statisticsOf(frame);
        expect(components).toEqual([expectedComponent(values, 3, scalar === "f32")]);
        expect([drawn, reached]).toEqual(
          [-1, 0].map((least) => frame.counts.filter((count) => count > least).length),
        );
      }),
      { seed: 6, numRuns: 300 },
    );
  },
);

test("a mean loses nothing to cancellation, and an integer nothing to a float", () => {
  const meanOf = (scalar, values: number[]) =>
    statisticsOf(
      frameOf(
        scalar,
        values.map((value) => toWord(value, scalar)),
      ),
    ).components[0].finite;
  expect(meanOf("f32", [2 ** 127, 3 * 2 ** -149, -(2 ** 127)]).mean).toBe(2 ** -149);
  expect(meanOf("u32", [0xffffffff, 0xfffffffd, 0xfffffffe])).toMatchObject({
    mean: 0xfffffffe,
    minimumAt: [1, 0],
    histogram: { start: 0xfffffffd, step: 1, counts: [1, 1, 1] },
  });
});
