import { SourceError } from "../../text/diagnostic";
import type { Edit } from "../../text/edits";
import { LIMITS, requireWithin } from "../../text/limits";
import type { Span } from "../../text/span";
import type { Linking } from "../dialect";
import { folderOf, joinPath } from "../paths";
import { NAME } from "../words";
import { defineEdits, withDefines } from "./defines";
import type { PassRule, Toy } from "./toy";

interface Directive {
  /** From the `#` to the last of its code. */
  readonly span: Span;
  /** What follows its name, as written, and where that starts. */
  readonly rest: string;
  readonly restStart: number;
  /** The error that says how it is written. */
  readonly malformed: SourceError;
}

/** With no edits, the directive is taken out. */
type Action = (directive: Directive, toy: Toy, linking: Linking) => Edit[] | undefined;

const NAME_AND_REST = new RegExp(`^(${NAME})(?:\\s+(.*))?$`, "u");
const MAX_WORD = 0xffffffff;

/** Each with how it is written. */
const DIRECTIVES = new Map<string, readonly [form: string, action: Action]>([
  ["define", ["NAME VALUE", define]],
  ["include", ['"path"` or `#include <name>', include]],
  ["storage", ["NAME TYPE", storage]],
  ["workgroup_count", ["ENTRY X Y Z", passRule("workgroups", 3)]],
  ["dispatch_count", ["ENTRY COUNT", passRule("repeats", 1)]],
  ["dispatch_once", ["ENTRY", passRule("once", 0)]],
  ["assert", ["CONDITION", assertion]],
  ["data", ["NAME u32 1, 2, 3", data]],
]);

/** Throws a SourceError if the line is no sound directive. */
export function applyDirective(
  line: { code: string; span: Span },
  toy: Toy,
  linking: Linking,
): Edit[] {
  const [, indent = "", name = "", gap = "", rest = ""] =
    /^(\s*)#(\w*)(\s*)(.*)$/.exec(line.code.trimEnd()) ?? [];
  const start = line.span.start + indent.length;
  const restStart = start + 1 + name.length + gap.length;
  const span = { ...line.span, start, end: restStart + rest.length };
  const [form, action] = DIRECTIVES.get(name) ?? [];
  if (!action) {
    const known = [...DIRECTIVES.keys()].map((own) => `#${own}`).join(", ");
    throw new SourceError(`compute.toys has no directive \`#${name}\`. It has ${known}.`, span);
  }
  const malformed = new SourceError(`Write this as \`#${name} ${form ?? ""}\`.`, span);
  return (
    action({ span, rest, restStart, malformed }, toy, linking) ?? [
      { start, end: span.end, text: "" },
    ]
  );
}

function define({ rest, span, malformed }: Directive, toy: Toy): undefined {
  const [, name, value = ""] = NAME_AND_REST.exec(rest) ?? [];
  if (/^\w+\(/.test(rest))
    throw new SourceError(
      "A `#define` on compute.toys takes no parameters. Write a function.",
      span,
    );
  if (!name) throw malformed;
  if (toy.defines.has(name)) throw new SourceError(`\`${name}\` is defined already.`, span);
  toy.defines.set(name, withDefines(toy, value));
}

function include({ rest, span, malformed }: Directive, toy: Toy, linking: Linking): undefined {
  const [, quoted, standard] = /^(?:"(.+)"|<(.+)>)$/.exec(withDefines(toy, rest)) ?? [];
  if (!quoted && !standard) throw malformed;
  const name = `${quoted ?? `std/${standard ?? ""}`}.wgsl`;
  const { reader, root, surroundings } = linking;
  const paths = [...(surroundings.libraries ?? []), folderOf(root.file)].map((folder) =>
    joinPath(folder, name),
  );
  // All are asked for at once, as a reader wants.
  const [path] = paths.filter((own) => reader.read(own) !== undefined);
  if (path === undefined) {
    const advice =
      "Get a copy of github.com/compute-toys/include, and add it to the library folders: `wgslLens.libraries`, or `--library`.";
    throw new SourceError(`There is no \`${name}\` to include. ${advice}`, span);
  }
  toy.hasStrings ||= standard === "string";
  linking.include(path, span);
}

/** The name and the type stay the user's own text, so that errors in them have their columns. */
function storage({ rest, restStart, span, malformed }: Directive, toy: Toy): Edit[] {
  const [, name, type] = NAME_AND_REST.exec(rest) ?? [];
  if (!name || !type) throw malformed;
  toy.lines.code.push(`var ${withDefines(toy, rest)};`);
  const declaration = `@group(1) @binding(${toy.storageCount++}) var<storage, read_write> `;
  const nameEnd = restStart + name.length;
  return [
    { start: span.start, end: restStart, text: declaration },
    { start: nameEnd, end: nameEnd, text: ":" },
    ...defineEdits(toy, rest, restStart),
    { start: span.end, end: span.end, text: ";", owner: span },
  ];
}

function passRule(setting: PassRule["setting"], count: number): Action {
  return ({ rest, span, malformed }, toy) => {
    const [entry, ...words] = withDefines(toy, rest).split(/\s+/);
    if (!entry || words.length !== count) throw malformed;
    const counts = words.map((word) => wholeNumber(word, span));
    if (setting !== "once") requireWithin(LIMITS[setting], Math.max(...counts), "This", span);
    toy.rules.push({ entry, span, setting, counts });
    return undefined;
  };
}

function assertion({ rest, restStart, span, malformed }: Directive, toy: Toy): Edit[] {
  if (!rest) throw malformed;
  toy.lines.code.push(withDefines(toy, rest));
  return [
    { start: span.start, end: restStart, text: "// @assert " },
    ...defineEdits(toy, rest, restStart),
  ];
}

function data({ rest, span, malformed }: Directive, toy: Toy): undefined {
  const [, name, typed = ""] = NAME_AND_REST.exec(withDefines(toy, rest)) ?? [];
  const list = /^u32\s+(.+)$/.exec(typed)?.[1];
  if (!name || !list) throw malformed;
  const words = list.split(",").map((word) => wholeNumber(word.trim(), span));
  toy.data.set(name, [...(toy.data.get(name) ?? []), ...words]);
}

function wholeNumber(word: string, span: Span): number {
  const value = Number(/^(\d+|0x[\da-f]+)u?$/i.exec(word)?.[1]);
  if (value <= MAX_WORD) return value;
  throw new SourceError(
    `\`${word}\` must be a whole number from 0 to ${MAX_WORD}, with no arithmetic.`,
    span,
  );
}
