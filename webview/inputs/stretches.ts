import { layoutOf, partOffsets, strideOf } from "../../src/language/layout";
import { type Type, elementOf } from "../../src/ops/types";
import { at } from "../../src/text/lists";

/** A run of a buffer's bytes. */
export interface Stretch {
  /** A `whole` is followed by what is in it. `skipped` stands for elements that are not listed. */
  readonly kind: "whole" | "value" | "padding" | "skipped";
  /** A path in the source. Padding has that of what it follows. */
  readonly name: string;
  /** Of padding, the type that it follows. */
  readonly type: Type;
  readonly depth: number;
  readonly offset: number;
  readonly size: number;
  readonly align: number;
}

/**
 * Every byte of a buffer, in order, down to scalars, vectors and a matrix's columns. An array
 * that is sized at run time has `length` elements, and none lists more than `most`.
 */
export function* stretchesOf(
  name: string,
  type: Type,
  length: number,
  most: number,
): Generator<Stretch> {
  function* within(whole: Omit<Stretch, "kind" | "size">): Generator<Stretch> {
    const { name, type, offset } = whole;
    const size = sizeOf(type, length);
    const isValue = type.kind === "scalar" || type.kind === "vector";
    yield { ...whole, kind: isValue ? "value" : "whole", size };
    if (isValue) return;

    const element = elementOf(type);
    const count = type.kind === "struct" ? type.members.length : (element?.count ?? length);
    const offsets = type.kind === "struct" ? partOffsets(type) : [];
    const stride = element ? strideOf(element.type) : 0;
    const startOf = (index: number): number =>
      offset + (index === count ? size : (offsets[index] ?? index * stride));
    const depth = whole.depth + 1;
    for (let index = 0; index < count; index++) {
      const member = type.kind === "struct" ? at(type.members, index) : undefined;
      const own = member?.type ?? element?.type ?? type;
      const part = {
        name: member ? `${name}.${member.name}` : `${name}[${index}]`,
        type: own,
        depth,
        offset: startOf(index),
        align: member?.align ?? layoutOf(own).align,
      };
      if (type.kind === "array" && index === most) {
        yield { ...part, kind: "skipped", size: startOf(count) - part.offset };
        return;
      }
      yield* within(part);
      const end = part.offset + sizeOf(own, length);
      const gap = startOf(index + 1) - end;
      if (gap > 0) yield { ...part, kind: "padding", offset: end, size: gap };
    }
  }
  yield* within({ name, type, depth: 0, offset: 0, align: layoutOf(type).align });
}

/** Where the array that is sized at run time starts, and its stride, if the type ends in one. */
export function tailOf(type: Type): { offset: number; stride: number } | undefined {
  if (type.kind === "array" && type.count === undefined)
    return { offset: 0, stride: strideOf(type.element) };
  const last = type.kind === "struct" ? type.members.at(-1) : undefined;
  const tail = last && tailOf(last.type);
  return tail && { ...tail, offset: partOffsets(type).at(-1) ?? 0 };
}

export function sizeOf(type: Type, length: number): number {
  const tail = tailOf(type);
  return tail ? tail.offset + length * tail.stride : layoutOf(type).size;
}
