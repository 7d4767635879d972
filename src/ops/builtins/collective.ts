import type { Scalar } from "../types";
import { type Row, WORDS } from "./row";

const CONCRETE: Scalar[] = ["i32", "u32", "f32", "f16"];

function rows(names: string, scalars: Scalar[], ...signatures: string[]): Record<string, Row> {
  return Object.fromEntries(names.split(" ").map((name) => [name, { scalars, signatures }]));
}

/** Builtins that involve other invocations, so they have a signature and no formula. */
export const COLLECTIVE_BUILTINS: Record<string, Row> = {
  ...rows("dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine", ["f32"], "T -> T"),
  ...rows("fwidth fwidthCoarse fwidthFine", ["f32"], "T -> T"),
  ...rows("workgroupBarrier storageBarrier textureBarrier", ["u32"], " -> void"),
  ...rows("subgroupAdd subgroupExclusiveAdd subgroupInclusiveAdd", CONCRETE, "T -> T"),
  ...rows("subgroupMul subgroupExclusiveMul subgroupInclusiveMul", CONCRETE, "T -> T"),
  ...rows("subgroupMin subgroupMax subgroupBroadcastFirst", CONCRETE, "T -> T"),
  ...rows("quadSwapX quadSwapY quadSwapDiagonal", CONCRETE, "T -> T"),
  ...rows("subgroupAnd subgroupOr subgroupXor", WORDS, "T -> T"),
  ...rows("subgroupAll subgroupAny", ["bool"], "S -> S"),
  ...rows("subgroupElect", ["bool"], " -> S"),
  ...rows("subgroupBallot", ["bool"], "S -> vec4<u32>"),
  ...rows(
    "subgroupBroadcast subgroupShuffle quadBroadcast",
    CONCRETE,
    "T, u32 -> T",
    "T, i32 -> T",
  ),
  ...rows("subgroupShuffleUp subgroupShuffleDown subgroupShuffleXor", CONCRETE, "T, u32 -> T"),
};

/** Whether it takes a derivative, of its operand or to choose a mip level. Only fragments have one. */
export function needsQuad(name: string): boolean {
  return isDerivative(name) || /^textureSample(Bias|Compare)?$/.test(name);
}

export function isDerivative(name: string): boolean {
  return /^(dpd[xy]|fwidth)/.test(name);
}
