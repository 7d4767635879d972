import { describe, expect, test } from "vitest";
import { planIncludes } from "../../src/extension/fixes/includes";
import { planSupply } from "../../src/extension/fixes/supply";
import { prepare } from "../../src/shader/prepare";

const shader = (color: string, before = "") =>
  `${before}\n@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {\n  return ${color};\n}\n`;

/** Each input that the mended shader has, with its type and what it follows. */
function inputsAfterSupplying(name: string, text: string): string[] {
  const mended = text + planSupply(text, name)!.declarations;
  const { shader, diagnostics } = prepare({ file: "a.wgsl", text: mended });
  expect(diagnostics).toEqual([]);
  return shader!.scene.inputs.map(({ name, components }) => {
    const follows = components.map((part) => (typeof part === "string" ? part : "_"));
    return `${name}: ${follows.join(" ")}`;
  });
}

describe("supplying a well-known input", () => {
  test("declares every one that is missing, with Shadertoy's types", () => {
    const text = shader("vec4f(pos.xy / iResolution.xy, iTime, iMouse.z)");
    expect(inputsAfterSupplying("iResolution", text)).toEqual([
      "iResolution: width height _",
      "iTime: time",
      "iMouse: mouseX mouseY _ _",
    ]);
  });

  test("takes the type that the shader's use needs", () => {
    const text = shader("vec4f(pos.xy / iResolution + iMouse, f32(iFrame + 1u), 1)");
    expect(planSupply(text, "iResolution")!.declarations).toMatch(
      /iResolution: vec2f;\n.*iMouse: vec2f;\n.*iFrame: u32;/,
    );
  });

  test("makes a struct of a variable whose members are all well known", () => {
    const text = shader("vec4f(pos.xy / inputs.size.xy, inputs.time, inputs.size.w)");
    expect(inputsAfterSupplying("inputs", text)).toEqual([
      "inputs.size: width height _ _",
      "inputs.time: time",
    ]);
  });

  test("uses bindings that are free", () => {
    const text = shader(
      "textureSample(iChannel0, s, pos.xy)",
      "@group(0) @binding(4) var s: sampler;",
    );
    expect(planSupply(text, "iChannel0")!.declarations).toBe(
      "@group(0) @binding(5) var iChannel0: texture_2d<f32>;\n",
    );
  });

  test.each([
    ["gloss", "vec4f(gloss)"],
    ["t", "vec4f(t)"],
    ["u", "vec4f(u.time, u.gloss, 0, 1)"],
  ])("invents nothing for %s", (name, color) => {
    expect(planSupply(shader(color), name)).toBeUndefined();
  });
});

test("an include is offered for a file that declares the name at module scope, and clashes with nothing", () => {
  const nearby = Object.entries({
    "other.wgsl": "const gloss = 1.0;\n@compute @workgroup_size(1) fn run() {}",
    "lib/deep.wgsl": "@group(0) @binding(0) var<uniform> gloss: f32;",
    "common.wgsl": "fn gloss() -> f32 { return missing; }",
    "local.wgsl": "fn f() { const gloss = 1.0; }\n// const gloss = 2.0;\nconst glossy = 1;",
    "clash.wgsl": "const gloss = 1.0;\nfn main() {}",
  }).map(([path, text]) => ({ path, text }));
  expect(planIncludes(shader("vec4f(gloss)"), "gloss", nearby)).toEqual([
    "common.wgsl",
    "lib/deep.wgsl",
    "other.wgsl",
  ]);
});
