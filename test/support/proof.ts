import type { Files } from "../../src/assets/file";
import { CpuRenderer } from "../../src/cpu/renderer";
import { contains } from "../../src/ops/scalar/interval";
import type { Tile } from "../../src/proof/bound";
import type { Effort } from "../../src/proof/flow/effort";
import { Prover } from "../../src/proof/prover";
import { tilePicture } from "../../src/proof/tiling";
import type { Moment, Rectangle } from "../../src/scene/scene";
import { type Shader, prepare } from "../../src/shader/prepare";
import { compiledBackend } from "../../src/wasm/backend";
import { Dice } from "./random-expression";

export function shaderOf(text: string, loopLimit?: number, files?: Files): Shader {
  const { shader, diagnostics, obstacle } = prepare({ file: "test.wgsl", text, loopLimit, files });
  if (shader) return shader;
  throw new Error(`${(obstacle ?? diagnostics[0])?.message}\n${text}`);
}

export function momentOf(width: number, height = width): Moment {
  return { width, height, time: 0 };
}

export function tilesOf(prover: Prover, moment: Moment, tolerance = 2): Tile[] {
  return [...tilePicture(prover, moment, tolerance)].flatMap(({ settled }) => settled);
}

/** Mostly small ones, whose bounds are tight enough for a mistake to show. */
export function randomRegions({ width, height }: Moment, count: number, seed: number): Rectangle[] {
  const dice = new Dice(seed);
  return Array.from({ length: count }, () => {
    const reach = dice.pick([2, 3, 5, Infinity]);
    const [x, y] = [dice.below(width), dice.below(height)];
    const side = (room: number): number => 1 + dice.below(Math.min(room, reach));
    return { x, y, width: side(width - x), height: side(height - y) };
  });
}

/** Describes each claim about a settled tile or one of the regions that the CPU renderer belies. */
export function falseClaims(
  shader: Shader,
  moment: Moment,
  regions: readonly Rectangle[],
  effort?: Effort,
): string[] {
  const prover = new Prover(shader, moment, effort);
  const renderer = new CpuRenderer(shader.program, shader.scene, moment);
  const frames = Array.from({ length: moment.width * moment.height }, (_, index) =>
    renderer.render({
      x: index % moment.width,
      y: Math.floor(index / moment.width),
      width: 1,
      height: 1,
    }),
  );
  const claims = [
    ...regions.map((region) => ({ ...region, ...prover.bound(region) })),
    ...tilesOf(prover, moment).map((tile) => ({ ...tile, coverage: "any", mayCapLoop: true })),
  ];
  return claims.flatMap(({ x, y, width, height, bound, coverage, mayCapLoop }) => {
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) {
        const { pixels, drawnCount, cappedLoops } = frames[row * moment.width + column]!;
        const channel = pixels.findIndex((value, index) => !contains(bound[index]!, value));
        const fault =
          (channel >= 0 &&
            `${pixels[channel]} in channel ${channel}, outside ${JSON.stringify(bound[channel])}`) ||
          (coverage === (drawnCount > 0 ? "none" : "full") && `coverage that is not ${coverage}`) ||
          (cappedLoops.length > 0 && !mayCapLoop && "a capped loop");
        if (fault) return `Pixel ${column},${row} of ${x},${y},${width},${height} has ${fault}.`;
      }
    }
    return [];
  });
}

export function provenShare(shader: Shader, moment: Moment): number {
  return [...tilePicture(new Prover(shader, moment), moment, 2)].at(-1).provenShare;
}

export function perfectShare({ program, scene }: Shader, moment: Moment): number {
  const options = { backend: compiledBackend };
  const { pixels } = new CpuRenderer(program, scene, moment, undefined, options).render();
  return flatShare(pixels, moment);
}

/** The share of an even-sided picture that is in aligned 2×2 squares within 2 levels. */
export function flatShare(pixels: Float32Array, { width, height }: Moment): number {
  const isFlat = (first: number) => (channel: number) => {
    const values = [0, 1, width, width + 1].map((step) => pixels[4 * (first + step) + channel]);
    return (Math.max(...values) - Math.min(...values)) * 255 <= 2;
  };
  let flat = 0;
  for (let y = 0; y < height; y += 2)
    for (let x = 0; x < width; x += 2) flat += Number([0, 1, 2, 3].every(isFlat(y * width + x)));
  return (4 * flat) / (width * height);
}
