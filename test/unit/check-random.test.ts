import { expect, test } from "vitest";
import { keyOf } from "../../src/check/claims/claims";
import { withChoices } from "../../src/check/search/ranged";
import { CpuRenderer } from "../../src/cpu/renderer";
import { contains } from "../../src/ops/scalar/interval";
import { toWord } from "../../src/ops/words";
import type { Moment, Pixel } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { times } from "../../src/text/lists";
import { surveysOf, verdictsOf } from "../support/check";
import { momentOf, shaderOf } from "../support/proof";
import { Dice } from "../support/random-expression";
import { randomShader } from "../support/random-shader";
import { verdictTrial } from "../support/verdict-trial";

const SHADERS_EACH = Number(process.env.CHECK_SHADERS ?? 6);
const SIZES = [momentOf(7, 5), momentOf(10, 3), momentOf(3, 9)];

const CONDITIONS = [
  "a < 6.0",
  "b >= -4.0",
  "abs(a) < 1e9",
  "n < 20",
  "m != 4u",
  "total == total",
  "flag || a > -3.0",
];

/** Each has so few values that every one can be run. */
const RANGES = [
  { type: "i32", range: "-2..2", shift: "f32(k)", values: [-2, -1, 0, 1, 2] },
  {
    type: "f32",
    range: "8388607.0..8388610.0",
    shift: "(k - 8388608.0)",
    values: [8388607, 8388607.5, 8388608, 8388609, 8388610],
  },
] as const;

/** A random shader whose `x` is moved by `k`, with annotations after some of its statements. */
function annotated(seed: number, annotation: (dice: Dice) => string): string {
  const dice = new Dice(seed);
  const { type, range, shift } = RANGES[seed % RANGES.length];
  const lines = randomShader(seed)
    .replace("let x = (pos.x", `let x = (pos.x + ${shift}`)
    .split("\n")
    .map((line) =>
      /^\s*(a|b|n|m|total) .?= .*;$|^\s*var items/.test(line) && dice.below(2) === 0
        ? `${line}\n${annotation(dice)}`
        : line,
    );
  return [
    `// @range k = ${range}`,
    `@group(0) @binding(0) var<uniform> k: ${type};`,
    ...lines,
  ].join("\n");
}

function pixelsOf({ width, height }: Moment): Pixel[] {
  return times(width * height, (index) => [index % width, Math.floor(index / width)]);
}

function rendererOf(shader: Shader, moment: Moment): CpuRenderer {
  return new CpuRenderer(shader.program, shader.scene, moment, shader);
}

for (const [trial, stops] of [false, true].entries()) {
  test(
    `verdicts on random shaders agree with enumeration${stops ? " when loops are stopped" : ""}`,
    { timeout: 0 },
    () => {
      const seen = { proved: 0, refuted: 0, unknown: 0 };
      for (let count = 1; count <= SHADERS_EACH; count++) {
        const seed = trial * 1_000_000 + count;
        const text = annotated(seed, (dice) => `// @assert ${dice.pick(CONDITIONS)}`);
        const [shader, moment] = [
          shaderOf(text, stops ? 1 + (seed % 3) : undefined),
          SIZES[count % SIZES.length],
        ];
        const { type, values } = RANGES[seed % RANGES.length];
        const reports = values.flatMap((value) => {
          const renderer = rendererOf(shader, {
            ...moment,
            values: { k: { type, components: [toWord(value, type)] } },
          });
          return pixelsOf(moment).map((pixel) => renderer.probe(pixel));
        });
        const broken = new Set(
          reports.flatMap(({ hazards = [] }) => hazards.map((own) => keyOf(shader, own))),
        );
        const verdicts = verdictsOf(shader, moment);
        const place = `seed ${seed}:\n${text}`;
        for (const verdict of verdicts) {
          const key = keyOf(shader, verdict);
          seen[verdict.verdict]++;
          if (verdict.verdict === "proved")
            expect(broken.has(key), `${key} in ${place}`).toBe(false);
          if (verdict.verdict === "unknown" && !stops)
            expect(verdict.reason, `${key} in ${place}`).toMatch(
              /Nothing reaches it|in no code|256 hazards/,
            );
          if (verdict.verdict !== "refuted") continue;
          const { at, choices } = verdict.witness;
          const replayed = rendererOf(shader, withChoices(moment, choices)).probe(
            (at as { pixel: Pixel }).pixel,
          );
          expect(
            replayed.hazards?.map((own) => keyOf(shader, own)),
            place,
          ).toContain(key);
        }
        const unproved = verdicts.filter(
          ({ verdict }) => verdict === "refuted" || (stops && verdict === "unknown"),
        );
        expect(
          unproved.map((own) => keyOf(shader, own)),
          place,
        ).toEqual(expect.arrayContaining([...broken]));
      }
      expect(Math.min(seen.proved, seen.refuted, seen.unknown)).toBeGreaterThan(0);
    },
  );
}

test(
  "verdicts in every stage, over every kind of range, agree with enumeration",
  { timeout: 0 },
  () => {
    const trials = times(4 * SHADERS_EACH, verdictTrial);
    expect(trials.flatMap(({ faults }) => faults)).toEqual([]);
    const seen = trials.flatMap(({ verdicts }) => verdicts.map(({ verdict }) => verdict));
    expect(new Set(seen).size).toBe(3);
  },
);

test("every range of a random shader holds every value that is printed", { timeout: 0 }, () => {
  let checked = 0;
  for (let seed = 0; seed < SHADERS_EACH; seed++) {
    const text = annotated(
      seed,
      (dice) => `// @print ${dice.pick(["a", "v", "n", "flag", "items[1]"])}`,
    );
    const [shader, moment] = [shaderOf(text), SIZES[seed % SIZES.length]];
    const renderer = rendererOf(shader, moment);
    const reports = pixelsOf(moment).map((pixel) => renderer.probe(pixel));
    for (const { ranges } of surveysOf(shader, moment)) {
      for (const [index, range] of ranges.entries()) {
        const hits = reports.flatMap(({ prints }) => prints[index].values);
        const outside = hits.filter(
          (hit) => !hit.every((x, part) => range?.value && contains(range.value[part], x)),
        );
        expect(outside, `print ${index} of seed ${seed}:\n${text}`).toEqual([]);
        checked += hits.length;
      }
    }
  }
  expect(checked).toBeGreaterThan(0);
});

test("a fault at one pixel and one value of each range is found, and none just outside them", () => {
  const moment = momentOf(301, 203);
  for (let seed = 0; seed < SHADERS_EACH; seed++) {
    const dice = new Dice(seed);
    const [x, y, n] = [dice.below(301), dice.below(203), dice.below(2001) - 1000];
    const t = Math.fround(dice.below(1_000_000) / 333_334 - 1);
    const missing = (own: number) =>
      `// @assert pos.x != ${x}.5 || pos.y != ${y}.5 || u.n != ${own} || u.t != ${t}`;
    const text = `// @range u.n = -1000..1000
      // @range u.t = -1..2
      struct U { n: i32, t: f32 }
      @group(0) @binding(0) var<uniform> u: U;
      @fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
        ${missing(n)}
        ${missing(1001)}
        return pos;
      }`;
    const choices = [toWord(n, "i32"), toWord(t, "f32")].map((word) => ({ components: [word] }));
    expect(verdictsOf(shaderOf(text), moment), text).toMatchObject([
      { verdict: "refuted", witness: { at: { pixel: [x, y] }, choices } },
      { verdict: "proved" },
    ]);
  }
});
