/**
 * All that the core knows of a file system. Paths are those of paths.ts. An answer may be missing
 * only because the host has not fetched it yet, and the host then links again. So ask for all that
 * might be needed in one go, and remember nothing from one link to the next.
 */
export interface Reader {
  /** Undefined if there is no such file, or it may not be read. */
  read(path: string): string | undefined;
  /** The names in a folder, sorted. A folder's ends in `/`. Empty if there is no such folder. */
  list(folder: string): readonly string[];
}

/** What a host found, by path. Null stands for no such file. Plain data. */
export interface Disk {
  readonly texts: Readonly<Record<string, string | null>>;
  readonly folders: Readonly<Record<string, readonly string[]>>;
}

/** Where a shader is kept, and what its folder's settings or the flags say. Plain data. */
export interface Surroundings {
  /** What a relative `file` starts from. The other files are then named from there too. */
  readonly workingFolder?: string;
  /** The folders of the workspace. */
  readonly workspace?: readonly string[];
  /** Other folders to look in, for modules and included files. */
  readonly libraries?: readonly string[];
  /** Cargo's own folder, which holds its registry. */
  readonly cargoHome?: string;
  /** Files that act as if the shader had an `@include` of each. */
  readonly includes?: readonly string[];
  /** Values that act as `@define`s, which the shader's own outrank. */
  readonly defines?: Readonly<Record<string, string>>;
  /** The picture's size, for a dialect that writes it into the text. */
  readonly size?: { readonly width: number; readonly height: number };
  /** Set if nothing outside the workspace is read. */
  readonly isConfined?: boolean;
}

export function readerOf(disk: Disk | undefined): Reader {
  return {
    read: (path) =>
      (disk && Object.hasOwn(disk.texts, path) ? disk.texts[path] : null) ?? undefined,
    list: (path) => (disk && Object.hasOwn(disk.folders, path) ? disk.folders[path] : []) ?? [],
  };
}
