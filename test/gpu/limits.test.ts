import { expect, test } from "vitest";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { instrument } from "../../src/instrument/instrument";
import { prepare } from "../../src/shader/prepare";
import { useEngines } from "../support/engines";
import { SHAPES } from "../support/large-shaders";

const { compile, probe } = useEngines();

// SwiftShader is slow over a large call tree, and Dawn has its own limit on nested loops.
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

test("SwiftShader refuses by name a call tree that it would take minutes over", async ({
  skip,
}) => {
  skip((await requestDawnAdapter()).info.architecture !== "swiftshader");
  const { shader } = prepare({ file: "main.wgsl", text: SHAPES.doublingCalls(14)["main.wgsl"] });
  const refusal = /call tree size on a software GPU, which is 8,192 calls. The CPU engine can/;
  expect(await compile(instrument(shader))).toMatchObject({
    diagnostics: [{ severity: "error", message: expect.stringMatching(refusal) }],
  });
});
