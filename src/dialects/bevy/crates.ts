import type { Linking } from "../dialect";
import { foldersAbove, joinPath, nameOf } from "../paths";
import type { Reader } from "../reader";

/** A crate as Cargo.lock pins it. */
export interface Locked {
  readonly name: string;
  readonly version: string;
  /** The commit, if it comes from git. */
  readonly commit?: string;
}

/** The folder of a crate's source: in the workspace, in a configured folder, or where Cargo keeps it. */
export function findCrate(name: string, linking: Linking): string | undefined {
  const { root, reader, surroundings } = linking;
  const { workspace = [], libraries = [] } = surroundings;
  const own = [...foldersAbove(root.file), ...workspace, ...libraries].flatMap((folder) => {
    if (nameOf(folder) === name) return folder;
    return [name, `crates/${name}`].flatMap((path) =>
      reader.list(folder).includes(`${path.split("/")[0] ?? ""}/`) ? joinPath(folder, path) : [],
    );
  });
  const isCrate = (folder: string): boolean => reader.list(folder).includes("src/");
  return own.find(isCrate) ?? fetchedCopies(name, linking).find(isCrate);
}

/** By the nearest Cargo.lock. Of two versions, the one that it lists last, which is the later. */
export function lockedCrate(name: string, { root, reader }: Linking): Locked | undefined {
  const folder = foldersAbove(root.file).find((own) => reader.list(own).includes("Cargo.lock"));
  const lock = folder === undefined ? "" : (reader.read(joinPath(folder, "Cargo.lock")) ?? "");
  const spelled = name.replaceAll("_", "[-_]");
  const entry = new RegExp(
    `^name = "(${spelled})"\\s+version = "([\\w.+-]+)"(?:\\s+source = "git\\+.*#(\\w+)")?`,
    "gm",
  );
  const [, written, version, commit] = [...lock.matchAll(entry)].at(-1) ?? [];
  return written && version ? { name: written, version, commit } : undefined;
}

function fetchedCopies(name: string, linking: Linking): string[] {
  const { reader, surroundings } = linking;
  const { cargoHome, isConfined, libraries = [] } = surroundings;
  const locked = lockedCrate(name, linking);
  if (!locked) return [];
  const versioned = `${locked.name}-${locked.version}`;
  const vendored = libraries.map((folder) => joinPath(folder, versioned));
  if (cargoHome === undefined || isConfined) return vendored;
  const { commit } = locked;
  const fetched = commit
    ? foldersIn(joinPath(cargoHome, "git/checkouts"), reader).flatMap((repository) => {
        const checkout = joinPath(repository, commit.slice(0, 7));
        return [joinPath(checkout, `crates/${locked.name}`), checkout];
      })
    : foldersIn(joinPath(cargoHome, "registry/src"), reader).map((registry) =>
        joinPath(registry, versioned),
      );
  return [...vendored, ...fetched];
}

function foldersIn(folder: string, reader: Reader): string[] {
  return reader.list(folder).flatMap((name) => (name.endsWith("/") ? joinPath(folder, name) : []));
}
