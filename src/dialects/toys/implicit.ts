import { blankComments } from "../../text/comments";
import type { Linking } from "../dialect";
import { WORD } from "../words";
import ALIASES_WGSL from "./aliases.wgsl";
import FILTERED_16_WGSL from "./filtered-16.wgsl";
import FILTERED_32_WGSL from "./filtered-32.wgsl";
import IMPLICIT_WGSL from "./implicit.wgsl";
import type { Metadata } from "./metadata";
import type { Toy } from "./toy";

const DECLARED = /\b(?:alias|struct|fn|const|override|var(?:\s*<[^>]*>)?)\s+(\p{XID_Continue}+)/gu;
const CUSTOM = /(?<![.\p{XID_Continue}])custom\s*\.\s*([\p{XID_Start}_]\p{XID_Continue}*)/gu;

/** So that a print which is not in the file can name them. */
const ALWAYS = ["time", "mouse", "screen"];

/** The site's declarations that the shader uses and does not make itself, with their values. */
export function implicitText(toy: Toy, metadata: Metadata, linking: Linking): string {
  const [code, text] = [toy.lines.code.join("\n"), toy.lines.text.join("\n")];
  const [format, filtered] = metadata.isFloat32
    ? ["rgba32float", FILTERED_32_WGSL]
    : ["rgba16float", FILTERED_16_WGSL];
  const paragraphs = [
    ...ALIASES_WGSL.split(/\r?\n/),
    ...IMPLICIT_WGSL.replace("PASS_FORMAT", format).split(/(?:\r?\n){2}/),
    filtered,
    customText(code, text, metadata),
    dataText(toy),
  ].map((own) => ({ text: own, names: namesIn(DECLARED, blankComments(own)) }));

  const taken = new Set(namesIn(DECLARED, atModuleScope(code)));
  const wanted = new Set([...ALWAYS, ...(`${code} ${text}`.match(WORD) ?? [])]);
  const kept = new Set<(typeof paragraphs)[number]>();
  // The set grows as helpers turn out to use other paragraphs.
  for (const name of wanted) {
    const paragraph = paragraphs.find(({ names }) => names.includes(name));
    if (!paragraph || paragraph.names.some((own) => taken.has(own))) continue;
    kept.add(paragraph);
    for (const word of paragraph.text.match(WORD) ?? []) wanted.add(word);
  }
  for (const [index, image] of metadata.images.entries()) {
    if (image && code.includes(`channel${index}`))
      linking.note(
        `On compute.toys, channel${index} is ${image}. It is not fetched: set \`channel${index}\` to a copy.`,
      );
  }
  return paragraphs.flatMap((own) => (kept.has(own) ? own.text : [])).join("\n");
}

/** A slider that only a comment names is there for a print, if the site has it. */
function customText(code: string, text: string, { custom }: Metadata): string {
  const mentioned = namesIn(CUSTOM, text).filter((name) => custom.has(name));
  const names = [...new Set([...namesIn(CUSTOM, code), ...mentioned])];
  if (names.length === 0) return "";
  return [
    ...[...custom].flatMap(([name, value]) =>
      names.includes(name) ? `// @set custom.${name} = ${value.toExponential()}` : [],
    ),
    `struct Custom { ${names.map((name) => `${name}: f32`).join(", ")} }`,
    "@group(0) @binding(5) var<uniform> custom: Custom;",
  ].join("\n");
}

function dataText({ data }: Toy): string {
  if (data.size === 0) return "";
  const members = [...data].map(([name, words]) => `${name}: array<u32, ${words.length}>`);
  return [
    ...[...data].map(([name, words]) => `// @set data.${name} = [${words.join()}]`),
    `struct Data { ${members.join(", ")} }`,
    "@group(0) @binding(6) var<storage, read> data: Data;",
  ].join("\n");
}

function namesIn(pattern: RegExp, text: string): string[] {
  return [...text.matchAll(pattern)].map(([, name = ""]) => name);
}

function atModuleScope(code: string): string {
  let depth = 0;
  const isOutside = (part: string): boolean => {
    depth += Number(part === "{") - Number(part === "}");
    return depth === 0;
  };
  return code
    .split(/([{}])/)
    .filter(isOutside)
    .join(" ");
}
