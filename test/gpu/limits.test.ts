import { expect, test } from "vitest";
import { useEngines } from "../support/engines";
import { SHAPES } from "../support/large-shaders";

const { probe } = useEngines();

// SwiftShader takes half a minute over the largest call tree, so that one stops short of its limit.
test.each([
  ["callDepth", 63],
  ["callsInBlocks", 6],
  ["nestedLoops", 24],
  ["nestedTypes", 63],
  ["operators", 500],
  ["doublingCalls", 8],
  ["doublingStructs", 10],
] as const)("%s of size %i give the same value on both engines", async (shape, size) => {
  const { prints } = await probe(SHAPES[shape](size)["main.wgsl"]);
  expect(prints.at(-1).values).toEqual([[4 + size]]);
});
