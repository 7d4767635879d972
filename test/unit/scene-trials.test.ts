import { describe, expect, test } from "vitest";
import { trialKey } from "../../src/cpu/draw/trial-key";
import { shaderOf } from "../support/observe";

const TEXT = `
  // @set zoom = 1
  @group(0) @binding(0) var<uniform> zoom: f32;
  const DEPTH = 0.5;
  fn shade() -> f32 { return 0.25; }
  fn lift() -> f32 { return 0.0; }
  @fragment fn f() -> @location(0) vec4f { return vec4f(shade() + 0.125); }
  @vertex fn v(@location(0) p: vec3f) -> @builtin(position) vec4f {
    return vec4f(p.xy * zoom + lift(), DEPTH, 1.0);
  }`;

function keyOf(text, request = {}) {
  const { program, scene } = shaderOf(text, request);
  return trialKey(program, scene);
}

describe("a trial of the vertex stage", () => {
  test.each([
    ["0.125", "0.1875"],
    ["0.25", "0.3125"],
  ])("is kept when %s changes where the stage never goes", (old, edited) => {
    expect(keyOf(TEXT)).toBeDefined();
    expect(keyOf(TEXT.replace(old, edited))).toBe(keyOf(TEXT));
  });

  test.each([
    ["DEPTH, 1.0", "DEPTH, 2.0"],
    ["DEPTH = 0.5", "DEPTH = 1.5"],
    ["return 0.0", "return 9.0"],
  ])("is run again when `%s` changes", (old, edited) => {
    expect(keyOf(TEXT.replace(old, edited))).not.toBe(keyOf(TEXT));
  });

  test("is run again when only a setting changes, even by the sign of a zero", () => {
    const settings = ["zoom=2", "attribute:p=vec3f(0.0)", "attribute:p=vec3f(-0.0)"];
    const keys = settings.map((setting) => keyOf(TEXT, { settings: [setting] }));
    expect(new Set([keyOf(TEXT), ...keys]).size).toBe(4);
  });

  test("names the right loop after one is added before it", () => {
    const endless = TEXT.replace("return 0.0;", "while zoom > 0 {} return 0.0;");
    const added = endless.replace("return 0.25;", "for (var i = 0; i < 2; i++) {} return 0.25;");
    const runaways = [endless, added].map(
      (text) => shaderOf(text, { loopLimit: 8 }).vertexRunaways,
    );
    expect(runaways).toEqual([[0], [1]]);
  });
});
