import { overriddenLength } from "../language/check-type";
import { evaluate } from "../language/constants";
import { layoutOf, partOffsets, scalarOffsets, strideOf } from "../language/layout";
import type { Program, Value } from "../language/program";
import type { Known } from "../ops/fold";
import type { ScalarKind } from "../ops/primitive";
import { type Term, add, apply, convert, mul, reinterpret } from "../ops/term";
import { type Type, concreteScalar, scalarsOf } from "../ops/types";
import { fromWord } from "../ops/words";
import type { Scene } from "../scene/scene";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Builder } from "./builder";
import type { Slot, WordAddress } from "./code";
import type { Place } from "./places";

/** A storage or workgroup variable. A place in one is counted in bytes. */
export interface Shared {
  readonly memory: number;
  /** The length of the one array in it that its type leaves open. */
  readonly length: Slot;
}

/** Throws a SourceError if the overrides give it no sound size. */
export function workgroupSize(
  { globals }: Program,
  { inputs }: Scene,
  { name, type, nameSyntax }: Value,
): { length: number; words: number } {
  const overrides = new Map<Value, Known[]>();
  for (const value of globals.filter(({ kind }) => kind === "override")) {
    const [word] = inputs.find(({ variable }) => variable === value.name)?.components ?? [];
    if (typeof word === "number")
      overrides.set(value, [fromWord(word, at(scalarsOf(value.type), 0))]);
  }
  const counted = overriddenLength(type);
  const length = counted ? Number(evaluate(counted, overrides)[0]) : 1;
  const bytes = layoutOf(type).size * length;
  if (!(length > 0)) throw new SourceError(`\`${name}\` has ${length} elements.`, nameSyntax.span);
  return { length, words: Math.ceil(bytes / 4) };
}

/** How many elements a buffer of this many bytes gives to the array that ends its type. */
export function runtimeLength(type: Type, bytes: number): number {
  if (type.kind === "array") return Math.floor(bytes / strideOf(type.element));
  const last = type.kind === "struct" ? type.members.at(-1) : undefined;
  return last ? runtimeLength(last.type, bytes - at(partOffsets(type).slice(-1), 0)) : 0;
}

export function readShared(builder: Builder, place: Place, { memory }: Shared, type: Type): Slot[] {
  return scalarsIn(place, type).map(({ scalar, start }) => {
    const { address, shift } = locate(builder, { ...place, start }, scalar);
    const to = builder.slot("u32");
    builder.emit({ kind: "read", memory, to, ...address });
    const word = builder.term(to);
    return builder.slotOf(
      decoded(shift ? apply("and", apply("shr", word, shift), 0xffff) : word, scalar),
    );
  });
}

export function writeShared(
  builder: Builder,
  place: Place,
  { memory }: Shared,
  type: Type,
  values: readonly Slot[],
): void {
  for (const [index, { scalar, start }] of scalarsIn(place, type).entries()) {
    const { address, shift } = locate(builder, { ...place, start }, scalar);
    const word = encoded(builder.term(at(values, index)));
    if (!shift) {
      builder.emit({ kind: "write", memory, from: builder.slotOf(word), ...address });
      continue;
    }
    // The word's other half may be another invocation's.
    const steps = [
      ["and", apply("not", apply("shl", 0xffff, shift))],
      ["or", apply("shl", word, shift)],
    ] as const;
    for (const [operation, term] of steps) {
      const [from, to] = [builder.slotOf(term), builder.slot("u32")];
      builder.emit({ kind: "atomic", memory, operation, to, from, ...address });
    }
  }
}

/** Of a scalar of 32 bits, which lies at a multiple of 4 as all that holds it does. */
export function wordAddress(builder: Builder, { start, dynamic }: Place): WordAddress {
  const offset = dynamic
    ? builder.apply("shr", dynamic.offset, builder.constant(2, "u32"))
    : builder.constant(0, "u32");
  return { base: start / 4, offset };
}

export function decoded(word: Term, scalar: ScalarKind): Term {
  return scalar === "bool" ? convert(word, "bool") : reinterpret(word, scalar);
}

export function encoded(value: Term): Term {
  return value.scalar === "bool" ? convert(value, "u32") : reinterpret(value, "u32");
}

/** For an f16, also how far up its word it lies. */
function locate(
  builder: Builder,
  place: Place,
  scalar: ScalarKind,
): { address: WordAddress; shift?: Term } {
  if (scalar !== "f16") return { address: wordAddress(builder, place) };
  const byte = add(builder.term(place.dynamic?.offset ?? builder.constant(0, "u32")), place.start);
  const address = { base: 0, offset: builder.slotOf(apply("shr", byte, 2)) };
  return { address, shift: mul(apply("and", byte, 2), 8) };
}

function scalarsIn({ start }: Place, type: Type): { scalar: ScalarKind; start: number }[] {
  const offsets = scalarOffsets(type, start);
  return scalarsOf(type).map((scalar, index) => ({
    scalar: concreteScalar(scalar),
    start: at(offsets, index),
  }));
}
