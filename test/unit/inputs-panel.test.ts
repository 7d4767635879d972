import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { withChanges } from "../../src/protocol/panel-inputs";
import { bufferBytes } from "../../src/scene/buffers";
import { prepare } from "../../src/shader/prepare";
import { applyingBytes, findMismatches } from "../../webview/inputs/decode";
import type { Model } from "../../webview/inputs/model";
import {
  fromHexColor,
  guessEnds,
  numberText,
  readNumber,
  toHexColor,
} from "../../webview/inputs/numbers";
import { readPasted } from "../../webview/inputs/pasted-bytes";
import {
  type Slot,
  resettingSlot,
  settingSlot,
  slotOrigin,
  slotValues,
} from "../../webview/inputs/slots";
import { stretchesOf } from "../../webview/inputs/stretches";
import { type Group, treeOf } from "../../webview/inputs/tree";

const MOMENT = { width: 64, height: 32, time: 0.1 };

function sceneOf(declaration: string, structs = "", options?: Record<string, string>) {
  const text = `${structs}\n@group(0) @binding(0) ${declaration};
@fragment fn main() -> @location(0) vec4f { _ = &u; return vec4f(); }`;
  const { shader, diagnostics } = prepare({ file: "", text, options });
  expect(diagnostics).toEqual([]);
  return shader!.scene;
}

const bytesOf = (...floats: number[]) => new Uint8Array(Float32Array.from(floats).buffer);

describe("numbers", () => {
  test.each([
    [" 1e-3f ", "f32", "0.001"],
    ["16777217", "f32", "16777216"],
    ["-0", "f32", "-0"],
    ["NaN", "f32", "NaN"],
    ["0.1", "f16", "0.099975586"],
    ["0xffu", "u32", "255"],
    ["-2147483648", "i32", "-2147483648"],
  ] as const)("%j as %s is shown as %s", (text, scalar, shown) => {
    expect(numberText(readNumber(text, scalar), scalar)).toBe(shown);
  });

  test.each([
    ["", "f32"],
    ["1,5", "f32"],
    ["1e39", "f32"],
    ["70000", "f16"],
    ["1.5", "i32"],
    ["NaN", "i32"],
    ["-1", "u32"],
    ["4294967296", "u32"],
  ] as const)("%j is no %s", (text, scalar) => {
    expect(() => readNumber(text, scalar)).toThrow(RangeError);
  });

  test.each([
    [[0.5], "f32", [0, 1]],
    [[3], "f32", [0, 10]],
    [[0.001], "f32", [0, 0.002]],
    [[-0.6, 0], "f32", [-1, 1]],
    [[NaN], "f32", [-1, 1]],
    [[100], "i32", [0, 200]],
    [[4e9], "u32", [0, 4294967295]],
  ] as const)("a slider for %j of %s runs over %j", (values, scalar, ends) => {
    expect(guessEnds(values, scalar)).toEqual(ends);
  });

  test("every level of the colour picker comes back", () => {
    for (let level = 0; level < 256; level++) {
      const color = `#${level.toString(16).padStart(2, "0").repeat(3)}`;
      expect(toHexColor(fromHexColor(color).map(Math.fround))).toBe(color);
    }
  });
});

test("an element of an array is set and reset alone, and shows what the buffer holds", () => {
  const scene = sceneOf("var<uniform> u: array<vec4f, 4000>");
  const element = (index: number) =>
    ((treeOf(scene).item(0) as Group).item(index) as { slot: Slot }).slot;
  const model: Model = { scene, panel: {}, applied: undefined, moment: MOMENT };
  const last = element(3999);
  const set = {
    ...model,
    panel: withChanges({}, settingSlot(last, model, ["time", "width", 0, 0])),
  };
  const bytes = bufferBytes(scene, scene.variables[0], { ...MOMENT, ...set.panel });
  expect(slotValues(last, set)).toEqual([Math.fround(0.1), 64, 0, 0]);
  expect([...new Float32Array(bytes.buffer).slice(-8)]).toEqual(
    [3998, 3999].flatMap((index) => slotValues(element(index), set)),
  );
  expect(slotOrigin(last, set).text).toBe("set in panel; .x follows time; .y follows size");
  expect(slotOrigin(element(0), set).text).toBe("guessed");
  expect(withChanges(set.panel, resettingSlot(last, set))).toEqual({});
});

