import type { Dialect, ModuleFinder } from "./dialect";
import { NPM_FINDER } from "./wesl/npm";
import { CONSTANTS_FINDER, LIBRARY_FINDER } from "./wesl/own-package";

/** A file that no row recognises is WGSL or WESL as it stands. */
export const DIALECTS: readonly Dialect[] = [];

/** They are asked for a module that the importer's own package lacks. */
export const FINDERS: readonly ModuleFinder[] = [CONSTANTS_FINDER, LIBRARY_FINDER, NPM_FINDER];
