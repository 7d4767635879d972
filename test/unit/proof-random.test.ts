import { expect, test } from "vitest";
import { DEFAULT_EFFORT, type Effort } from "../../src/proof/flow/effort";
import { falseClaims, momentOf, randomRegions, shaderOf } from "../support/proof";
import { randomShader } from "../support/random-shader";

const SHADERS_EACH = Number(process.env.PROOF_SHADERS ?? 80);
const SIZES = [momentOf(11, 9), momentOf(16, 8), momentOf(7, 13)];

/** Random loops are short, so only a mean effort or a low limit reaches widening and the guards. */
const TRIALS: { name: string; effort: Effort; loopLimit?: (seed: number) => number }[] = [
  { name: "at full effort", effort: DEFAULT_EFFORT },
  { name: "when loops are widened early", effort: { ...DEFAULT_EFFORT, passes: 1 } },
  { name: "when the work runs out", effort: { ...DEFAULT_EFFORT, work: 500 } },
  { name: "when guards stop loops", effort: DEFAULT_EFFORT, loopLimit: (seed) => 1 + (seed % 3) },
  {
    name: "when guards stop widened loops",
    effort: { ...DEFAULT_EFFORT, passes: 0 },
    loopLimit: (seed) => 1 + (seed % 3),
  },
];

for (const [trial, { name, effort, loopLimit }] of TRIALS.entries()) {
  test(`bounds of random shaders hold every pixel ${name}`, { timeout: 0 }, () => {
    for (let count = 0; count < SHADERS_EACH; count++) {
      const seed = count * TRIALS.length + trial;
      const [text, moment] = [randomShader(seed), SIZES[count % SIZES.length]];
      const regions = randomRegions(moment, 24, seed);
      const faults = falseClaims(shaderOf(text, loopLimit?.(seed)), moment, regions, effort);
      expect(faults, `randomShader(${seed}):\n${text}`).toEqual([]);
    }
  });
}

test("a seed decides its shader", () => {
  expect(randomShader(3)).toBe(randomShader(3));
  expect(randomShader(3)).not.toBe(randomShader(4));
});
