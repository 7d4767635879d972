import { describe, expect, test } from "vitest";
import { planSave } from "../../src/extension/inputs/save-plan";
import { superseded } from "../../src/extension/inputs/superseded";
import { readSavedInputs } from "../../src/extension/saved-state";
import { toWord } from "../../src/ops/words";
import { type PanelInputs, withChanges } from "../../src/protocol/panel-inputs";
import { Packer, Unpacker } from "../../src/protocol/parcel";
import { componentsOf } from "../../src/scene/values";
import { prepare } from "../../src/shader/prepare";
import { applyEdits } from "../../src/text/edits";

const CODE = `struct U { gain: f32, tint: vec2f }
@group(0) @binding(0) var<uniform> u: U;
@group(0) @binding(1) var<storage> data: array<f32>;
override level = 1;
@fragment fn main() -> @location(0) vec4f { return vec4f(u.tint, u.gain, data[level]); }`;

const floats = (type: string, ...values: number[]) => ({
  type,
  components: values.map((value) => toWord(value, "f32")),
});
const GAIN = { values: { "u.gain": floats("f32", 0.1) } };
const TINT = { values: { "u.tint": floats("vec2f", 1, 2) } };

/** Saves, checks that the shader is given what it was given before, and gives the new text. */
function save(text: string, panel: PanelInputs): { text: string; left: PanelInputs } {
  const request = { file: "", text, options: panel.options };
  const before = prepare(request);
  const { edits, changes } = planSave(request, { ...before, shader: before.shader! }, panel);
  const [saved, left] = [applyEdits(text, edits).text, withChanges(panel, changes)];
  const after = prepare({ file: "", text: saved, options: left.options });
  expect(after.inputs.map((input) => componentsOf(input, left.values))).toEqual(
    before.inputs.map((input) => componentsOf(input, panel.values)),
  );
  expect(after.tables).toEqual(before.tables);
  const choices = ({ shader }: typeof before) =>
    shader!.scene.options.filter(({ name }) => name !== "scene:camera").map(({ value }) => value);
  expect(choices(after)).toEqual(choices(before));
  expect(after.shader!.scene.camera).toEqual(panel.camera ?? before.shader!.scene.camera);
  return { text: saved, left };
}

describe("Save to File", () => {
  test.each<[string, PanelInputs, string]>([
    ["§", GAIN, "// @set u.gain = 0.1\n§"],
    ["// dim @set gain = 3 // why\n§", GAIN, "// dim @set u.gain = 0.1 // why\n§"],
    ["// @set gain = 1\n// @set u.gain = 2\n§", GAIN, "// @set u.gain = 0.1\n§"],
    ["// @set gain = true\n§", GAIN, "// @set u.gain = 0.1\n§"],
    ["// @set tint.x = 5\n§ // @set tint.y = 6", TINT, "§ // @set u.tint = vec2f(1, 2)"],
    ["§ // @set level = 2", GAIN, "§ // @set level = 2\n// @set u.gain = 0.1"],
    [
      "// @set gain = 1\n// @set u = U(2, vec2(3))\n§",
      GAIN,
      "// @set u = U(2, vec2(3))\n// @set u.gain = 0.1\n§",
    ],
    [
      "// @set data.length = 9\n// @set data[1] = 4\n§",
      { options: { data: "ramp", level: "2" } },
      "// @set data.length = 9\n// @set data = ramp\n// @set level = 2\n§",
    ],
    ["§", { values: { "u.tint": floats("vec2f", NaN, -0) } }, '// @set u.tint = ["NaN","-0"]\n§'],
    [
      "§",
      { values: { "u.tint": { type: "vec2f", components: ["time", 0] } } },
      "// @set u.tint = follow(time, 0)\n§",
    ],
    [
      "§",
      { camera: { yaw: 1 / 3, pitch: 0, distance: 2, target: [0, 0, 0] } },
      `// @set scene:camera = ${1 / 3}, 0, 2\n§`,
    ],
  ])("%j with %j", (marked, panel, expected) => {
    for (const lineBreak of ["\n", "\r\n"]) {
      const whole = (text: string) => text.replace("§", CODE).replaceAll("\n", lineBreak);
      expect(save(whole(marked), panel)).toEqual({ text: whole(expected), left: {} });
    }
  });

  test("what is not in effect stays in the panel, and out of the file", () => {
    const panel = {
      values: { gone: floats("f32", 1), "u.gain": floats("vec2f", 1, 2) },
      options: { level: "0.5", "data.length": "0", photo: "zeros", "attribute:uv": "normal" },
    };
    const text = `// @set level = 3\n${CODE}`;
    expect(save(text, panel)).toEqual({ text, left: panel });
  });

  test("a guess that the saved values would change is written down too", () => {
    const text = `// @set gap = 0
@group(0) @binding(0) var<uniform> gap: f32;
@vertex fn v(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32) -> @builtin(position) vec4f {
  return vec4f(array(vec2f(-1), vec2f(0, -1), vec2f(-1, 0))[i] + f32(n) * gap, 0, 1);
}
@fragment fn f() -> @location(0) vec4f { return vec4f(1); }`;
    const saved = save(text, { values: { gap: floats("f32", 0.1) } }).text;
    expect(saved).toMatch(/^\/\/ @set gap = 0.1\n\/\/ @set scene:instances = 1\n@group/);
  });
});

