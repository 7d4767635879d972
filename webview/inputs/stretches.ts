import { type Extent, extentsIn, sizeOf, wholeExtent } from "../../src/headless/extents";
import type { Type } from "../../src/ops/types";

/** A run of a buffer's bytes. Padding has the name and type of what it follows. */
export interface Stretch extends Omit<Extent, "padding"> {
  /** A `whole` is followed by what is in it. `skipped` stands for elements that are not listed. */
  readonly kind: "whole" | "value" | "padding" | "skipped";
}

/**
 * Every byte of a buffer, in order, down to scalars, vectors and a matrix's columns. An array
 * that is sized at run time has `length` elements, and none lists more than `most`.
 */
export function stretchesOf(
  name: string,
  type: Type,
  length: number,
  most: number,
): Generator<Stretch> {
  return within(wholeExtent(name, type, sizeOf(type, length)), most);
}

function* within(whole: Extent, most: number): Generator<Stretch> {
  const { padding, ...own } = whole;
  const { type, offset, size } = own;
  yield { ...own, kind: type.kind === "scalar" || type.kind === "vector" ? "value" : "whole" };
  let listed = 0;
  for (const part of extentsIn(whole)) {
    if (type.kind === "array" && listed++ === most) {
      yield { ...part, kind: "skipped", size: offset + size - part.offset };
      break;
    }
    yield* within(part, most);
  }
  if (padding > 0) yield { ...own, kind: "padding", offset: offset + size, size: padding };
}
