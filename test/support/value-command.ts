import { expect } from "vitest";
import { halfFromBits } from "../../src/ops/scalar/half";
import { lensJson, readNpy } from "./command-line";
import { expectedComponent } from "./statistics";

export const MARCHING = `@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  let turn = mat2x2f(p.xy, -p.yx);
  for (var k = 1u; k < u32(p.x); k++) {
    let odd = bitcast<f32>(array(0x7fc00000u, 0x7f800000u, 0xff800000u)[k % 3]);
    let v = vec2f(select(sin(p.x * p.y) * 1e6, odd, p.y < 3), f32(k) / 7);
    let big = 0xffffffffu - k * u32(p.y);
  }
  return p;
}`;

const READERS = {
  "<f4": (bytes: ArrayBuffer) => [...new Float32Array(bytes)],
  "<f2": (bytes: ArrayBuffer) => [...new Uint16Array(bytes)].map(halfFromBits),
  "<i4": (bytes: ArrayBuffer) => [...new Int32Array(bytes)],
  "<u4": (bytes: ArrayBuffer) => [...new Uint32Array(bytes)],
  "|b1": (bytes: ArrayBuffer) => [...new Uint8Array(bytes)],
};

export function readArray(path: string): { dtype: string; shape: number[]; values: number[] } {
  const { header, pixels } = readNpy(path);
  const [, dtype, shape] = /'descr': '(.*?)'.*'shape': \((.*?)\)/.exec(header);
  return { dtype, shape: shape.split(",").map(Number), values: READERS[dtype](pixels.buffer) };
}

/** `render --value` must give the statistics of the .npy that it writes. Gives that array. */
export async function expectStatisticsOfNpy(
  path: (name: string) => string,
  pass: number,
  ...args: string[]
) {
  const common = ["render", ...args, "--size", "36x22"];
  const [{ status, statistics }] = await Promise.all([
    lensJson(...common, "--pass", String(pass), "-o", path("value.npy")),
    lensJson(...common, "--pass", "count", "-o", path("passes.npy")),
  ]);
  const [array, passes] = [readArray(path("value.npy")), readArray(path("passes.npy")).values];
  const [, width, size = 1] = array.shape;
  const components = Array.from({ length: size }, (_, component) => {
    const values = passes.map((count, pixel) =>
      count >= pass ? array.values[pixel * size + component] : undefined,
    );
    return expectedComponent(values, width, array.dtype.includes("f"));
  });
  expect([status, statistics]).toEqual([
    0,
    {
      pixels: 36 * 22,
      drawn: passes.filter((count) => count >= 0).length,
      reached: passes.filter((count) => count >= pass).length,
      mostPasses: Math.max(...passes),
      components,
    },
  ]);
  return { ...array, statistics };
}
