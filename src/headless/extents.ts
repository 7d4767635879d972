import { layoutOf, partOffsets, strideOf } from "../language/layout";
import { type Type, elementOf } from "../ops/types";
import { at } from "../text/lists";

/** Where a variable, or a part of one, lies in its buffer. All figures are in bytes. */
export interface Extent {
  /** A path in the source. */
  readonly name: string;
  readonly type: Type;
  readonly depth: number;
  readonly offset: number;
  readonly size: number;
  readonly align: number;
  /** What is unused between its end and whatever comes next. */
  readonly padding: number;
}

export function wholeExtent(name: string, type: Type, size: number): Extent {
  return { name, type, depth: 0, offset: 0, size, align: layoutOf(type).align, padding: 0 };
}

/** A struct's members, an array's elements or a matrix's columns, each made as it is asked for. */
export function* extentsIn(whole: Extent): Generator<Extent> {
  const { name, type, offset, size, depth } = whole;
  const part = (step: string, own: Type, start: number, end: number, align?: number): Extent => {
    const [tail, room] = [tailOf(own), end - start];
    const used = sizeOf(own, tail ? Math.floor(room / tail.stride) : 0);
    return {
      name: name + step,
      type: own,
      depth: depth + 1,
      offset: offset + start,
      size: used,
      align: align ?? layoutOf(own).align,
      padding: room - used,
    };
  };
  if (type.kind === "struct") {
    const starts = partOffsets(type);
    for (const [index, member] of type.members.entries()) {
      const end = starts[index + 1] ?? size;
      yield part(`.${member.name}`, member.type, at(starts, index), end, member.align);
    }
    return;
  }
  const element = type.kind === "vector" ? undefined : elementOf(type);
  if (!element) return;
  const stride = strideOf(element.type);
  for (let index = 0; index < size / stride; index++)
    yield part(`[${index}]`, element.type, index * stride, (index + 1) * stride);
}

/** Where the array that is sized at run time starts, and its stride, if the type ends in one. */
export function tailOf(type: Type): { offset: number; stride: number } | undefined {
  if (type.kind === "array" && type.count === undefined)
    return { offset: 0, stride: strideOf(type.element) };
  const last = type.kind === "struct" ? type.members.at(-1) : undefined;
  const tail = last && tailOf(last.type);
  return tail && { ...tail, offset: partOffsets(type).at(-1) ?? 0 };
}

/** With `length` elements in the array that is sized at run time, if there is one. */
export function sizeOf(type: Type, length: number): number {
  const tail = tailOf(type);
  return tail ? tail.offset + length * tail.stride : layoutOf(type).size;
}
