import type { Dialect, ModuleFinder } from "./dialect";

/** A file that no row recognises is WGSL or WESL as it stands. */
export const DIALECTS: readonly Dialect[] = [];

export const FINDERS: readonly ModuleFinder[] = [];
