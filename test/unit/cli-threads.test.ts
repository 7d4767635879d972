import { expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { compiledBackend as backend } from "../../src/wasm/backend";
import { firstDifference, shaderOf } from "../support/backends";
import { lensJson, readNpy, scratchFiles } from "../support/command-line";

const scratch = scratchFiles();

test("a picture slow enough to be shared among threads has every pixel and every warning", async () => {
  const text = `@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
    var sum = 0.0;
    for (var i = 0; i < 500; i++) { sum += sin(sum + p.x * p.y); }
    while all(p.xy == vec2f(3.5, 1000.5)) {}
    return vec4f(p.xy, sum, 1);
  }`;
  const [file, output] = [scratch("slow.wgsl", text), scratch("slow.npy")];
  const { diagnostics } = await lensJson("render", file, "--size", "131x1001", "-o", output);
  expect(diagnostics).toMatchObject([{ severity: "warning", line: 4 }]);

  const { program, scene } = shaderOf(text);
  const moment = { width: 131, height: 1001, time: 0 };
  const { pixels } = new CpuRenderer(program, scene, moment, undefined, { backend }).render();
  expect(firstDifference(readNpy(output).pixels, pixels)).toBe(-1);
});
