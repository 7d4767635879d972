import { ownText } from "../dialects/source";
import { toPrintable } from "../digits/font";
import { DIVIDER } from "../instrument/patch";
import { type Taps, tapPrints } from "../instrument/taps";
import type { Shader } from "../shader/prepare";
import { blankComments } from "../text/comments";
import { type Edit, applyEdits } from "../text/edits";
import type { Chosen } from "./choose";
import type { ExportNames } from "./names";
import TAPS_WGSL from "./taps.wgsl";
import { demote } from "./wrapper";

const OWN_START = "// ---- Your shader. Its entry point is now lens_shade. ----";

const DIRECTIVE = /(?<!@\s*)\b(?:enable|requires|diagnostic)\b[^;]*; ?/g;

export interface Parts {
  /** The lines of the comment at the top. */
  readonly heading: readonly string[];
  /** What the user may edit. */
  readonly constants: readonly string[];
  readonly edits: readonly Edit[];
  readonly routines: readonly string[];
}

export function tapChosen({ source }: Shader, { entry, prints }: Chosen, names: ExportNames): Taps {
  const logs = prints.map(({ type }, start) => ({ start, capacity: 1, type }));
  return tapPrints(source, entry, prints, logs, names);
}

/** The user's text with its taps, between our constants and our routines. */
export function assemble(
  { source }: Shader,
  { entry }: Chosen,
  names: ExportNames,
  taps: Taps,
  { heading, constants, edits, routines }: Parts,
): string {
  const own = ownText(source);
  const code = source.code.slice(0, own.length);
  const isStatement = ({ text }: Edit): boolean => /[;}] ?$/.test(text);
  const tapped = applyEdits(own, [
    ...demote(entry, code),
    ...names.edits(code),
    // Where these start together, an edit of ours follows a printing statement and holds a wrap.
    ...taps.edits.filter(isStatement),
    ...edits,
    ...taps.edits.filter((edit) => !isStatement(edit)),
  ]).text;
  // Directives must come before every declaration, and so before our constants.
  const directives = [...blankComments(tapped).matchAll(DIRECTIVE)];
  const cuts = directives.map(({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
    text: "",
  }));
  const sections = [
    [...new Set(directives.map(([text]) => text.trim()))].join("\n"),
    constants.join("\n"),
    OWN_START,
    applyEdits(tapped, cuts).text.trim(),
    DIVIDER,
    ...routines,
    ...taps.declarations.map(({ text }) => text),
    TAPS_WGSL,
  ];
  const comment = heading.map((line) => `// ${toPrintable(line)}`.trimEnd()).join("\n");
  const body = sections.filter(Boolean).map((section) => section.trim());
  return `${[comment, ...body].map((section) => names.finish(section)).join("\n\n")}\n`;
}
