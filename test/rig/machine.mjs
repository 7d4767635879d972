import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const { env, platform } = process;

export const isCi = !["", "0", "false"].includes(env.CI ?? "");

export const isRoot = process.getuid?.() === 0;

export const hasDisplay =
  platform === "linux" ? Boolean(env.DISPLAY || env.WAYLAND_DISPLAY) : !env.SSH_CONNECTION;

/** Mesa's Vulkan drivers complain on every start of Dawn when this variable is not set. */
export const dawnEnvironment = { XDG_RUNTIME_DIR: env.XDG_RUNTIME_DIR ?? tmpdir() };

/** On Linux the first flag alone gives a device that is lost at the first frame. */
export const webgpuFlags = [
  "--enable-unsafe-webgpu",
  ...(platform === "linux"
    ? [
        "--enable-features=Vulkan",
        "--use-vulkan=swiftshader",
        "--use-webgpu-adapter=swiftshader",
        "--use-angle=swiftshader",
      ]
    : []),
];

/** The full path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  const suffixes = platform === "win32" ? [".exe", ".cmd"] : [""];
  return names
    .flatMap((name) => suffixes.map((suffix) => name + suffix))
    .flatMap((file) => folders.map((folder) => join(folder, file)))
    .find((path) => existsSync(path));
}
