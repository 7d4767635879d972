import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { Prover } from "../../src/proof/prover";
import { tilePicture } from "../../src/proof/tiling";
import { falseClaims, momentOf, provenShare, randomRegions, shaderOf } from "../support/proof";

const CASES = join(import.meta.dirname, "../cases");
const read = (file: string): string => readFileSync(join(CASES, file), "utf8");
const expected: {
  regions: { file: string; size: number; region: string; red: [number, number] }[];
  tiles: { file: string; size: number; atLeast: number }[];
  tightening: { file: string; size: number; region: string; timesTrueWidth: number }[];
} = JSON.parse(read("expected.json"));

const FILES = {
  "quarters.png": { id: "quarters", bytes: readFileSync(join(CASES, "tiles/quarters.png")) },
};
const caseShader = (file: string) => shaderOf(read(file), undefined, FILES);

function rectangleOf(region: string) {
  const [x, y, width, height] = region.split(",").map(Number);
  return { x, y, width, height };
}

test.each(expected.regions)("$file is bounded over $region", ({ file, size, region, red }) => {
  const { bound } = new Prover(caseShader(file), momentOf(size)).bound(rectangleOf(region));
  expect(bound[0]).toEqual({ lo: red[0], hi: red[1], nan: false });
});

test.each(expected.tiles)("$file settles $atLeast at $size", ({ file, size, atLeast }) => {
  expect(provenShare(caseShader(file), momentOf(size))).toBeGreaterThanOrEqual(atLeast);
});

test.each(expected.tightening)(
  "$file over $region is within $timesTrueWidth times its true width",
  ({ file, size, region, timesTrueWidth }) => {
    const [shader, moment] = [caseShader(file), momentOf(size)];
    const { bound } = new Prover(shader, moment).bound(rectangleOf(region));
    const renderer = new CpuRenderer(shader.program, shader.scene, moment);
    const { pixels } = renderer.render(rectangleOf(region));
    for (const [channel, { lo, hi }] of bound.entries()) {
      const values = pixels.filter((_, index) => index % 4 === channel);
      const trueWidth = Math.max(...values) - Math.min(...values);
      expect(hi - lo).toBeLessThanOrEqual(timesTrueWidth * trueWidth);
    }
  },
);

test("one speck in 4096×4096 pixels is found in a few runs", () => {
  const moment = momentOf(4096);
  const prover = new Prover(shaderOf(read("tiles/speck.wgsl")), moment);
  const steps = [...tilePicture(prover, moment, 2)];
  expect(steps.at(-1)?.provenShare).toBe(1 - 4 / 4096 ** 2);
  expect(prover.runs).toBeLessThan(200);
});

describe.each([momentOf(45, 27)])("at $width×$height", (moment) => {
  const files = ["tiles", "faults", "speed"]
    .flatMap((folder) => readdirSync(join(CASES, folder)).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith(".wgsl"));

  test.each(files)("every bound of %s holds every pixel", (file) => {
    expect(falseClaims(caseShader(file), moment, randomRegions(moment, 80, 1))).toEqual([]);
  });
});
