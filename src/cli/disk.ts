import { readFileSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";
import { isInside } from "../dialects/paths";
import type { Reader, Surroundings } from "../dialects/reader";
import type { CommonOptions } from "./options";

export const DISK_READER: Reader = {
  read: (path) =>
    unlessUnreadable(() =>
      statSync(path).isFile() ? new TextDecoder().decode(readFileSync(path)) : undefined,
    ),
  list: (folder) =>
    unlessUnreadable(() =>
      readdirSync(folder, { withFileTypes: true })
        .map((entry) => entry.name + (entry.isDirectory() ? "/" : ""))
        .sort(),
    ) ?? [],
};

/** The working directory is the workspace, if the shader is in it. */
export function surroundingsOf(
  file: string,
  { include = [], library = [], size }: CommonOptions,
): Surroundings {
  const workingFolder = absolute(".");
  return {
    workingFolder,
    size,
    workspace: isInside(workingFolder, absolute(file)) ? [workingFolder] : [],
    libraries: library.map(absolute),
    includes: include.map(absolute),
    cargoHome: absolute(process.env.CARGO_HOME ?? join(homedir(), ".cargo")),
  };
}

export function absolute(path: string): string {
  return resolve(path).replaceAll(sep, "/");
}

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
