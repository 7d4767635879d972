import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../rig/paths.mjs";
import { scratchFiles } from "../support/command-line";

const scratch = scratchFiles();
const node = (...args) =>
  execFileSync(process.execPath, args, { cwd: scratch(""), encoding: "utf8" });

// Installed outside the checkout, the package can reach none of its own dependencies.
for (const path of [
  "package.json",
  "dist/api.js",
  "dist/api.mjs",
  "dist/api.d.ts",
  "dist/api.d.mts",
])
  cpSync(join(root, path), scratch(join("node_modules", "wgsl-lens", path)));

const TEXT = JSON.stringify("@group(0) @binding(0) var<uniform> scale: f32;");

test.each([
  ["use.mjs", 'import { loadShader } from "wgsl-lens";'],
  ["use.cjs", 'const { loadShader } = require("wgsl-lens");'],
])("%s packs a uniform", (name, header) => {
  const program = `${header}
    const shader = loadShader(${TEXT});
    shader.uniforms.scale = 2.5;
    console.log(shader.uniforms, shader.buffers()[0].bytes.join());`;
  expect(node(scratch(name, program))).toBe("{ scale: 2.5 } 0,0,32,64\n");
});

test("the declarations compile in a strict consumer, and hold it to its types", () => {
  const program = `import { type Shader, loadShader } from "wgsl-lens";
    const typed: Shader<{ scale: number }> = loadShader<{ scale: number }>(${TEXT});
    typed.uniforms.scale = 2.5;
    // @ts-expect-error
    typed.uniforms.scale = "2.5";
    // @ts-expect-error
    typed.uniforms.size = 1;
    loadShader("").uniforms.u.lights[1].color = [1, 0, 0];`;
  const compilerOptions = {
    strict: true,
    noUncheckedIndexedAccess: true,
    exactOptionalPropertyTypes: true,
    noEmit: true,
    module: "node16",
    lib: ["ES2022"],
    types: [],
  };
  const files = ["use.mts", "use.cts"].map((name) => scratch(name, program));
  scratch("tsconfig.json", JSON.stringify({ compilerOptions, files }));
  expect(node(join(root, "node_modules", "typescript", "bin", "tsc"))).toBe("");
});
