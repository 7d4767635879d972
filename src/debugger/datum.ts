import type { Snapshot } from "../cpu/trace/watcher";
import type { Binding } from "../ir/context";
import { partOffsets, strideOf } from "../language/layout";
import { type Type, elementOf, memberStart, scalarCount } from "../ops/types";
import { readScalar } from "../scene/pack";
import type { Sampler, Texture } from "../scene/resources";
import { at } from "../text/lists";

/** A value that is read only as far as it is looked into, since it may be a whole buffer. */
export type Datum = { readonly type: Type } & (
  | { readonly kind: "scalar"; readonly value: number }
  | { readonly kind: "composite"; readonly count: number; part(index: number): Datum }
  | { readonly kind: "handle"; readonly handle: Texture | Sampler }
);

/** What a name or a watch stands for. A pointer stands for its target. */
export function datumOf(binding: Binding, given: Type, snapshot: Snapshot): Datum {
  const type = given.kind === "pointer" ? given.target : given;
  if ("handle" in binding) {
    const { handle } = binding;
    return { kind: "handle", type, handle: "texture" in handle ? handle.texture : handle };
  }
  if ("slots" in binding)
    return inScalars(type, 0, (index) => snapshot.valueOf(at(binding.slots, index)));
  const { start, dynamic, shared } = binding.place;
  const first = start + (dynamic ? snapshot.valueOf(dynamic.offset) : 0);
  if (!shared) return inScalars(type, first, (slot) => snapshot.valueOf(slot));
  const { buffer, byteOffset, byteLength } = at(snapshot.memories, shared.memory);
  const view = new DataView(buffer, byteOffset, byteLength);
  return inBytes(type, first, view, snapshot.valueOf(shared.length));
}

export function flatDatum(type: Type, flat: readonly number[]): Datum {
  return inScalars(type, 0, (index) => at(flat, index));
}

function inScalars(type: Type, start: number, read: (index: number) => number): Datum {
  if (type.kind === "scalar" || type.kind === "atomic")
    return { kind: "scalar", type, value: read(start) };
  const part = (index: number): Datum => {
    const own = typeOfPart(type, index);
    const offset =
      type.kind === "struct" ? memberStart(type.members, index) : index * scalarCount(own);
    return inScalars(own, start + offset, read);
  };
  return { kind: "composite", type, count: countOf(type) ?? 0, part };
}

/** `length` is that of the one array which the type leaves open. */
function inBytes(type: Type, start: number, view: DataView, length: number): Datum {
  if (type.kind === "scalar" || type.kind === "atomic")
    return { kind: "scalar", type, value: readScalar(view, start, type.scalar) };
  const part = (index: number): Datum => {
    const own = typeOfPart(type, index);
    const offset = type.kind === "struct" ? at(partOffsets(type), index) : index * strideOf(own);
    return inBytes(own, start + offset, view, length);
  };
  return { kind: "composite", type, count: countOf(type) ?? length, part };
}

function countOf(type: Type): number | undefined {
  return type.kind === "struct" ? type.members.length : elementOf(type)?.count;
}

function typeOfPart(type: Type, index: number): Type {
  return type.kind === "struct" ? at(type.members, index).type : (elementOf(type)?.type ?? type);
}

/** How a part is listed, and what follows its whole in an expression. */
export function partName({ type }: Datum, index: number): { label: string; access: string } {
  const member =
    type.kind === "struct"
      ? at(type.members, index).name
      : type.kind === "vector"
        ? at("xyzw", index)
        : undefined;
  return member === undefined
    ? { label: `[${index}]`, access: `[${index}]` }
    : { label: member, access: `.${member}` };
}
