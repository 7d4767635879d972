import type { Dialect, GivenFile, Linking } from "../dialect";
import { declares } from "../words";
import { withDefinesAt } from "./defines";
import { implicitText } from "./implicit";
import { readMetadata } from "./metadata";
import { preprocess } from "./preprocess";
import { scheduleSettings } from "./schedule";
import { type Toy, newToy } from "./toy";

const OWN_DIRECTIVE =
  /^[ \t]*#(?:storage|workgroup_count|dispatch_count|dispatch_once|assert|data)\b/m;
const USES_SCREEN = /\btexture(?:Store|Dimensions)\s*\(\s*screen\b/;
const USES_ALIAS = /(?:(?<!:):|->)\s*((?:float|u?int)[234])(?!\p{XID_Continue})/gu;
/** The site binds everything itself, and runs only compute stages. */
const OF_ANOTHER_HOST = /\bimport\s|@\s*(?:vertex|fragment|binding)\b/;

/** What the files of one shader have said so far. */
const toys = new WeakMap<Linking, Toy>();

export const COMPUTE_TOYS: Dialect = {
  name: "compute.toys",
  recognises: isToy,
  translate(file, linking) {
    const known = toys.get(linking);
    const toy = known ?? newToy(linking);
    toys.set(linking, toy);
    const edits = preprocess(file, toy, linking);
    if (known) return { edits };
    const settings = scheduleSettings(toy, linking).map((setting) => `// @set ${setting}`);
    const implicit = implicitText(toy, readMetadata(file, linking), linking);
    return { edits, generated: [implicit, ...settings].join("\n") };
  },
  respell(expression, file, offset, linking) {
    const toy = toys.get(linking);
    return toy ? withDefinesAt(toy, expression, file, offset) : expression;
  },
};

/** A shader with none of the site's directives is known by the names that it never declares. */
function isToy({ file, text, code }: GivenFile, { root, surroundings }: Linking): boolean {
  if (file !== root.file) return false;
  if (OWN_DIRECTIVE.test(code)) return true;
  const aliases = new Set([...code.matchAll(USES_ALIAS)].map(([, name = ""]) => name));
  if (!USES_SCREEN.test(code) && aliases.size === 0) return false;
  const hasPrelude = /@include\b/.test(text) || (surroundings.includes ?? []).length > 0;
  if (hasPrelude || OF_ANOTHER_HOST.test(code)) return false;
  const lacksScreen = USES_SCREEN.test(code) && !/\bscreen\s*:\s*texture/.test(code);
  return lacksScreen || [...aliases].some((name) => !declares(code, name));
}
