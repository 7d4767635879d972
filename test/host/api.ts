import assert from "node:assert/strict";
import * as vscode from "vscode";
import type { WgslLens } from "../../src/api/wgsl-lens";
import { test } from "./runner";

test("another extension can set a uniform by name, and draw with it", async () => {
  const lens = await vscode.extensions.getExtension<WgslLens>("wgsl-lens.wgsl-lens")!.activate();
  const shader = lens.loadShader<{ scale: number }>(
    `struct U { scale: f32 }
    @group(0) @binding(0) var<uniform> u: U;
    @fragment fn main() -> @location(0) vec4f { return vec4f(u.scale); }`,
    { size: [1, 1] },
  );
  shader.uniforms.scale = 2.5;
  assert.deepEqual([...shader.buffers()[0].bytes], [0, 0, 32, 64]);
  assert.deepEqual([...(await shader.render()).pixels], [2.5, 2.5, 2.5, 2.5]);
});
