import { isFloat, scalarType } from "../../ops/types";
import type { Arguments } from "./arguments";
import type { Sweep } from "./domain";
import type { Leaf } from "./leaves";

const F32 = scalarType("f32");

/** The WGSL names that a colour is made from. */
export interface ColorNames {
  /** That of the functions in colors.wgsl. */
  readonly prefix: string;
  readonly pixel: string;
  readonly result: string;
}

/** The part of a result that is shown: one that is named as a colour, or else the first. */
export function shownLeaf(leaves: readonly Leaf[]): Leaf | undefined {
  return leaves.find(({ path }) => /^(colou?r|col|rgba?)$/i.test(path.at(-1) ?? "")) ?? leaves[0];
}

/** The WGSL for a vec3f that shows the leaf, and the words for how it does. */
export function colorOf(
  { type, access }: Leaf,
  sweep: Sweep | undefined,
  args: Arguments,
  { prefix, pixel, result }: ColorNames,
): { text: string; legend: string } {
  const value = result + access;
  if (type.kind === "scalar") {
    if (type.scalar === "bool") return { text: `vec3f(f32(${value}))`, legend: "white for true" };
    if (sweep?.isLine && isFloat(type.scalar)) {
      const [min, max] = [
        args.add("result_min", F32, "-1.25"),
        args.add("result_max", F32, "1.25"),
      ];
      const levelAt = (row: string): string =>
        `(${max} - ${row} * ((${max} - ${min}) / ${sweep.size}.y))`;
      const isAxis = `(${levelAt(`(${pixel}.y - 0.5)`)} >= 0.0) & (${levelAt(`(${pixel}.y + 0.5)`)} < 0.0)`;
      return {
        text: `${prefix}_graph(f32(${value}), ${levelAt(`${pixel}.y`)}, ${isAxis})`,
        legend: "a graph from result_min to result_max",
      };
    }
    if (!isFloat(type.scalar))
      return { text: `${prefix}_whole(u32(${value}))`, legend: "a colour for each number" };
    return {
      text: `${prefix}_signed(f32(${value}) * ${args.add("result_scale", F32, "1")})`,
      legend: "grey from 0 to 1, and blue below 0",
    };
  }
  const [vector, size] = type.kind === "matrix" ? [`${value}[0]`, type.rows] : [value, type.size];
  const channels = (scalar: string): string =>
    size === 2 ? `vec3${scalar}(vec2${scalar}(${vector}), 0)` : `vec3${scalar}(${vector}.xyz)`;
  const legend = `${type.kind === "matrix" ? "its first column's " : ""}${size === 2 ? "x and y as red and green" : "x, y and z as red, green and blue"}`;
  if (type.scalar === "bool") return { text: channels("f"), legend };
  if (isFloat(type.scalar))
    return { text: `${channels("f")} * ${args.add("result_scale", F32, "1")}`, legend };
  return { text: `vec3f(${channels("u")} % 256u) / 255.0`, legend: `the low bytes of ${legend}` };
}
