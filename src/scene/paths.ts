import { partOffsets } from "../language/layout";
import { type Type, elementOf, memberStart, partsOf, scalarCount } from "../ops/types";
import { at } from "../text/lists";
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

export const nameOf = ({ path }: Part): string => path.join(".");

/** The parts that hold no struct. Each is one input. */
export function leavesOf(variable: Variable): Part[] {
  return partsWithin(wholeOf(variable)).filter(({ type }) => !holdsStruct(type));
}

/**
 * The part with this path. The end of a path will do where that is unambiguous, and a path may go
 * on into a vector, matrix or array. Throws a ReferenceError that lists the names to choose from.
 */
export function findPart(variables: readonly Variable[], name: string): Part {
  const parts = variables.flatMap((variable) => partsWithin(wholeOf(variable)));
  const found = lookFor(parts, name.replace(/\s+/g, ""));
  if (found) return found;
  const names = parts.filter(({ type }) => !holdsStruct(type)).map(nameOf);
  const listed = names.slice(0, 24).join(", ") + (names.length > 24 ? ", …" : "");
  throw new ReferenceError(
    `There is no input \`${name}\`. ${listed ? `The inputs are ${listed}.` : "This shader has none."}`,
  );
}

function lookFor(parts: readonly Part[], name: string): Part | undefined {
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
  const [, owner, index, letter] = /^(.+)(?:\[(\d+)\]|\.([xyzwrgba]))$/.exec(name) ?? [];
  if (endings[0] || !owner) return endings[0];
  const whole = lookFor(parts, owner);
  if (!whole || !elementOf(whole.type) || (letter && whole.type.kind !== "vector"))
    return undefined;
  return childrenOf(whole)[letter ? "xyzwrgba".indexOf(letter) % 4 : Number(index)];
}

function wholeOf(variable: Variable): Part {
  return { variable, path: [variable.name], type: variable.type, start: 0, offset: 0 };
}

function partsWithin(part: Part): Part[] {
  return holdsStruct(part.type) ? [part, ...childrenOf(part).flatMap(partsWithin)] : [part];
}

function childrenOf({ variable, path, type, start, offset }: Part): Part[] {
  const offsets = partOffsets(type);
  return partsOf(type).map((child, index) => ({
    variable,
    path:
      type.kind === "struct"
        ? [...path, at(type.members, index).name]
        : path.with(-1, `${path.at(-1) ?? ""}[${index}]`),
    type: child,
    start:
      start +
      (type.kind === "struct" ? memberStart(type.members, index) : index * scalarCount(child)),
    offset: offset + at(offsets, index),
  }));
}

function holdsStruct(type: Type): boolean {
  return type.kind === "struct" || (type.kind === "array" && holdsStruct(type.element));
}
