import { joinPath } from "./paths";
import type { Reader } from "./reader";

/** A search ends here, so that a shader in a home folder does not have all of it read. */
const MOST_FOLDERS = 1000;
const NOT_SOURCE = /^(\..*|target|node_modules)\/$/;

/** Whether a name from a folder's listing is a folder that may hold the user's shaders. */
export function isSourceFolder(name: string): boolean {
  return name.endsWith("/") && !NOT_SOURCE.test(name);
}

/** The .wgsl files under a folder, those nearest to it first. */
export function shadersUnder(top: string, reader: Reader, depth = 8): string[] {
  const files: string[] = [];
  const queue = [{ folder: top, level: 0 }];
  for (const { folder, level } of queue) {
    for (const name of reader.list(folder)) {
      const goesOn = level < depth && queue.length < MOST_FOLDERS && isSourceFolder(name);
      if (name.endsWith(".wgsl")) files.push(joinPath(folder, name));
      else if (goesOn) queue.push({ folder: joinPath(folder, name), level: level + 1 });
    }
  }
  return files;
}
