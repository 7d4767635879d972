import { formatBits } from "../digits/format";
import { concreteScalar, isInteger, typeName } from "../ops/types";
import { toWord } from "../ops/words";
import { type Datum, partName } from "./datum";

/** Enough for a 4×4 matrix. The rest is seen by expanding. */
const SCALARS_SHOWN = 16;

/** As a print shows it. In hexadecimal an integer is its 32 bits. */
export function datumText(datum: Datum, isHex: boolean, scalars = SCALARS_SHOWN): string {
  let room = scalars;
  const textOf = (own: Datum): string => {
    if (own.kind === "handle") return handleText(own);
    if (own.kind === "scalar") {
      room--;
      return scalarText(own, isHex);
    }
    const { kind } = own.type;
    const parts: string[] = [];
    for (let index = 0; index < own.count && (room > 0 || kind === "vector"); index++) {
      const label = kind === "struct" ? `${partName(own, index).label}: ` : "";
      parts.push(label + textOf(own.part(index)));
    }
    if (parts.length < own.count) parts.push(kind === "array" ? `… ${own.count} in all` : "…");
    const list = parts.join(", ");
    return kind === "vector" ? `(${list})` : kind === "struct" ? `{${list}}` : `[${list}]`;
  };
  return textOf(datum);
}

function scalarText({ type, value }: Extract<Datum, { kind: "scalar" }>, isHex: boolean): string {
  const scalar = "scalar" in type ? concreteScalar(type.scalar) : "f32";
  const word = toWord(value, scalar);
  if (isHex && isInteger(scalar)) return `0x${word.toString(16).padStart(8, "0")}`;
  return formatBits(word, scalar === "f16" ? "f32" : scalar);
}

function handleText({ type, handle }: Extract<Datum, { kind: "handle" }>): string {
  const traits =
    "format" in handle ? [handle.format] : [handle.filter, handle.wrap, handle.compare ?? []];
  return `${typeName(type)} (${traits.flat().join(", ")})`;
}
