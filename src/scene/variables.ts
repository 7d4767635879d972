import { layoutOf } from "../language/layout";
import type { Value } from "../language/program";
import { type Type, scalarType } from "../ops/types";
import { LIMITS, pastLimit } from "../text/limits";
import type { Variable } from "./scene";

export const MAX_BUFFER_BYTES = LIMITS.storageBuffer.most;

/** Undefined for all that a host does not put in a buffer or a pipeline. */
export function toVariable(value: Value): Variable | undefined {
  const { name, kind, memory, type, binding, overrideId } = value;
  const space = kind === "override" ? kind : memory?.space;
  if (space !== "override" && space !== "uniform" && space !== "immediate" && space !== "storage")
    return undefined;
  const isWritable = memory?.access === "read_write";
  return { name, type: withoutAtomics(type), space, isWritable, binding, overrideId };
}

/** Why no device would take the variable, if none would. */
export function sizeFault({ name, type, space }: Variable): string | undefined {
  const limit = space === "storage" ? LIMITS.storageBuffer : LIMITS.uniformBuffer;
  return layoutOf(type).size > limit.most ? pastLimit(`\`${name}\``, limit) : undefined;
}

function withoutAtomics(type: Type): Type {
  if (type.kind === "atomic") return scalarType(type.scalar);
  if (type.kind === "array") return { ...type, element: withoutAtomics(type.element) };
  if (type.kind !== "struct") return type;
  const members = type.members.map((member) => ({ ...member, type: withoutAtomics(member.type) }));
  return { ...type, members };
}
