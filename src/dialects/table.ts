import { BEVY_STAND_INS, CRATE_MODULES } from "./bevy/finders";
import { BEVY_WESL } from "./bevy/wesl";
import type { Dialect, ModuleFinder } from "./dialect";
import { NAGA_OIL } from "./naga-oil/dialect";
import { COMPUTE_TOYS } from "./toys/dialect";
import { NPM_FINDER } from "./wesl/npm";
import { CONSTANTS_FINDER, LIBRARY_FINDER } from "./wesl/own-package";

/** A file that no row recognises is WGSL or WESL as it stands. */
export const DIALECTS: readonly Dialect[] = [COMPUTE_TOYS, NAGA_OIL, BEVY_WESL];

/** They are asked for a module that the importer's own package lacks. */
export const FINDERS: readonly ModuleFinder[] = [
  CONSTANTS_FINDER,
  LIBRARY_FINDER,
  NPM_FINDER,
  CRATE_MODULES,
  BEVY_STAND_INS,
];
