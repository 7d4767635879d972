import { toProblem } from "../../src/dialects/places";
import { hitsText } from "../../src/report/values";
import { gather } from "../../src/shader/gather";
import { type Prepared, type ShaderRequest, prepare } from "../../src/shader/prepare";
import { probe } from "./observe";

export type Texts = Record<string, string>;

/** A fragment stage with these statements on its second line. */
export function stage(body: string): string {
  return `@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {\n${body}\nreturn vec4f(); }`;
}

/** Prepares the first file, from a request that has been through JSON as a worker's has. */
export function prepareFiles(texts: Texts, more: Partial<ShaderRequest> = {}): Prepared {
  const [[file, text]] = Object.entries(texts);
  const reader = { read: (path: string) => texts[path], list: () => [] };
  return prepare(JSON.parse(JSON.stringify(gather({ file, text, ...more }, reader).request)));
}

/** Each problem and then each print at pixel 4, 6, with its file and line. */
export function told(texts: Texts, more: Partial<ShaderRequest> = {}): string[] {
  const { source, diagnostics, shader } = prepareFiles(texts, more);
  const problems = diagnostics
    .map((diagnostic) => toProblem(source, diagnostic))
    .map(({ file, line, column, message }) => `${file}:${line}:${column} ${message}`);
  const hits = shader && probe(shader).prints;
  const prints = shader?.prints.map(
    ({ file, line, expression, type }, index) =>
      `${file}:${line} ${expression} = ${hitsText(type, hits![index])}`,
  );
  return [...problems, ...(prints ?? [])];
}
