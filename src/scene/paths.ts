import { partOffsets, strideOf } from "../language/layout";
import { type Type, elementOf, memberStart, scalarCount } from "../ops/types";
import { cached } from "../text/cached";
import { LIMITS } from "../text/limits";
import { at, grouped, joined } from "../text/lists";
import { listOf } from "../text/wording";
import type { Variable } from "./scene";

/** A variable, or a part of one at any depth. */
export interface Part {
  readonly variable: Variable;
  /** The names on the way to it, each with the indices that follow it. */
  readonly path: readonly string[];
  readonly type: Type;
  /** Its first scalar in the variable's flat value. */
  readonly start: number;
  readonly offset: number;
}

/** A variable's parts, ready for many settings to look through. */
interface Index {
  /** By the last step of the path. */
  readonly parts: ReadonlyMap<string | undefined, readonly Part[]>;
  readonly tables: readonly string[];
  /** Of enough leaves to fill a message. */
  readonly firstNames: readonly string[];
}

const MOST_LISTED = 24;
const indexes = new WeakMap<Variable, Index>();

export class UnknownInput extends ReferenceError {}

export const nameOf = ({ path }: Part): string => path.join(".");

export function wholeOf(variable: Variable): Part {
  return { variable, path: [variable.name], type: variable.type, start: 0, offset: 0 };
}

/** Whether a path names the whole, or a part of it. */
export function isWithinPath(path: string, whole: string): boolean {
  return path === whole || path.startsWith(`${whole}.`) || path.startsWith(`${whole}[`);
}

export function isTable({ variable, type, path }: Part): boolean {
  return variable.space === "storage" && type.kind === "array" && !path.join().includes("[");
}

/** The tables, and the other parts that hold no struct, each of which is one input. */
export function leavesOf(whole: Part): Part[] {
  return partsWithin(whole).filter(isLeaf);
}

/**
 * The part with this path. The end of a path will do where that is unambiguous, and a path may go
 * on into a vector, matrix or array. Throws a ReferenceError that lists the names to choose from,
 * with the `others` among them.
 */
export function findPart(
  variables: readonly Variable[],
  name: string,
  others: readonly string[] = [],
): Part {
  const found = lookFor(variables, name.replace(/\s+/g, ""));
  if (found) return found;
  const names = [...joined(variables.map((variable) => indexOf(variable).firstNames)), ...others];
  const listed = listOf(names, MOST_LISTED);
  throw new UnknownInput(
    `There is no input \`${name}\`. ${listed ? `The inputs are ${listed}.` : "This shader has none."}`,
  );
}

/** As `findPart`, but undefined for a name that fits no part, or several. */
export function partNamed(variables: readonly Variable[], name: string): Part | undefined {
  try {
    return findPart(variables, name);
  } catch (error) {
    if (error instanceof ReferenceError) return undefined;
    throw error;
  }
}

/** A member or an element, by its place. */
export function childOf(part: Part, index: number): Part | undefined {
  const { variable, path, type, start, offset } = part;
  if (type.kind === "struct") {
    const member = type.members[index];
    return (
      member && {
        variable,
        path: [...path, member.name],
        type: member.type,
        start: start + memberStart(type.members, index),
        offset: offset + at(partOffsets(type), index),
      }
    );
  }
  const element = elementOf(type);
  if (!element || index >= (element.count ?? Infinity)) return undefined;
  return {
    variable,
    path: path.with(-1, `${path.at(-1) ?? ""}[${index}]`),
    type: element.type,
    start: start + index * scalarCount(element.type),
    offset: offset + index * strideOf(element.type),
  };
}

/** Whether it is an element of a table, or a part of one. */
export function isInTable(part: Part): boolean {
  return indexOf(part.variable).tables.some((table) => nameOf(part).startsWith(`${table}[`));
}

function indexOf(variable: Variable): Index {
  return cached(indexes, variable, () => {
    const parts = partsWithin(wholeOf(variable));
    return {
      parts: grouped(parts, ({ path }) => path.at(-1)),
      tables: parts.filter(isTable).map(nameOf),
      firstNames: parts
        .filter(isLeaf)
        .slice(0, MOST_LISTED + 1)
        .map(nameOf),
    };
  });
}

function lookFor(variables: readonly Variable[], name: string): Part | undefined {
  const last = name.split(".").at(-1);
  const parts = variables.flatMap((variable) => indexOf(variable).parts.get(last) ?? []);
  const exact = parts.find((part) => nameOf(part) === name);
  const endings = parts.filter((part) => nameOf(part).endsWith(`.${name}`));
  // `time` means the member in `var<uniform> time: Time` with `struct Time { time: f32 }`.
  const soleMember = endings.find(
    (part) => exact?.type.kind === "struct" && part.variable === exact.variable,
  );
  if (exact) return soleMember ?? exact;
  if (endings.length > 1) {
    throw new ReferenceError(
      `\`${name}\` could be ${endings.slice(0, 8).map(nameOf).join(" or ")}.`,
    );
  }
  const [, owner, index, member = ""] = /^(.+)(?:\[(\d+)\]|\.([^.[\]]+))$/.exec(name) ?? [];
  if (endings[0] || !owner) return endings[0];
  // Each step is a call deeper, and no type has so many.
  if (name.split(/[.[]/).length > 2 * LIMITS.typeDepth.most) return undefined;
  const whole = lookFor(variables, owner);
  if (whole?.type.kind === "struct") {
    return childOf(
      whole,
      whole.type.members.findIndex((candidate) => candidate.name === member),
    );
  }
  if (whole && index) return childOf(whole, Number(index));
  const isComponent = whole?.type.kind === "vector" && /^[xyzwrgba]$/.test(member);
  return isComponent ? childOf(whole, "xyzwrgba".indexOf(member) % 4) : undefined;
}

function partsWithin(part: Part, found: Part[] = []): Part[] {
  found.push(part);
  if (isLeaf(part)) return found;
  const { type } = part;
  const count = type.kind === "struct" ? type.members.length : (elementOf(type)?.count ?? 0);
  for (let index = 0; index < count; index++) {
    const child = childOf(part, index);
    if (child) partsWithin(child, found);
  }
  return found;
}

function isLeaf(part: Part): boolean {
  return isTable(part) || !holdsStruct(part.type);
}

function holdsStruct(type: Type): boolean {
  return type.kind === "struct" || (type.kind === "array" && holdsStruct(type.element));
}
