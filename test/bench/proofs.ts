import { CpuRenderer } from "../../src/cpu/renderer";
import { renderLeftovers } from "../support/leftovers";
import { Prover } from "../../src/proof/prover";
import { tilePicture } from "../../src/proof/tiling";
import type { Rectangle } from "../../src/scene/scene";
import { type Shader, prepare } from "../../src/shader/prepare";
import { compiledBackend } from "../../src/wasm/backend";
import { bestTimes, caseRequest, ratio } from "./timing";

const momentOf = (side: number) => ({ width: side, height: side, time: 0 });

/** The large proofs beside their targets. Times are of the processor, on one thread. */
export async function proofRows(): Promise<string[][]> {
  const [noise, speck] = ["fbm-threshold", "speck"].map(
    (name) => prepare(caseRequest(`tiles/${name}.wgsl`)).shader,
  );
  const before = process.memoryUsage.rss();
  const { peakBytes } = prove(noise, 4096);
  const large = await bestTimes(3, () => prove(noise, 4096));
  const small = await bestTimes(3, () => prove(noise, 1024));
  const options = { backend: compiledBackend };
  const render = await bestTimes(3, () =>
    new CpuRenderer(noise.program, noise.scene, momentOf(4096), undefined, options).render(),
  );
  const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;
  return [
    ["proofs at 4096x4096", "measured", "target"],
    ["fbm-threshold, unsettled pixels rendered", `${Math.round(large.cpu)} ms`, ""],
    ["  beside rendering it all", ratio(large.cpu, render.cpu), "under 1x"],
    ["  beside its proof at 1024x1024", ratio(large.cpu, small.cpu), "at most 8x"],
    [
      "  memory of the process",
      `${megabytes(peakBytes)}, from ${megabytes(before)}`,
      "under 512 MB",
    ],
    ["speck", `${prove(speck, 4096).runs} runs`, "under 200"],
  ];
}

function prove(shader: Shader, side: number): { runs: number; peakBytes: number } {
  const prover = new Prover(shader, momentOf(side));
  const unsettled: Rectangle[] = [];
  let peakBytes = 0;
  for (const { leftovers = [] } of tilePicture(prover, momentOf(side), 2)) {
    unsettled.push(...leftovers);
    if (prover.runs % 4096 === 0) peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
  }
  Array.from(renderLeftovers(prover.drawing, unsettled));
  return { runs: prover.runs, peakBytes: Math.max(peakBytes, process.memoryUsage.rss()) };
}
