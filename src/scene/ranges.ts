import { scalarOffsets } from "../language/layout";
import type { Program } from "../language/program";
import { type Type, scalarType, typeName } from "../ops/types";
import { SourceError, messageOf } from "../text/diagnostic";
import { at, times } from "../text/lists";
import type { Span } from "../text/span";
import { readValue } from "./assignments";
import { findPart, isInTable, nameOf } from "./paths";
import type { Variable } from "./scene";

/** The closed range of a number, or of each component of a vector. */
export interface InputRange {
  readonly name: string;
  readonly variable: string;
  /** Of each component, in bytes. */
  readonly offsets: readonly number[];
  readonly low: readonly number[];
  readonly high: readonly number[];
}

/** Reads the `NAME = LOW..HIGH` of a `@range`. Throws a SourceError that says what is wrong. */
export function readRange(
  program: Program,
  variables: readonly Variable[],
  text: string,
  span: Span,
): InputRange {
  const [, name, ends = ""] = /^([^=]*[^\s=])\s*=(.*)$/s.exec(text) ?? [];
  const [lowText, highText, extra] = ends.split("..").map((end) => end.trim());
  // `0...5` could end at 5 or at .5.
  if (!name || !lowText || !highText || extra !== undefined || ends.includes("...")) {
    throw new SourceError(`\`${text}\` is not of the form NAME = LOW..HIGH.`, span);
  }
  try {
    const part = findPart(variables, name);
    if (isInTable(part))
      throw new TypeError(`\`${name}\` is in a storage array, whose elements have no range.`);
    const low = readEnd(program, lowText, part.type, span);
    const high = readEnd(program, highText, part.type, span);
    if (low.every((value, index) => value <= at(high, index))) {
      const offsets = scalarOffsets(part.type, part.offset);
      return { name: nameOf(part), variable: part.variable.name, offsets, low, high };
    }
  } catch (error) {
    throw new SourceError(messageOf(error), span);
  }
  throw new SourceError(`A range must run upwards, and ${lowText}..${highText} does not.`, span);
}

/** One number will do for every component of a vector. */
function readEnd(program: Program, text: string, type: Type, span: Span): number[] {
  if ((type.kind !== "scalar" && type.kind !== "vector") || type.scalar === "bool") {
    throw new TypeError(`Only numbers and vectors have a range, and this is ${typeName(type)}.`);
  }
  if (type.kind === "scalar") return readValue(program, text, type, span);
  try {
    const value = at(readValue(program, text, scalarType(type.scalar), span), 0);
    return times(type.size, () => value);
  } catch {
    return readValue(program, text, type, span);
  }
}
