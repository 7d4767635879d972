import { expect, test } from "vitest";
import { useEngines } from "../support/engines";
import { SHAPES } from "../support/large-shaders";

const { probe } = useEngines();

// SwiftShader takes minutes over the largest call tree, and Dawn has its own limit on nested loops.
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
