import { existsSync } from "node:fs";
import { messageOf } from "../text/diagnostic";

const INSTALL =
  "The GPU engine needs Dawn. Install it beside wgsl-lens with `npm install webgpu`, adding `-g` if wgsl-lens is global.";

/** Where Linux packages of Chromium and VS Code keep SwiftShader, a Vulkan driver with no GPU. */
const SOFTWARE_DRIVERS = ["/usr/lib/chromium", "/opt/google/chrome", "/usr/share/code"].map(
  (folder) => `${folder}/vk_swiftshader_icd.json`,
);

/** Dawn crashes if an instance is collected while its device lives. */
const instances: GPU[] = [];

/** An adapter from Dawn: the machine's GPU, or else SwiftShader where that is installed. */
export async function requestDawnAdapter(): Promise<GPUAdapter> {
  const dawn = await import("webgpu").catch((cause: unknown) => {
    const isAbsent = (cause as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND";
    throw new Error(isAbsent ? INSTALL : `Dawn could not be loaded: ${messageOf(cause)}`, {
      cause,
    });
  });
  Object.assign(globalThis, dawn.globals);
  // Added to the machine's own drivers, of which Dawn prefers any with real hardware.
  const softwareDriver = SOFTWARE_DRIVERS.find((path) => existsSync(path));
  if (softwareDriver) process.env.VK_ADD_DRIVER_FILES ??= softwareDriver;
  const instance = dawn.create([]);
  instances.push(instance);
  const adapter = await instance.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("Dawn found no WebGPU adapter. Use `--engine cpu`.");
  return adapter;
}
