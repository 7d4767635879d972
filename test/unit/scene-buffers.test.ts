import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bufferBytes } from "../../src/scene/buffers";
import { workgroupCounts } from "../../src/scene/dispatch";
import { inputText } from "../../src/scene/input-text";
import { toComponents } from "../../src/scene/inputs";
import { prepare } from "../../src/shader/prepare";
import { filesOf } from "../support/files";
import { FILE } from "../support/marked-text";
import { shaderOf } from "../support/observe";

const MOMENT = { width: 20, height: 3, time: 0 };
/** `items` starts at word 4, and each has 4 words, of which the last is padding. */
const TEXT = `
  struct Item { at: vec2u, hits: atomic<u32> }
  struct Data { count: u32, @align(16) items: array<Item> }
  @group(0) @binding(0) var<storage, read_write> data: Data;
  @group(0) @binding(1) var<storage> fixed: array<f32, 4>;
  @compute @workgroup_size(1) fn main() { data.count = u32(fixed[0]); }`;
const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
const files = filesOf({
  "all.json": '\uFEFF{"count": 9,\r\n"items": [{"at": [1, 2], "hits": 3}]}',
  "flat.json": "[1, 2, 3, 4, 5, 6]",
  "cut.json": "[1, 2",
  "all.bin": words(9, 0, 0, 0, 1, 2, 3, 0),
  "odd.bin": words(1, 2, 3),
  "long.bin": words(1, 2, 3, 4, 5),
});

function contents(
  settings,
  index = 0,
  View: Uint32ArrayConstructor | Float32ArrayConstructor = Uint32Array,
) {
  const { scene } = shaderOf(TEXT, { settings, files });
  return [...new View(bufferBytes(scene, scene.variables[index], MOMENT).buffer)];
}

describe("a storage buffer", () => {
  test.each([
    [["items.length=1"], [0, 0, 0, 0, 0, 0, 0, 0]],
    [
      ["items.length=2", "items=ramp", "count=7"],
      [7, 0, 0, 0, 0, 1, 2, 0, 3, 4, 5, 0],
    ],
    [['data="all.json"'], [9, 0, 0, 0, 1, 2, 3, 0]],
    [['data="all.bin"'], [9, 0, 0, 0, 1, 2, 3, 0]],
    [
      ['items="flat.json"', "items[1].at.y=50"],
      [0, 0, 0, 0, 1, 2, 3, 0, 4, 50, 6, 0],
    ],
    [
      ["items[0].hits=50", 'items="flat.json"', "items.length=1"],
      [0, 0, 0, 0, 1, 2, 3, 0],
    ],
    [
      ["items=[1, 2, 3]", "items.length=2"],
      [0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0],
    ],
  ])("takes %j", (settings, expected) => expect(contents(settings)).toEqual(expected));

  test("takes a WGSL array", () => {
    expect(contents(["fixed=array(1, 2.5)"], 1, Float32Array)).toEqual([1, 2.5, 0, 0]);
  });

  test("has random values that only the seed changes", () => {
    const [first, again, other] = [7, 7, 8].map((seed) =>
      contents([`fixed=random(${seed})`], 1, Float32Array),
    );
    expect(first).toEqual(again);
    expect(new Set([...first, ...other].filter((value) => value >= 0 && value < 1)).size).toBe(8);
  });

  test("can have an element for each pixel", () => {
    expect(contents(["items.length=pixels"]).length).toBe(4 + 4 * 60);
  });

  test.each([
    ['items="cut.json"', "data.items", 'to "cut.json". '],
    ['items="odd.bin"', "data.items", "12 bytes, which do not make whole elements of 16 each."],
    ['fixed="long.bin"', "fixed", "The file has 20 bytes, and this takes 16."],
    ['fixed="flat.json"', "fixed", "It holds from 1 to 4 elements, and this has 6."],
    ['data="flat.json"', "data", "Expected an object with count, items."],
    ["items=[1, 2]", "data.items", "2 numbers do not make whole elements of 3 each."],
    ["items=[1, 2, -3]", "data.items", "Expected u32, but this is -3."],
    ["items=noise", "data.items", "Write zeros, ramp, random,"],
    ["items.length=0", "data.items.length", "a whole number from 1 to 8,388,607."],
    ["fixed.length=2", "fixed.length", "Its length is fixed by its type."],
    ["items[5000].hits=1", "data.items", "`data.items` has 1024 elements."],
    ["fixed[0]=follow(time)", "fixed[0]", "cannot follow anything."],
  ])("passes over %s, and says why", (setting, name, reason) => {
    const { scene } = shaderOf(`// @set ${setting}${TEXT}`, { files });
    expect(scene.faults).toEqual([{ name, message: expect.stringContaining(reason) }]);
    expect(scene.faults[0].message).toContain(name);
    expect(scene.tables).toEqual(shaderOf(TEXT).scene.tables);
  });
});

test.each([
  ["8", "out[id.x] = 1;", "", [128, 1, 1]],
  ["8", "out[id.x] = 1;", "out.length=20", [3, 1, 1]],
  ["side, side", "let row = id.y * 20; out[row + id.x] = 1;", "", [5, 1, 1]],
  ["side, side", "out[id.y] = 1;", "side=2", [10, 2, 1]],
  ["2, 2", "textureStore(image, id.xy, vec4f());", "", [10, 2, 1]],
  ["2, 2", "out[id.x] = 1;", "scene:dispatch=3, height", [3, 2, 1]],
])("@workgroup_size(%s) { %s } with `%s` is dispatched %j", (size, body, setting, counts) => {
  const text = `override side = 4u;
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @group(0) @binding(1) var image: texture_storage_2d<r32float, write>;
    @compute @workgroup_size(${size}) fn main(@builtin(global_invocation_id) id: vec3u) { ${body} }`;
  const { scene } = shaderOf(text, { settings: setting ? [setting] : [] });
  expect(workgroupCounts(scene, MOMENT)).toEqual(counts);
  expect(scene.inputs.map(({ name }) => name)).toEqual(size.includes("side") ? ["side"] : []);
});

test("the panel's options outrank @set, and one for a name that has gone is no fault", () => {
  const options = { "items.length": "3", "gone.length": "3", "attribute:gone": "uv" };
  const { tables, diagnostics } = prepare({
    file: FILE,
    text: `// @set items.length = 2${TEXT}`,
    options,
  });
  expect([tables[0].length, diagnostics]).toEqual([3, []]);
});

test("an input's text sets it to the same bits", () => {
  const text = `struct U { a: f32, b: vec3f, c: mat2x2f, d: array<vec4i, 1>, e: u32, f: mat4x4f }
    @group(0) @binding(0) var<uniform> u: U;`;
  const { inputs } = prepare({ file: FILE, text });
  const component = fc.oneof(
    { weight: 12, arbitrary: fc.float() },
    { weight: 1, arbitrary: fc.constantFrom("time", "view[3]") },
  );
  const values = fc.array(component, { minLength: 16, maxLength: 16 });
  fc.assert(
    fc.property(fc.nat(inputs.length - 1), values, (index, numbers) => {
      const { name, type } = inputs[index];
      const components = toComponents(
        type,
        /d|e/.test(name) ? numbers.map((n) => n || 0) : numbers,
      );
      const set = prepare({
        file: FILE,
        text: `${text} // @set ${name} = ${inputText(type, components)}`,
      });
      expect([set.diagnostics, set.inputs[index].components]).toEqual([[], components]);
    }),
    { seed: 3, numRuns: 300 },
  );
});
