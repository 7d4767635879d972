import { type Known, convertKnown, fits } from "../ops/fold";
import { type Scalar, scalarType } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import type { Expression } from "./program";
import type { Viewpoint } from "./scope";
import type { ExpressionSyntax } from "./syntax";

const SUFFIXES: Record<string, Scalar> = { i: "i32", u: "u32", f: "f32", h: "f16" };
const INTEGER = /^(0x[\da-f]+|\d+)([iu]?)$/i;
const HEX_FLOAT = /^0x([\da-f]*)\.?([\da-f]*)(?:p([+-]?\d+)([fh]?))?$/i;

export function checkLiteral(syntax: ExpressionSyntax, from: Viewpoint): Expression {
  const { value, from: written, suffix } = readLiteral(syntax.text);
  const scalar = SUFFIXES[suffix] ?? written;
  requireEnabled(scalar, syntax, from);
  const known = convertKnown(value, written, scalar);
  if (!fits(known, scalar)) {
    throw new SourceError(`${syntax.text} does not fit in ${scalar}.`, syntax.span);
  }
  return { kind: "literal", syntax, type: scalarType(scalar), operands: [], constant: [known] };
}

export function requireEnabled(
  scalar: Scalar | undefined,
  syntax: ExpressionSyntax,
  from: Viewpoint,
): void {
  if (scalar !== "f16" || from.scope.extensions.includes("f16")) return;
  throw new SourceError("f16 needs `enable f16;` at the top of the file.", syntax.span);
}

function readLiteral(text: string): { value: Known; from: Scalar; suffix: string } {
  if (text === "true" || text === "false") {
    return { value: Number(text === "true"), from: "bool", suffix: "" };
  }
  const [, digits, integerSuffix = ""] = INTEGER.exec(text) ?? [];
  if (digits) return { value: BigInt(digits), from: "abstract-int", suffix: integerSuffix };
  const hex = HEX_FLOAT.exec(text);
  if (!hex) return { value: parseFloat(text), from: "abstract-float", suffix: text.slice(-1) };
  const [, whole = "", fraction = "", exponent = "0", suffix = ""] = hex;
  const power = Number(exponent) - 4 * fraction.length;
  // Two factors, as one power of two can underflow where the product would not.
  const half = Math.trunc(power / 2);
  const value = Number(BigInt(`0x${whole}${fraction}`)) * 2 ** half * 2 ** (power - half);
  return { value, from: "abstract-float", suffix };
}
