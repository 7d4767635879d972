import { GpuShader } from "../../src/gpu/shader";
import { instrument } from "../../src/instrument/instrument";
import { prepare } from "../../src/shader/prepare";
import { everyPrint } from "../support/every-print";
import { uninstrumented } from "../support/uninstrumented";
import { bestTime, caseRequest, ratio } from "./timing";

const FILES = [
  "tiles/ring.wgsl",
  "tiles/fbm-threshold.wgsl",
  "speed/mandelbrot.wgsl",
  "speed/raymarch.wgsl",
];
const MOMENT = { width: 256, height: 256, time: 0 };

/** What guards, prints and a hover cost. */
export async function costRows(device: GPUDevice): Promise<string[][]> {
  const rows = [["at 256x256", "own frame", "guarded", "all printed", "hover"]];
  for (const file of FILES) rows.push([file, ...(await measure(device, file))]);
  return rows;
}

async function measure(device: GPUDevice, file: string): Promise<string[]> {
  const { text } = caseRequest(file);
  const { shader, program, source } = prepare({ file, text });
  const guarded = instrument(shader);
  const printed = instrument(
    prepare({ file, text, extraPrints: everyPrint(program, source) }).shader,
  );
  const onGpu = async (instrumented, work = (compiled) => compiled.drawFrame(MOMENT)) => {
    const compiled = (await GpuShader.compile(device, instrumented)).shader;
    return bestTime(25, () => work(compiled)).finally(() => compiled.destroy());
  };

  const own = await onGpu(uninstrumented(guarded, MOMENT));
  const others = [
    await onGpu(guarded),
    await onGpu(printed),
    await onGpu(printed, (compiled) => compiled.probe(MOMENT, [128, 128])),
  ];
  return [`${own.toFixed(1)} ms`, ...others.map((time) => ratio(time, own))];
}
