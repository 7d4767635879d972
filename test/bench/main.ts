// `npm run bench`. Times mean little across machines, so each is also given as a ratio in this run.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { aligned } from "../../src/cli/outcome";
import { CpuRenderer } from "../../src/cpu/renderer";
import { requestDevice } from "../../src/gpu/device";
import { GpuShader } from "../../src/gpu/shader";
import { instrument } from "../../src/instrument/instrument";
import { Prover } from "../../src/proof/prover";
import { tilePicture } from "../../src/proof/tiling";
import { prepare } from "../../src/shader/prepare";
import { root } from "../rig/paths.mjs";
import { everyPrint } from "../support/every-print";
import { uninstrumented } from "../support/uninstrumented";

const FILES = [
  "tiles/ring.wgsl",
  "tiles/fbm-threshold.wgsl",
  "speed/mandelbrot.wgsl",
  "speed/raymarch.wgsl",
];
const MOMENT = { width: 256, height: 256, time: 0 };

const adapter = await requestDawnAdapter();
const device = await requestDevice(adapter);
console.log(
  `${MOMENT.width}x${MOMENT.height} on ${adapter.info.description || adapter.info.device}`,
);
const rows = [
  ["shader", "own frame", "guarded", "all printed", "hover", "CPU frame", "proof / CPU frame"],
];
for (const file of FILES) rows.push([file, ...(await measure(file))]);
console.log(aligned(rows).join("\n"));
device.destroy();

async function measure(file: string): Promise<string[]> {
  const text = readFileSync(join(root, "test", "cases", file), "utf8");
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
  const cpu = await bestTime(2, () => new CpuRenderer(program, shader.scene, MOMENT).render());
  const proof = await bestTime(2, () => [...tilePicture(new Prover(shader, MOMENT), MOMENT, 2)]);
  const others = [
    await onGpu(guarded),
    await onGpu(printed),
    await onGpu(printed, (compiled) => compiled.probe(MOMENT, [128, 128])),
    cpu,
  ];
  const ratio = (time, base) => `${Number((time / base).toPrecision(2))}x`;
  return [`${own.toFixed(1)} ms`, ...others.map((time) => ratio(time, own)), ratio(proof, cpu)];
}

/** The fastest run leaves out compiling, and whatever else the machine was doing. */
async function bestTime(runs: number, work: () => unknown): Promise<number> {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}
