import { type Scalar, type Type, elementOf, isNameable, partsOf, scalarCount } from "../ops/types";
import { at } from "../text/lists";
import type { Log } from "./instrumented";
import type { Names } from "./names";
import { functionText, indented } from "./patch";

/** A part of a value, and the accesses that lead to it. */
export interface Piece {
  readonly type: Type;
  readonly path: string;
}

/** A value is passed whole, unless WGSL has no name for its type, as with the result of `modf`. */
export function piecesOf(type: Type, path = ""): Piece[] {
  if (isNameable(type)) return [{ type, path }];
  return partsOf(type).flatMap((part, index) =>
    piecesOf(
      part,
      path + (type.kind === "struct" ? `.${at(type.members, index).name}` : `[${index}]`),
    ),
  );
}

/**
 * A function that adds its arguments to a log and returns the first. It has one unconditional
 * return, as an early one would make a uniform value look non-uniform. One that `unmutes` takes
 * `lens_mute()` before them, which WGSL evaluates first.
 */
export function recorder(name: string, log: Log, names: Names, unmutes = false): string {
  const pieces = piecesOf(log.type).map(({ type }, index) => ({
    type,
    name: index ? `value_${index}` : "value",
  }));
  const parameters = pieces.map((piece) => `${piece.name}: ${names.ofType(piece.type)}`);
  if (unmutes) parameters.unshift("muted: u32");
  return functionText(
    `fn ${name}(${parameters.join(", ")}) -> ${names.ofType(at(pieces, 0).type)}`,
    [
      ...(unmutes ? ["lens_unmute(muted);"] : []),
      `if lens_open(${log.start}u, ${log.capacity}u, ${scalarCount(log.type)}u) {`,
      ...indented(pieces.flatMap((piece) => writes(piece.type, piece.name, names, 0))),
      "}",
      "return value;",
    ],
  );
}

function writes(type: Type, value: string, names: Names, depth: number): string[] {
  if (type.kind === "scalar") return [`lens_put(${bitsOf(value, type.scalar)});`];
  if (type.kind === "struct") {
    return type.members.flatMap((member) =>
      writes(member.type, `${value}.${names.of(member.name)}`, names, depth),
    );
  }
  const element = elementOf(type);
  if (type.kind !== "array" || !element) {
    return partsOf(type).flatMap((part, index) => writes(part, `${value}[${index}]`, names, depth));
  }
  const index = `i${depth}`;
  return [
    `for (var ${index} = 0; ${index} < ${element.count ?? 0}; ${index}++) {`,
    ...indented(writes(element.type, `${value}[${index}]`, names, depth + 1)),
    "}",
  ];
}

export function bitsOf(value: string, scalar: Scalar): string {
  if (scalar === "bool") return `u32(${value})`;
  return `bitcast<u32>(${scalar === "f16" ? `f32(${value})` : value})`;
}
