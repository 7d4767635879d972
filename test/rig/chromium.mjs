import { chromium } from "playwright-core";
import { ensureChromium } from "./install.mjs";
import { webgpuFlags } from "./machine.mjs";

/**
 * A headless browser. Without `webgpu` it has no adapter, even on a machine with a GPU. One that
 * `isUnwatched` paints its window far more cheaply, but leaves WebGPU canvases blank on it.
 */
export function launchChromium({ webgpu, isUnwatched = false }) {
  return chromium.launch({
    executablePath: ensureChromium(),
    args: [
      "--disable-background-networking",
      // Painting the workbench on a software GPU takes twice as long as painting it directly.
      "--disable-gpu-rasterization",
      ...(webgpu ? webgpuFlags : ["--disable-gpu"]),
      ...(isUnwatched ? ["--disable-gpu-compositing"] : []),
    ],
  });
}
