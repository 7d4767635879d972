import type { Names } from "../instrument/names";
import { startOf } from "../instrument/patch";
import type { FunctionDeclaration } from "../language/program";
import { type Io, type Type, isInteger, typeName, vectorType } from "../ops/types";
import type { ColorOutput } from "../scene/scene";
import { type Edit, applyEdits } from "../text/edits";
import type { Span } from "../text/span";

// The user's entry point becomes a plain function, and one of ours takes its name and signature.

export const SHADE = "lens_shade";

const KEPT_ATTRIBUTES = ["diagnostic", "must_use"];

/** A parameter of the entry point, or a member of one, as our entry point reads it. */
export interface Input {
  readonly text: string;
  readonly type: Type;
  readonly io: Io;
}

/** `code` has its comments blanked. */
export function demote({ attributes, nameSyntax }: FunctionDeclaration, code: string): Edit[] {
  const cuts = attributes
    .filter(({ name }) => !KEPT_ATTRIBUTES.includes(name))
    .map(({ span: { start, end } }) => ({ start, end: end + Number(code[end] === " "), text: "" }));
  return [...cuts, { start: nameSyntax.span.start, end: nameSyntax.span.end, text: SHADE }];
}

/** The entry point's header on one line, with `added` as one more parameter. */
export function headerOf(
  entry: FunctionDeclaration,
  code: string,
  names: Names,
  added?: string,
): string {
  const start = startOf(entry);
  const replace = (span: Span, text: string): Edit => ({
    start: span.start - start,
    end: span.end - start,
    text,
  });
  const own = code.slice(start, entry.body.span.start);
  const opening = code.indexOf("(", entry.nameSyntax.span.end) + 1 - start;
  const first = added && (entry.parameters.length > 0 ? `${added}, ` : added);
  const { text } = applyEdits(own, [
    ...(first ? [{ start: opening, end: opening, text: first }] : []),
    ...entry.parameters.map(({ name, nameSyntax }) => replace(nameSyntax.span, givenName(name))),
    ...names.edits(own),
  ]);
  return text
    .replace(/\s+/g, " ")
    .replace(/\( /g, "(")
    .replace(/,? \)/g, ")")
    .replace(/ fn /, "\nfn ")
    .trim();
}

export function inputsOf({ parameters }: FunctionDeclaration, names: Names): Input[] {
  return parameters.flatMap(({ name, type, io = {} }) =>
    type.kind === "struct"
      ? type.members.map((member) => ({
          text: `${givenName(name)}.${names.of(member.name)}`,
          type: member.type,
          io: member.io ?? {},
        }))
      : { text: givenName(name), type, io },
  );
}

/** The call with the inputs that this pixel was given. */
export function ownCall({ parameters }: FunctionDeclaration): string {
  return `${SHADE}(${parameters.map(({ name }) => givenName(name)).join(", ")})`;
}

/** Puts a vec4f into the colour of `lens_out`. An integer target gets 8-bit levels. */
export function setColour(
  { member, size, scalar }: ColorOutput,
  rgba: string,
  names: Names,
): string {
  const scaled = isInteger(scalar) ? `(${rgba} * 255.0 + 0.5)` : rgba;
  const channels = size < 4 ? `${scaled}.${"rgb".slice(0, size)}` : scaled;
  const value = scalar === "f32" ? channels : `${typeName(vectorType(scalar, size))}(${channels})`;
  return `lens_out${member ? `.${names.of(member)}` : ""} = ${value};`;
}

/** A parameter's own name could hide something that our entry point needs. */
function givenName(name: string): string {
  return `lens_given_${name}`;
}
