import { hasNumbers } from "../ops/scalar/interval";
import type { Bound, Tile } from "../proof/bound";
import { type Json, numberToJson } from "../scene/json";

export function tileData({ x, y, width, height, bound }: Tile): Json {
  return { x, y, width, height, ...endsOf(bound) };
}

export function endsOf(bound: Bound): { lo: Json; hi: Json } {
  const ends = (end: "lo" | "hi"): Json =>
    bound.map((range) => numberToJson(hasNumbers(range) ? range[end] : NaN));
  return { lo: ends("lo"), hi: ends("hi") };
}
