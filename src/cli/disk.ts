import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { globSync } from "tinyglobby";
import { isInside } from "../dialects/paths";
import type { Reader, Surroundings } from "../dialects/reader";
import { messageOf } from "../text/diagnostic";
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

/** Windows' shells leave `*` to the program. A pattern that matches nothing is left as it is. */
export function expanded(path: string): string[] {
  if (!path.includes("*") || existsSync(path)) return [path];
  const matches = globSync(path.replaceAll(sep, "/"), { absolute: isAbsolute(path) });
  return matches.length > 0 ? matches.sort() : [path];
}

export function absolute(path: string): string {
  return resolve(path).replaceAll(sep, "/");
}

/** Two paths may lead to one file by a link, or where the case of a name does not count. */
export function isSameFile(...paths: [string, string]): boolean {
  const [a, b] = paths.map((path) => unlessUnreadable(() => statSync(path, { bigint: true })));
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

/** Why a file could not be read or written, without Node's code and call. */
export function reasonOf(error: unknown): string {
  const { code, errno = 0 } = error as NodeJS.ErrnoException;
  if (code === "EISDIR") return "it is a folder";
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
