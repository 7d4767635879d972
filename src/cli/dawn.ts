import { existsSync } from "node:fs";

/** Where Linux packages of Chromium and VS Code keep SwiftShader, a Vulkan driver with no GPU. */
const SOFTWARE_DRIVERS = ["/usr/lib/chromium", "/opt/google/chrome", "/usr/share/code"].map(
  (folder) => `${folder}/vk_swiftshader_icd.json`,
);

/** Dawn crashes if an instance is collected while its device lives. */
const instances: GPU[] = [];

/** An adapter from Dawn: the machine's GPU, or else SwiftShader where that is installed. */
export async function requestDawnAdapter(): Promise<GPUAdapter> {
  const dawn = await import("webgpu").catch((cause: unknown) => {
    throw new Error("The GPU engine needs Dawn. Install it with `npm install webgpu`.", { cause });
  });
  Object.assign(globalThis, dawn.globals);
  const request = (): Promise<GPUAdapter | null> => {
    const instance = dawn.create([]);
    instances.push(instance);
    return instance.requestAdapter();
  };

  let adapter = await request();
  const softwareDriver = SOFTWARE_DRIVERS.find((path) => existsSync(path));
  if (!adapter && softwareDriver && !process.env.VK_ICD_FILENAMES) {
    process.env.VK_ICD_FILENAMES = softwareDriver;
    adapter = await request();
  }
  if (!adapter) throw new Error("Dawn found no WebGPU adapter. Use `--engine cpu`.");
  return adapter;
}