describe("of a @set and the panel, the newer wins", () => {
  const panel = {
    values: { ...GAIN.values, ...TINT.values },
    options: { level: "2", "data.length": "5" },
  };
  const after = (...texts: string[]) => {
    let [left, before]: [PanelInputs, string[]] = [{}, []];
    for (const [index, text] of texts.entries()) {
      const prepared = prepare({ file: "", text: `${text}\n${CODE}`, options: left.options });
      const { changes, seen } = superseded(prepared, left, before);
      [left, before] = [index === 0 ? panel : withChanges(left, changes), seen];
    }
    return left;
  };

  test.each([
    ["an old line", "// @set gain = 1", "\n// moved @set u.gain = 1"],
    ["a deleted line", "// @set gain = 1", ""],
    ["a line that is not finished", "", "// @set gain = vec2("],
    ["a line for a neighbour", "", "// @set data = ramp"],
  ])("%s leaves the panel alone", (_, ...texts) => {
    expect(after(...texts)).toEqual(panel);
  });

  test("an edited or a new line takes just what it sets", () => {
    expect(after("// @set gain = 1", "// @set gain = 2")).toEqual({ ...panel, ...TINT });
    expect(after("", "// @set level = 4").options).toEqual({ "data.length": "5" });
    expect(after("", "// @set u = U()").values).toBeUndefined();
    expect(after("", "// @set tint.y = 7").values?.["u.tint"]).toEqual(floats("vec2f", 1, 7));
  });
});

test("saved inputs keep each part that is sound, and another version's are not read", () => {
  const values = {
    a: floats("array<mat2x3f, 2>", ...Array(12).fill(1)),
    b: { type: "f32", components: ["view[3]"] },
  };
  const inputs = { values, options: { tex: "zeros" } };
  const damaged = {
    values: {
      ...values,
      short: floats("vec3f", 1),
      odd: { type: "f32", components: ["moon"] },
      none: null,
    },
    options: { ...inputs.options, count: 3 },
    camera: { yaw: 0, pitch: 0, distance: 0, target: [0, 0, 0] },
  };
  expect(readSavedInputs({ version: 1, inputs: damaged })).toEqual({
    version: 1,
    inputs,
    seen: [],
  });
  expect(readSavedInputs({ version: 2, inputs })).toBeUndefined();
});

test("bytes travel once, and again only to an end that has been rebuilt", () => {
  const [packer, unpacker] = [new Packer(), new Unpacker()];
  const job = (last: number) => ({
    a: Uint8Array.of(1, 2),
    b: [Uint8Array.of(1, 2), Uint8Array.of(last)],
  });
  const send = (last: number) => {
    const parcel = structuredClone(packer.pack(job(last)));
    expect(unpacker.unpack(parcel)).toEqual(job(last));
    return parcel.arrays.flatMap(({ bytes }) => bytes?.join() ?? []);
  };
  expect([send(3), send(3), send(4)]).toEqual([["1,2", "3"], [], ["4"]]);
  expect(new Unpacker().unpack(packer.pack(job(4)))).toBeUndefined();
  packer.forget();
  expect(send(4)).toEqual(["1,2", "4"]);
});
