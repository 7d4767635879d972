import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Prover } from "../../src/proof/prover";
import { tilePicture } from "../../src/proof/tiling";
import { falseClaims, momentOf, randomRegions, shaderOf } from "../support/proof";

const CASES = join(import.meta.dirname, "../cases");
const read = (file: string): string => readFileSync(join(CASES, file), "utf8");
const expected: {
  regions: { file: string; size: number; region: string; red: [number, number] }[];
  tiles: { file: string; size: number; atLeast: number }[];
} = JSON.parse(read("expected.json"));

/** No engine is given textures. */
const TEXTURED = "tiles/texture.wgsl";
/** Its share needs rules for noise, which plain intervals are not. */
const NOISY = "tiles/fbm-threshold.wgsl";

test.each(expected.regions)("$file is bounded over $region", ({ file, size, region, red }) => {
  const [x, y, width, height] = region.split(",").map(Number);
  const { bound } = new Prover(shaderOf(read(file)), momentOf(size)).bound({ x, y, width, height });
  expect(bound[0]).toEqual({ lo: red[0], hi: red[1], nan: false });
});

test.each(expected.tiles.filter(({ file }) => file !== TEXTURED && file !== NOISY))(
  "$file settles a share of $atLeast",
  ({ file, size, atLeast }) => {
    const moment = momentOf(size);
    const steps = [...tilePicture(new Prover(shaderOf(read(file)), moment), moment, 2)];
    expect(steps.at(-1)?.provenShare).toBeGreaterThanOrEqual(atLeast);
  },
);

test("one speck in 4096×4096 pixels is found in a few runs", () => {
  const moment = momentOf(4096);
  const prover = new Prover(shaderOf(read("tiles/speck.wgsl")), moment);
  const steps = [...tilePicture(prover, moment, 2)];
  expect(steps.at(-1)?.provenShare).toBe(1 - 4 / 4096 ** 2);
  expect(prover.runs).toBeLessThan(200);
});

describe.each([momentOf(64, 32), momentOf(45, 27)])("at $width×$height", (moment) => {
  const files = ["tiles", "faults", "speed"]
    .flatMap((folder) => readdirSync(join(CASES, folder)).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith(".wgsl") && file !== TEXTURED);

  test.each(files)("every bound of %s holds every pixel", (file) => {
    expect(falseClaims(shaderOf(read(file)), moment, randomRegions(moment, 80, 1))).toEqual([]);
  });
});
