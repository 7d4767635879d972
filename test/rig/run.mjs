import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { findProgram } from "./machine.mjs";
import { root } from "./paths.mjs";

/** Runs a program to its end on this terminal, and throws unless it succeeds. */
export function run(program, args, options = {}) {
  // Windows runs a .cmd file only through a shell, which needs the quotes.
  const shell = program.endsWith(".cmd");
  const [command, ...rest] = [program, ...args].map((word) => (shell ? `"${word}"` : word));
  const { error, status, signal } = spawnSync(command, rest, {
    cwd: root,
    stdio: "inherit",
    shell,
    ...options,
  });
  if (error) throw error;
  if (status !== 0) {
    throw new Error(
      `\`${[basename(program), ...args].join(" ")}\` ended with ${signal ?? status}.`,
    );
  }
}

export function npm(args, options) {
  // By its full path, since a .cmd file that is quoted and found on PATH can mistake its folder.
  run(findProgram("npm") ?? "npm", args, options);
}

/** Runs a tool from node_modules, and never fetches one. */
export function tool(...args) {
  npm(["exec", "--no", "--", ...args]);
}

let isBuilt = false;

export function buildOnce() {
  if (!isBuilt) run(process.execPath, ["esbuild.mjs"]);
  isBuilt = true;
}
