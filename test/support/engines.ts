import { afterAll, beforeAll, expect } from "vitest";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { CpuRenderer } from "../../src/cpu/renderer";
import { requestDevice } from "../../src/gpu/device";
import { GpuShader } from "../../src/gpu/shader";
import { instrument } from "../../src/instrument/instrument";
import { hitsText } from "../../src/report/values";
import { prepare } from "../../src/shader/prepare";

/** Neither side is a power of two. */
export const MOMENT = { width: 20, height: 12, time: 0 };

/** Both engines, with a Dawn device that lasts for this test file. */
export function useEngines() {
  let device: GPUDevice;
  beforeAll(async () => {
    device = await requestDevice(await requestDawnAdapter());
  });
  afterAll(() => device.destroy());

  const compile = (instrumented) => GpuShader.compile(device, instrumented);

  const load = async (text, request = {}, moment = MOMENT) => {
    const { shader, diagnostics, obstacle } = prepare({ file: "test.wgsl", text, ...request });
    expect([obstacle, ...diagnostics.filter(({ severity }) => severity !== "info")]).toEqual([
      undefined,
    ]);
    const instrumented = instrument(shader);
    const compiled = await compile(instrumented);
    expect(compiled.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    return {
      shader,
      instrumented,
      gpu: compiled.shader,
      get cpu() {
        return new CpuRenderer(shader.program, shader.scene, moment, shader);
      },
    };
  };

  /** What both engines report at a pixel, which must be the same but for a NaN's bits. */
  const probe = async (text, request = {}, pixel = [4, 6]) => {
    const { shader, gpu, cpu } = await load(text, request);
    const report = await gpu.probe(MOMENT, pixel);
    gpu.destroy();
    const prints = report.prints.map(({ values, dropped }) => ({ values, dropped }));
    expect({ ...report, prints }).toEqual({
      ...cpu.probe(pixel),
      hazards: undefined,
      followsStop: undefined,
    });
    const printed = shader.prints.map(
      ({ expression, type }, index) => `${expression} = ${hitsText(type, report.prints[index])}`,
    );
    return { ...report, printed };
  };
  return { compile, load, probe };
}

/** The first `count` words of a storage buffer, as the moment's frame leaves it. */
export async function wordsOf(gpu, variable: string, count: number, moment = MOMENT) {
  const bytes = await gpu.readBuffer(moment, { variable, offset: 0, size: count * 4 });
  return [...new Uint32Array(bytes.buffer)];
}

export const valuesOf = ({ prints }) => prints.map(({ values }) => values.flat());

export const fragment = (body: string, before = ""): string =>
  `${before}\n@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {\n${body}\n}`;
