import type { Linking } from "../dialect";
import { folderOf, foldersAbove, joinPath } from "../paths";
import { importPathOf } from "./directives";

/** A quoted path starts from Bevy's asset folder, which is above the file or beside what is. */
export function findAsset(path: string, from: string, linking: Linking): string | undefined {
  // `embedded://my_crate/a.wgsl` is that crate's `src/a.wgsl`.
  const embedded = /^embedded:\/\/[^/]+\/(.*)/.exec(path)?.[1];
  const written = embedded ?? path.replace(/^\w+:\/\/|^\//, "");
  const above = [...new Set([from, linking.root.file].flatMap(foldersAbove))];
  const folders = [
    ...above.map((folder) => joinPath(folder, embedded ? "src" : "assets")),
    ...above,
    ...(linking.surroundings.libraries ?? []),
  ];
  return folders
    .map((folder) => joinPath(folder, written))
    .find((file) => linking.reader.read(file) !== undefined);
}

/** The file that a bare `#import name` pastes in, as Vello's does: one that is no module. */
export function findPasted(name: string, from: string, linking: Linking): string | undefined {
  const { reader, surroundings } = linking;
  const own = folderOf(from);
  const below = reader.list(own).filter((entry) => entry.endsWith("/"));
  const folders = [own, ...below.map((entry) => joinPath(own, entry))];
  return [...folders, ...(surroundings.libraries ?? [])]
    .map((folder) => joinPath(folder, `${name}.wgsl`))
    .find((file) => {
      const text = file === from ? undefined : reader.read(file);
      return text !== undefined && importPathOf(text) === undefined;
    });
}

/** A name that WESL can import a file by. Two files never share one. */
export function moduleNameOf(file: string): string {
  const escape = (sign: string): string => `_${sign.charCodeAt(0).toString(16)}_`;
  return `asset::file_${file.replace(/[^a-z\d]/gi, escape)}`;
}
