import { type Member, type Type, elementOf, partsOf } from "../ops/types";
import { cached } from "../text/cached";
import { at, joined } from "../text/lists";

/** In bytes, as "Memory Layout" in the WGSL specification defines them. */
export interface Layout {
  readonly size: number;
  readonly align: number;
}

interface Placed {
  offsets: number[];
  end: number;
  align: number;
}

const placements = new WeakMap<readonly Member[], Placed>();

export function layoutOf(type: Type): Layout {
  if (type.kind === "struct") {
    const { end, align } = placeMembers(type.members);
    return { size: roundUp(end, align), align };
  }
  const element = elementOf(type);
  if (!element) {
    const size = "scalar" in type && type.scalar === "f16" ? 2 : 4;
    return { size, align: size };
  }
  const { size, align } = layoutOf(element.type);
  const count = element.count ?? 1;
  if (type.kind === "vector") return { size: size * count, align: size * (count === 2 ? 2 : 4) };
  return { size: roundUp(size, align) * count, align };
}

/** The byte offset of each member or element. */
export function partOffsets(type: Type): readonly number[] {
  if (type.kind === "struct") return placeMembers(type.members).offsets;
  const parts = partsOf(type);
  if (!parts[0]) return [];
  const stride = strideOf(parts[0]);
  return parts.map((_, index) => index * stride);
}

/** From one element of this type to the next. */
export function strideOf(element: Type): number {
  const { size, align } = layoutOf(element);
  return roundUp(size, align);
}

/** The byte offset of each scalar in a value's flat list. */
export function scalarOffsets(type: Type, start = 0): number[] {
  if (type.kind === "scalar" || type.kind === "atomic") return [start];
  const offsets = partOffsets(type);
  return joined(
    partsOf(type).map((part, index) => scalarOffsets(part, start + at(offsets, index))),
  );
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

function placeMembers(members: readonly Member[]): Placed {
  return cached(placements, members, () => {
    const placed: Placed = { offsets: [], end: 0, align: 1 };

    for (const member of members) {
      const natural = layoutOf(member.type);
      const align = member.align ?? natural.align;
      const offset = roundUp(placed.end, align);
      placed.offsets.push(offset);
      placed.end = offset + (member.size ?? natural.size);
      placed.align = Math.max(placed.align, align);
    }
    return placed;
  });
}