describe("a layout", () => {
  const structs = `struct In { v: vec3f }
struct U { a: f32, m: mat2x3f, @size(8) b: u32, @align(32) list: array<In, 3>, rest: array<vec3f> }`;
  const [{ type }] = sceneOf("var<storage> u: U", structs).variables;

  test("has padding between members, and inside matrices and arrays", () => {
    const rows = [...stretchesOf("u", type, 1, 1)].map(
      ({ kind, name, offset, size, align }) =>
        `${offset}+${size} ${kind === "padding" || kind === "skipped" ? kind : `${name}/${align}`}`,
    );
    expect(rows.join(", ")).toBe(
      "0+128 u/32, 0+4 u.a/4, 4+12 padding, 16+32 u.m/16, 16+12 u.m[0]/16, 28+4 padding, " +
        "32+12 u.m[1]/16, 44+4 padding, 48+4 u.b/4, 52+12 padding, 64+48 u.list/32, " +
        "64+16 u.list[0]/16, 64+12 u.list[0].v/16, 76+4 padding, 80+32 skipped, " +
        "112+16 u.rest/16, 112+12 u.rest[0]/16, 124+4 padding",
    );
  });

  test("accounts for every byte once", () => {
    let end = 0;
    for (const { kind, offset, size } of stretchesOf("u", type, 5, Infinity)) {
      if (kind === "whole") continue;
      expect(offset).toBe(end);
      end += size;
    }
    expect(end).toBe(112 + 5 * 16);
  });
});

describe("pasted bytes", () => {
  const floats = new Float32Array([1, -2.5, 0, 3]);
  const bytes = [...new Uint8Array(floats.buffer)];

  test.each([
    inspect(floats),
    inspect(floats.buffer),
    inspect(new Uint32Array(floats.buffer)),
    inspect(Buffer.from(bytes)),
    "Float32Array(4) [1, -2.5, 0, 3, buffer: ArrayBuffer(16), byteLength: 16, byteOffset: 0, …]",
    "Float32Array [1, -2.5, 0, 3] (4)",
    "new Float32Array([1, -2.5, 0, 3])",
    "[1.0, -2.5, 0.0, 3.0]",
    bytes.join(),
    `[${bytes.map((byte) => `0x${byte.toString(16)}`).join(", ")}]`,
    "[00, 00, 80, 3f, 00, 00, 20, c0, 00, 00, 00, 00, 00, 00, 40, 40]",
    "0x3f800000 0xc0200000 0x00000000 0x40400000",
    "0000803f000020c00000000000004040",
    "00000000: 0000 803f 0000 20c0 0000 0000 0000 4040  ...?.. .......@@",
    "00000000  00 00 80 3f 00 00 20 c0  00 00 00 00 00 00 40 40  |...?.. .......@@|\n00000010",
    "0x7ff0: 00 00 80 3f 00 00 20 c0\r\n0x7ff8: 00 00 00 00 00 00 40 40",
    "0000000 0000 3f80 0000 c020 0000 0000 0000 4040\n0000010",
    "0000000 00 00 80 3f 00 00 20 c0 00 00 00 00 00 00 40 40\n0000020",
  ])("%j", (text) => {
    expect([...readPasted(text).bytes]).toEqual(bytes);
  });

  test("a dump's repeated lines are written out", () => {
    const { bytes } = readPasted("00000000  01 02 03 04  |....|\n*\n0000000c  05  |.|\n0000000d");
    expect(bytes.join("")).toBe("1234123412345");
  });

  test.each([
    [inspect(new Float32Array(200)), /cut this short/],
    ["Float32Array(4) [1, 2]", /has 4 items, and 2/],
    ["Uint8Array [256]", /`256` is not a whole number from 0 to 255/],
    ["1, two", /`two` is not a number/],
    ["00000000: 0000 803f\n00000010: 0000", /addresses/],
    ["[]", /no bytes/],
  ])("%j is refused", (text, reason) => {
    expect(() => readPasted(text)).toThrow(reason);
  });
});

describe("decoding", () => {
  const [light] = sceneOf("var<uniform> u: U", "struct U { at: vec3f, color: vec3f }").variables;

  test("finds a vec3f that was packed tightly", () => {
    expect(findMismatches(light, bytesOf(1, 2, 3, 4, 5, 6))).toEqual([
      "There are 24 bytes, and `u` takes 32. The data runs out at `u.color`.",
      expect.stringMatching(
        /^The padding at byte 12, after `u.at`, holds 4 \(as f32\).* starts at byte 16\.$/,
      ),
    ]);
    expect(findMismatches(light, bytesOf(1, 2, 3, 0, 4, 5, 6, 0))).toEqual([]);
    expect(findMismatches(light, new Uint8Array(40))).toEqual([
      expect.stringMatching(/last 8 are never read/),
    ]);
  });

  test("applied bytes are the ones that the shader gets, with an array's length", () => {
    const source = [
      "var<storage> u: U",
      "struct U { n: f32, two: array<f32, 2>, rest: array<vec3f> }",
    ] as const;
    const bytes = bytesOf(-0, 0.1, Infinity, 0, 1, 2, 3, 0, 4, 5, 6, 0);
    const before = sceneOf(...source, { "u.rest.length": "9" });
    const { options, values } = withChanges<Model["panel"]>(
      {},
      applyingBytes(before, before.variables[0], bytes),
    );
    const scene = sceneOf(...source, options);
    expect(bufferBytes(scene, scene.variables[0], { ...MOMENT, values })).toEqual(bytes);
    expect(findMismatches(scene.variables[0], bytes.subarray(0, 44))[0]).toMatch(
      /44 bytes.*16 and then 16 for each/,
    );
  });
});
