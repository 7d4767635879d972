import { describe, expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { EMPTY, ONLY_NAN, between, single } from "../../src/ops/scalar/interval";
import { isSettled } from "../../src/proof/bound";
import { drawTiles } from "../../src/proof/picture";
import { Prover } from "../../src/proof/prover";
import { tilePicture } from "../../src/proof/tiling";
import { falseClaims, momentOf, randomRegions, shaderOf, tilesOf } from "../support/proof";
import { Dice } from "../support/random-expression";

const MOMENT = momentOf(8);
const PICTURE = { x: 0, y: 0, width: 8, height: 8 };
const ZEROS = [0, 0, 0, 0].map(single);

const fullScreen = (body: string, type = "vec4f") =>
  shaderOf(`@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) ${type} { ${body} }`);

/** Each vertex is a position and a value. The fragment stage has `in.value` and `in.triangle`. */
function mesh(
  vertices: readonly (readonly number[])[],
  body: string,
  interpolation = "perspective",
) {
  const list = (row: (vertex: readonly number[]) => string) => vertices.map(row).join(", ");
  return shaderOf(`
    struct Out {
      @builtin(position) pos: vec4f,
      @location(0) @interpolate(${interpolation}) value: f32,
      @location(1) @interpolate(flat) triangle: u32,
    }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
      var corners = array(${list((vertex) => `vec4f(${vertex.slice(0, 4).join(", ")})`)});
      var values = array(${list((vertex) => `f32(${vertex[4] ?? 0})`)});
      return Out(corners[i], values[i], i / 3u);
    }
    @fragment fn fs(in: Out) -> @location(0) vec4f { ${body} }`);
}

const flat = (...corners: number[][]) => corners.map(([x, y]) => [x, y, 0, 1]);
const QUAD = flat([-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]);
const COVERING = flat([-1, -1], [3, -1], [-1, 3]);

test("a bound is settled when every channel is finite and within the tolerance", () => {
  const settles = (alpha: (typeof ZEROS)[0], tolerance: number) =>
    isSettled([...ZEROS.slice(1), alpha], tolerance);
  expect(settles(between(5, 5 + 1.9 / 255), 2)).toBe(true);
  expect(settles(between(5, 5 + 2.1 / 255), 2)).toBe(false);
  expect(settles(single(0.3), 0)).toBe(true);
  for (const channel of [between(0, 0, true), ONLY_NAN, EMPTY, single(Infinity)])
    expect(settles(channel, 255)).toBe(false);
});

describe("a region", () => {
  test("of one pixel is the renderer's value, bit for bit", () => {
    const shader = fullScreen("return vec4f(sin(pos.x), -0.0 * pos.y, sqrt(-pos.x), 1.0 / 3.0);");
    const pixel = { x: 3, y: 5, width: 1, height: 1 };
    const { pixels } = new CpuRenderer(shader.program, shader.scene, MOMENT).render(pixel);
    expect(new Prover(shader, MOMENT).bound(pixel).bound).toEqual(Array.from(pixels, single));
  });

  test("holds an integer output as a frame does", () => {
    const { bound } = new Prover(fullScreen("return vec2u(16777217u, 2u);", "vec2u"), MOMENT).bound(
      PICTURE,
    );
    expect(bound).toEqual([16777216, 2, 0, 1].map(single));
  });

  test("must be whole pixels", () => {
    const prover = new Prover(fullScreen("return pos;"), MOMENT);
    expect(() => prover.bound({ ...PICTURE, width: 0 })).toThrow(RangeError);
    expect(() => prover.bound({ ...PICTURE, x: 0.5 })).toThrow(RangeError);
  });
});

describe("coverage", () => {
  test("a tile that is partly discarded never settles, even if it is drawn as zeros", () => {
    const prover = new Prover(fullScreen("if pos.x < 5.0 { discard; } return vec4f();"), MOMENT);
    expect(prover.bound(PICTURE).coverage).toBe("partial");
    const tiles = tilesOf(prover, MOMENT);
    expect(tiles.filter(({ x }) => x === 4)).toEqual([]);
    expect(tiles).toContainEqual({
      x: 0,
      mayCapLoop: false,
      y: 0,
      width: 4,
      height: 4,
      bound: ZEROS,
    });
  });

  test("two triangles that share an edge cover a tile between them", () => {
    const prover = new Prover(mesh(QUAD, "return vec4f(1.0);"), MOMENT);
    expect(tilesOf(prover, MOMENT)).toEqual([
      { ...PICTURE, mayCapLoop: false, bound: [1, 1, 1, 1].map(single) },
    ]);
  });

  test("but not if one is discarded, or there is a crack", () => {
    const holed = mesh(QUAD, "if in.triangle == 1u { discard; } return vec4f(1.0);");
    const cracked = mesh(
      [...QUAD.slice(0, 3), ...flat([-1.1, -1], [1, 1.1], [-1.1, 1.1])],
      "return vec4f(1.0);",
    );
    for (const shader of [holed, cracked])
      expect(new Prover(shader, MOMENT).bound(PICTURE).coverage).toBe("partial");
  });

  test("a triangle hides the one beneath, except where it may be discarded", () => {
    const red = (first: string) => {
      const shader = mesh(
        [...COVERING, ...COVERING],
        `${first} return vec4f(f32(in.triangle) + 1.0);`,
      );
      const { bound, coverage } = new Prover(shader, MOMENT).bound(PICTURE);
      return [bound[0], coverage];
    };
    expect(red("")).toEqual([single(2), "full"]);
    expect(red("if in.triangle == 1u && in.pos.x < 3.0 { discard; }")).toEqual([
      between(1, 2),
      "full",
    ]);
  });

  test("a bound allows for rounding, where an input is zero all along a row", () => {
    const moment = momentOf(40, 3);
    const row = Array.from({ length: 30 }, (_, x) => ({ x, y: 1, width: 10, height: 1 }));
    const dice = new Dice(1);
    for (let trial = 0; trial < 30; trial++) {
      const corners = COVERING.map(([x, y]) => {
        const w = 0.5 + dice.below(100) / 37;
        const height = (y - dice.below(100) / 301) * w;
        return [x * w, height, 0, w, height];
      });
      expect(falseClaims(mesh(corners, "return vec4f(in.value);"), moment, row)).toEqual([]);
    }
  });

  test("bounds hold on random triangles, some of them behind the eye or clipped", () => {
    const moment = momentOf(13, 11);
    for (let seed = 0; seed < 90; seed++) {
      const dice = new Dice(seed);
      const pool = Array.from({ length: 5 }, () => [
        dice.below(13) / 4 - 1.5,
        dice.below(13) / 4 - 1.5,
        dice.pick([0.5, 0.25, 0.25, -0.25]),
        dice.pick([1, 1, 1, 2, 0.3, 0, -1]),
        dice.pick([0, 0, 1, -3]),
      ]);
      const shader = mesh(
        [0, 1, 2, 2, 1, 3, 3, 4, 0].map((corner) => pool[corner]),
        "if in.value > 0.8 { discard; } return vec4f(in.value, in.pos.zw, f32(in.triangle));",
        dice.pick(["perspective", "perspective", "linear", "flat"]),
      );
      expect(falseClaims(shader, moment, randomRegions(moment, 60, seed)), `seed ${seed}`).toEqual(
        [],
      );
    }
  });
});

describe("tiling", () => {
  const edge = fullScreen("return vec4f(step(pos.x + pos.y * 0.5, 9.0));");

  test.each([momentOf(16), momentOf(23, 9), momentOf(1, 37), momentOf(17, 2)])(
    "of $width×$height gives tiles that lie in the picture, never overlap and add up to the share",
    (moment) => {
      const prover = new Prover(edge, moment);
      const steps = [...tilePicture(prover, moment, 2)];
      const tiles = steps.flatMap(({ settled }) => settled);
      const covered = new Set<number>();
      for (const { x, y, width, height } of tiles) {
        expect(width * height).toBeGreaterThan(1);
        expect(x + width <= moment.width && y + height <= moment.height).toBe(true);
        for (let index = 0; index < width * height; index++)
          covered.add((y + Math.floor(index / width)) * moment.width + x + (index % width));
      }
      expect(covered.size).toBe(tiles.reduce((area, tile) => area + tile.width * tile.height, 0));
      expect(steps.at(-1)?.provenShare).toBe(covered.size / (moment.width * moment.height));
      expect(steps.at(-1)?.provenShare).toBeGreaterThan(0.7);

      const progress = steps.map((step) => step.progress);
      expect(progress).toEqual(progress.toSorted((a, b) => a - b));
      expect(progress.at(-1)).toBe(1);
      expect(steps).toHaveLength(prover.runs);
    },
  );

  test("settles the large tiles first", () => {
    const sides = tilesOf(new Prover(edge, momentOf(512)), momentOf(512)).map(({ width }) => width);
    const large = sides.filter((side) => side > 32);
    expect(large.length).toBeGreaterThan(3);
    expect(sides.slice(0, large.length)).toEqual(large.toSorted((a, b) => b - a));
  });

  test("divides among workers, with no tile lost or repeated", () => {
    const moment = momentOf(200, 150);
    const parts = [0, 1, 2].map((index) => [
      ...tilePicture(new Prover(edge, moment), moment, 2, { index, count: 3 }),
    ]);
    const places = (tiles) => tiles.map(({ x, y, width }) => `${x},${y},${width}`).sort();
    expect(places(parts.flat().flatMap(({ settled }) => settled))).toEqual(
      places(tilesOf(new Prover(edge, moment), moment)),
    );
    expect(parts.map((steps) => steps.at(-1).progress)).toEqual([1, 1, 1]);
  });

  test("leaves a picture of one pixel to the renderer", () => {
    expect([...tilePicture(new Prover(edge, momentOf(1)), momentOf(1), 2)]).toEqual([]);
  });
});

test("the picture of a proof fills and outlines tiles, and hatches the rest", () => {
  const bound = [between(0.25, 0.75), single(7), single(-1), single(0)];
  const pixels = drawTiles([{ ...PICTURE, bound }], 16, 8);
  const colorAt = (x: number, y: number) => [...pixels.slice((y * 16 + x) * 4).slice(0, 4)];
  expect(colorAt(7, 7)).toEqual([128, 255, 0, 255]);
  expect(colorAt(0, 4)).not.toEqual(colorAt(7, 7));
  expect(colorAt(4, 0)).toEqual(colorAt(0, 4));
  expect(colorAt(8, 0)).not.toEqual(colorAt(11, 0));
});
