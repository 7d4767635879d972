import { describe, expect, test } from "vitest";
import { referenceBackend } from "../../src/cpu/evaluator/reference";
import { countFrame, valueAt } from "../../src/scene/value-frame";
import { prepare } from "../../src/shader/prepare";
import { compiledBackend } from "../../src/wasm/backend";
import { everyPrint } from "../support/every-print";
import { randomShader } from "../support/random-shader";
import { VALUE_CASES, cpuValues, expectFramesAsProbed } from "../support/value-frames";

const SMALL = { width: 11, height: 7, time: 0 };

const fragment = (body: string, before = ""): string =>
  `${before}\n@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {\n${body}\nreturn p;\n}`;

function shaderOf(text: string, request = {}) {
  const { shader, diagnostics } = prepare({ file: "test.wgsl", text, ...request });
  expect(diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
  return shader;
}

const CASES: typeof VALUE_CASES = {
  ...VALUE_CASES,
  halves: { has: [], text: fragment("let h = vec2h(p.xy) / 3; // @print", "enable f16;") },
  "more parts than one compilation has": {
    has: [],
    text: fragment("var all: array<f32, 20>;\nall[u32(p.x + p.y)] = p.x; // @print all"),
  },
  "fragments that read what others wrote": {
    has: [],
    text: fragment(
      "let ticket = atomicAdd(&next, 1); // @print",
      "@group(0) @binding(0) var<storage, read_write> next: atomic<u32>;",
    ),
  },
};

describe.each([
  ["compiled code", compiledBackend],
  ["the reference evaluator", referenceBackend],
])("by %s", (_, backend) => {
  test.each(Object.entries(CASES))("frames are as probed with %s", async (_, own) => {
    const shader = shaderOf(own.text, own.request);
    const seen = await expectFramesAsProbed(shader, SMALL, cpuValues(shader, SMALL, backend));
    for (const kind of ["values", ...own.has]) expect(seen[kind], kind).toBeGreaterThan(0);
  });
});

test("frames are as probed for every variable of random shaders", async () => {
  const moment = { width: 5, height: 3, time: 0 };
  let values = 0;
  for (let seed = 0; seed < 6; seed++) {
    const text = randomShader(seed);
    const { program, source } = prepare({ file: "random.wgsl", text });
    const shader = shaderOf(text, { loopLimit: 20, extraPrints: everyPrint(program, source) });
    values += (await expectFramesAsProbed(shader, moment, cpuValues(shader, moment), [1, "last"]))
      .values;
  }
  expect(values).toBeGreaterThan(500);
});

test("a share of the bands has just their rows", () => {
  const shader = shaderOf(fragment("let row = u32(p.y); // @print"));
  const bands = [
    { y: 16, height: 16 },
    { y: 48, height: 1 },
  ];
  const { words } = cpuValues(shader, { width: 1, height: 49, time: 0 }).valueFrame(
    { print: 0, hit: 0 },
    bands,
  );
  expect([words.length, words[0], words[15], words[16]]).toEqual([17, 16, 31, 48]);
});

test("the count of hits is a value too, and a loop left only by discarding costs nothing", () => {
  const shader = shaderOf(
    fragment(
      "var k = 0.0;\nloop {\nk += 1; // @print k\nif k > p.x { discard; }\nif k < 0 { break; }\n}",
    ),
  );
  const frame = cpuValues(shader, { width: 300, height: 200, time: 0 }).valueFrame({
    print: 0,
    hit: 0,
  });
  expect([valueAt(countFrame(frame), [250, 150]), frame.cappedLoops]).toEqual([[251], []]);
});

test("a frame whose stopped loops cost too much is given up", () => {
  const shader = shaderOf(fragment("var n = 0;\nwhile p.x > 0 {\nn++; // @print n\n}"));
  expect(
    cpuValues(shader, { width: 512, height: 4, time: 0 }).valueFrame({ print: 0, hit: 0 }),
  ).toBeUndefined();
});

test.each([
  [
    "has a value at each vertex",
    "@vertex fn main() -> @builtin(position) vec4f {\nlet v = vec4f(1); // @print\nreturn v;\n}",
    {},
  ],
  ["stores no picture", "@compute @workgroup_size(1) fn main() {\nlet v = 1; // @print\n}", {}],
  ["has no part 1", fragment("let v = p; // @print"), { part: 1 }],
  ["no print 1", fragment("let v = p; // @print"), { print: 1 }],
  ["no hit -1", fragment("let v = p; // @print"), { hit: -1 }],
])("a request is refused with: %s", (words, text, request) => {
  const { valueFrame } = cpuValues(shaderOf(text), SMALL);
  expect(() => valueFrame({ print: 0, hit: 0, ...request })).toThrow(words);
});
