import type { Dialect, ModuleFinder } from "../dialect";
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

/** Bevy makes a module of the shader defs that are numbers. */
export const BEVY_CONSTANTS: ModuleFinder = {
  find(path, { defines }) {
    if (path.join() !== "constants") return undefined;
    const numbers = [...defines].filter(([, value]) => /^-?\d+[ui]?$/.test(value));
    return {
      file: "bevy/constants.wesl",
      text: numbers.map(([name, value]) => `const ${name} = ${value};\n`).join(""),
      advice: "It is a shader def that the host would supply. Add `// @define NAME = VALUE`.",
    };
  },
};
