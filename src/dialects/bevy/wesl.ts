import type { Dialect } from "../dialect";
import { supplyHostDefs } from "./host-defs";
import { leniency } from "./leniency";

const SIGNS = /(?<!::)\bbevy_\w+::|(?<!::)\bconstants::MATERIAL_BIND_GROUP\b/;

/** Bevy's WESL is linked like any other, but its host supplies conditions and compiles with naga. */
export const BEVY_WESL: Dialect = {
  name: "Bevy",
  recognises: ({ code, file }) => SIGNS.test(code) || /\/bevy_\w+[^/]*\/src\/.*\.wesl$/.test(file),
  translate(file, linking) {
    supplyHostDefs(linking);
    // Asking for a value is what lists it in the panel.
    for (const [, name = ""] of file.code.matchAll(/\bconstants::(\w+)/g)) linking.value(name);
    return { edits: leniency(file, linking) };
  },
};
