import { type Type, partsOf, typeName } from "../../ops/types";
import { at } from "../../text/lists";

export type PlainType = Extract<Type, { kind: "scalar" | "vector" | "matrix" }>;

/** A scalar, vector or matrix within a parameter or a result. */
export interface Leaf {
  /** The member names and indices on the way to it. */
  readonly path: readonly string[];
  /** How WGSL gets to it from the whole, such as `.lights[1]`. */
  readonly access: string;
  readonly type: PlainType;
}

export function leavesIn(type: Type, path: readonly string[] = [], access = ""): Leaf[] {
  if (isPlain(type)) return [{ path, access, type }];
  return partsOf(type).flatMap((part, index) => {
    const member = type.kind === "struct" ? at(type.members, index).name : undefined;
    const step = member ? `.${member}` : `[${index}]`;
    return leavesIn(part, [...path, member ?? String(index)], access + step);
  });
}

/** A value of the type, from a text for each of its leaves in turn. */
export function assembled(type: Type, leaves: Iterator<string, undefined>): string {
  if (isPlain(type)) return leaves.next().value ?? "";
  const parts = partsOf(type).map((part) => assembled(part, leaves));
  return `${typeName(type)}(${parts.join(", ")})`;
}

function isPlain(type: Type): type is PlainType {
  return type.kind === "scalar" || type.kind === "vector" || type.kind === "matrix";
}
