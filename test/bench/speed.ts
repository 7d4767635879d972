import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Threads } from "../../src/cli/threads";
import { CpuRenderer } from "../../src/cpu/renderer";
import { GpuShader } from "../../src/gpu/shader";
import { instrument } from "../../src/instrument/instrument";
import { prepare } from "../../src/shader/prepare";
import { compiledBackend as backend } from "../../src/wasm/backend";
import { outputFolder, root } from "../rig/paths.mjs";
import { uninstrumented } from "../support/uninstrumented";
import { timePeer } from "./peer";
import { bestTime, bestTimes, casePath, caseRequest, ratio } from "./timing";

const FILES = ["tiles/fbm-threshold.wgsl", "speed/mandelbrot.wgsl", "speed/raymarch.wgsl"];
const MOMENT = { width: 512, height: 512, time: 0 };
const RUNS = 40;

/** The CPU engine against the GPU, which runs the user's own text with no loop guard, and against wgsl_reflect. */
export async function speedRows(device: GPUDevice): Promise<string[][]> {
  const rows = [
    [
      "at 512x512",
      "first frame",
      "frame",
      "GPU frame",
      "frame / GPU",
      "same, in CPU time",
      "wgsl_reflect",
      "it agrees on",
      "rate / its, one thread",
      "peak at 4096x4096",
    ],
  ];
  for (const file of FILES) rows.push([file, ...(await measure(device, file)), peakMemory(file)]);
  return rows;
}

async function measure(device: GPUDevice, file: string): Promise<string[]> {
  const request = caseRequest(file);
  const { shader } = prepare(request);
  const renderer = () =>
    new CpuRenderer(shader.program, shader.scene, MOMENT, undefined, { backend });
  const first = await bestTime(1, () => renderer().render());
  const alone = await bestTime(RUNS / 4, () => renderer().render());

  const threads = new Threads(request);
  threads.start();
  const own = await bestTimes(RUNS, () => threads.render(renderer(), Infinity));
  await threads.stop();

  const compiled = (await GpuShader.compile(device, uninstrumented(instrument(shader), MOMENT)))
    .shader;
  const gpu = await bestTimes(RUNS, () => compiled.drawFrame(MOMENT));
  compiled.destroy();

  const peer = await timePeer(request.text, shader, MOMENT, renderer().render().pixels);
  const rate = (MOMENT.width * MOMENT.height * 1000) / alone;
  return [
    ...[first, own.wall, gpu.wall].map((time) => `${time.toFixed(1)} ms`),
    ratio(own.wall, gpu.wall),
    ratio(own.cpu, gpu.cpu),
    `${Math.round(peer.rate)} pixels/s`,
    `${Math.round(peer.agreement * 100)}%`,
    ratio(rate, peer.rate),
  ];
}

/** The greatest resident size of the command line, threads and PNG included. */
function peakMemory(file: string): string {
  const output = join(outputFolder, "bench.png");
  const hook =
    "data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))";
  const args = ["render", casePath(file), "--size", "4096x4096", "-o", output];
  const lines = execFileSync(
    process.execPath,
    ["--import", hook, join(root, "dist", "cli.js"), ...args],
    { encoding: "utf8" },
  );
  rmSync(output);
  return `${Math.round(Number(lines.trim().split("\n").at(-1)) / 1024)} MB`;
}
