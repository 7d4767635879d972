import { Recent } from "../text/recent";

// Every host has this, but the core compiles against no host's declarations.
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

export interface LoadedFile {
  /** Changes whenever the bytes do. */
  readonly id: string;
  readonly bytes: Uint8Array;
}

/** What a host found at each path that a setting names. */
export type Files = Readonly<Record<string, LoadedFile | { readonly error: string }>>;

const FILES_REMEMBERED = 8;

export function textOf({ bytes }: LoadedFile): string {
  return new TextDecoder().decode(bytes);
}

/** A shader is prepared at every keystroke, and its files should not be decoded as often. */
export function onceForEachFile<T>(decode: (file: LoadedFile) => T): (file: LoadedFile) => T {
  const recent = new Recent<T>(FILES_REMEMBERED);
  return (file) => recent.get(file.id, () => decode(file));
}
