import { describe, expect, test } from "vitest";
import { analyze } from "../../src/language/analyze";

/** Each error as the text that it marks, and its message. */
function errorsIn(text: string): string[] {
  return analyze("a.wgsl", text).diagnostics.map(
    ({ span, message }) => `${text.slice(span.start, span.end)} → ${message}`,
  );
}

describe("syntax from before the standard", () => {
  test.each([
    ["[[stage(fragment)]] fn f() {}", /^\[\[stage → .*`@fragment`/],
    ["@stage(fragment) fn f() {}", /^@stage\( → .*`@fragment`/],
    ["[[group(0), binding(0)]] var s: sampler;", /^\[\[group → .*`@group\(0\) @binding\(0\)`/],
    ["let a = 1.0;\nlet b = 2.0;\nfn f() { let c = a; }", /^let → .*`const` for `let`/],
    ["struct S {\n a: f32;\n b: f32;\n};", /^; → .*`,` for `;`/],
    ["type V = vec2<f32>;", /^type → .*`alias`/],
    ["fn f() { if (true) {} elseif (false) {} }", /^elseif → .*`else if`/],
    ["fn f() { let a = smoothStep(0.0, 1.0, 0.5); }", /^smoothStep → .*`smoothstep`/],
    ["static_assert 1 < 2;", /^static_assert → .*`const_assert`/],
    ["fn f() { switch 1 { case 1: { fallthrough; } default: {} } }", /^fallthrough → /],
    ["fn f() -> void {}", /^-> void → /],
    ["var<in> uv: vec2<f32>;", /^var<in> → .*parameters/],
  ])("%s", (text, expected) => {
    expect(errorsIn(text)).toEqual([expect.stringMatching(expected)]);
  });

  test("a whole old file gets one message, which lists what it must change and nothing else", () => {
    const errors = errorsIn(`
      [[block]] struct U { time: f32; };
      [[group(0), binding(0)]] var<uniform> u: U;
      let PI: f32 = 3.14;
      [[stage(fragment)]] fn main() -> [[location(0)]] vec4<f32> { return vec4<f32>(u.time); }`);
    expect(errors).toEqual([expect.stringMatching(/^\[\[block → This syntax is from before/)]);
    for (const part of ["`@fragment`", "`@group", "`block`", "`,` for", "`const`"])
      expect(errors[0]).toContain(part);
    expect(errors[0]).not.toContain("alias");
  });
});

describe("naga's extensions", () => {
  test.each([
    ["var<push_constant> p: f32;", /^push_constant → Push constants .*`var<immediate>`/],
    [
      "@group(0) @binding(0) var a: binding_array<sampler>;\n@group(0) @binding(1) var b: binding_array<sampler>;",
      /^binding_array → Binding arrays/,
    ],
    [
      "@group(0) @binding(0) var a: acceleration_structure;\nfn f() { var q: ray_query; }",
      /^acceleration_structure → Ray queries/,
    ],
    ["const a = 1.5lf;\nconst b: f64 = 2.0lf;", /^1.5lf → 64-bit floats/],
    ["fn f(a: u64, b: i64) {}", /^u64 → 64-bit integers/],
    ["const a = 0x10lu;", /^0x10lu → 64-bit integers/],
    ["var<workgroup> a: atomic<f32>;", /Float atomics/],
    ["fn f() { subgroupBarrier(); }", /`workgroupBarrier\(\)`/],
    ["@fragment fn f(@builtin(view_index) i: u32) {}", /`view_index` is an extension/],
    ["@fragment @early_depth_test fn f() {}", /`@early_depth_test` is an extension/],
  ])("%s", (text, expected) => {
    expect(errorsIn(text)).toEqual([expect.stringMatching(expected)]);
  });
});

test.each([
  ["alias f64 = f32;\nconst a: f64 = nothing;", /`nothing` is not declared/],
  ["// [[stage(fragment)]] u64\nconst a = nothing;", /`nothing` is not declared/],
  ["fn ignore(a: f32) {}\nfn f() { ignore(nothing); }", /`nothing` is not declared/],
  ["fn f() { }\n let a = 1; }", /^(?!.*standard)/],
])("an ordinary error is not blamed on them: %s", (text, expected) => {
  expect(errorsIn(text)[0]).toMatch(expected);
});
