import type { Source } from "../dialects/source";
import type { FunctionDeclaration, Program } from "../language/program";
import type { Edit } from "../text/edits";
import type { Span } from "../text/span";
import { lineBreaksOf, startOf } from "./patch";

const ENTRY_ATTRIBUTES = [
  "vertex",
  "fragment",
  "compute",
  "workgroup_size",
  "subgroup_size",
  "location",
  "builtin",
  "interpolate",
  "invariant",
  "blend_src",
];

const UNIFORMITY_FILTER = /(\bdiagnostic\s*\(\s*)\w+(?=\s*,\s*(derivative|subgroup)_uniformity\b)/g;

/**
 * Leaves only the functions that one stage uses, with its entry point as a plain function. Any
 * other could call an instrumented one from where a write to a buffer, or a guard, is not allowed.
 */
export function isolate(
  { functions }: Program,
  { text }: Source,
  entry: FunctionDeclaration,
  used: readonly FunctionDeclaration[],
): Edit[] {
  // Line breaks stay, so that a line has the same number in both texts.
  const cut = ({ start, end }: Span, note = ""): Edit => ({
    start,
    end,
    text: note + lineBreaksOf(text.slice(start, end)),
  });
  const unused = functions
    .filter((declared) => !used.includes(declared))
    .map((own) =>
      cut({ ...own.span, start: startOf(own) }, `/* This stage does not use ${own.name}. */`),
    );
  const io = entry.attributes.filter(({ name }) => ENTRY_ATTRIBUTES.includes(name));
  return [...unused, ...io.map(({ span }) => cut(span))];
}

/**
 * A guard reads a private variable, which makes a loop look non-uniform though every pixel counts
 * alike. The user's own text is still checked for uniformity, as it is compiled by itself.
 */
export function relaxUniformity({ extensions }: Program, { code }: Source): Edit[] {
  const rules = [
    "derivative_uniformity",
    ...(extensions.includes("subgroups") ? ["subgroup_uniformity"] : []),
  ];
  const directives = rules.map((rule) => `diagnostic(off, ${rule}); `).join("");
  const filters = code.includes("_uniformity") ? [...code.matchAll(UNIFORMITY_FILTER)] : [];
  const severities = filters.map(({ 1: opening = "", 0: both, index }) => ({
    start: index + opening.length,
    end: index + both.length,
    text: "off",
  }));
  return [{ start: 0, end: 0, text: directives }, ...severities];
}
