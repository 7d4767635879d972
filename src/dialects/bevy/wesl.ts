import type { Dialect } from "../dialect";
import { supplyHostDefs } from "./host-defs";

const SIGNS = /\bbevy_\w+::|(?<!::)\bconstants::MATERIAL_BIND_GROUP\b/;

/** Bevy's WESL needs no translating, but its host supplies conditions. */
export const BEVY_WESL: Dialect = {
  name: "Bevy",
  recognises: ({ code, file }) => SIGNS.test(code) || /\/bevy_\w+[^/]*\/src\/.*\.wesl$/.test(file),
  translate(_, linking) {
    supplyHostDefs(linking);
    return { edits: [] };
  },
};
