import type { Member, Type } from "../ops/types";
import { cached } from "../text/cached";
import { SourceError } from "../text/diagnostic";
import { checkType } from "./check-type";
import { checkIo, integerAttribute } from "./check-value";
import { layoutOf } from "./layout";
import type { Viewpoint } from "./scope";
import type { ExpressionSyntax, FieldSyntax } from "./syntax";
import { walkable } from "./type-limits";

const indices = new WeakMap<readonly Member[], Map<string, number>>();

export function checkStruct(
  name: ExpressionSyntax,
  fields: readonly FieldSyntax[],
  from: Viewpoint,
): Type {
  if (fields.length === 0) throw new SourceError("A struct needs a member.", name.span);
  const taken = new Set<string>();
  const members = fields.map((field) => {
    const { text, span } = field.name;
    if (taken.has(text)) {
      throw new SourceError(`\`${text}\` is already a member of this struct.`, span);
    }
    taken.add(text);
    const member = checkMember(field, from);
    const isUnsized = member.type.kind === "array" && member.type.count === undefined;
    if (isUnsized && field !== fields.at(-1))
      throw new SourceError("Only the last member can be an array with no length.", span);
    return member;
  });
  return walkable({ kind: "struct", name: name.text, members }, name.span);
}

/** -1 if there is none of this name. */
export function memberIndex(members: readonly Member[], name: string): number {
  return (
    cached(indices, members, () => new Map(members.map((own, index) => [own.name, index]))).get(
      name,
    ) ?? -1
  );
}

function checkMember(field: FieldSyntax, from: Viewpoint): Member {
  const { name, attributes, span } = field;
  const type = checkType(field.type, from);
  const align = integerAttribute(attributes, "align", from);
  const size = integerAttribute(attributes, "size", from);
  if (align !== undefined && !Number.isInteger(Math.log2(align))) {
    throw new SourceError("`@align` must be a power of two.", span);
  }
  if (size !== undefined && size < layoutOf(type).size) {
    throw new SourceError(`\`@size\` must be at least ${layoutOf(type).size} here.`, span);
  }
  return { name: name.text, type, align, size, io: checkIo(attributes, from) };
}
