import { scalarOffsets } from "../language/layout";
import { type Type, isFloat, partsOf, scalarsOf } from "../ops/types";
import { at } from "../text/lists";
import { bevyMember } from "./bevy-values";
import { identityOf } from "./matrices";
import { wordsOf } from "./names";
import { viewOf, writeScalar } from "./pack";
import type { Table } from "./resources";

/** One scalar of an element, given the element's index and a random number from 0 to 1. */
type Rule = (element: number, random: number) => number;

const between =
  (low: number, high: number): Rule =>
  (_, random) =>
    low + (high - low) * random;
const always =
  (value: number): Rule =>
  () =>
    value;

/** By a word of a float member's name: its first three components, and its fourth. */
const FLOAT_RULES: [RegExp, Rule, Rule][] = [
  [
    /^(pos|positions?|center|centre|offsets?|translation|points?|vertices)$/,
    between(-1, 1),
    always(1),
  ],
  [/^(vel|velocity|velocities|force|acceleration)$/, between(-0.1, 0.1), always(0)],
  [/^(normals?|dir|direction|tangent)$/, between(-1, 1), always(0)],
  [/^(colou?rs?|col|tint|albedo|rgba?)$/, between(0.2, 1), always(1)],
  [/^(size|scale)$/, between(0.1, 0.3), always(1)],
];

/** A number from 0 to 1 that the seed and the index decide, exact as an f32. */
export function randomAt(seed: number, index: number): number {
  let hash = Math.imul(seed, 0x9e3779b9) + index;
  hash = Math.imul(hash ^ (hash >>> 16), 0x21f0aaad);
  hash = Math.imul(hash ^ (hash >>> 15), 0x735a2d97);
  return ((hash ^ (hash >>> 15)) >>> 8) / 2 ** 24;
}

/** Writes a table's elements into its own stretch of a buffer, which holds zeros. */
export function fillTable({ name, element, stride, fill }: Table, bytes: Uint8Array): void {
  if (fill.kind === "zeros") return;
  if (fill.kind === "bytes") {
    bytes.set(fill.bytes.subarray(0, bytes.length));
    return;
  }
  const [scalars, offsets, length] = [
    scalarsOf(element),
    scalarOffsets(element),
    bytes.length / stride,
  ];
  const rules =
    fill.kind === "guess"
      ? guessedRules(at(name.split(".").reverse(), 0), element)
      : scalars.map((scalar, own): Rule => {
          if (fill.kind === "ramp") return (index) => index * scalars.length + own;
          // A random integer can serve as an index into the table.
          return isFloat(scalar) ? between(0, 1) : (_, random) => Math.floor(random * length);
        });
  const [view, seed] = [viewOf(bytes), fill.kind === "random" ? fill.seed : 0];
  for (const [own, scalar] of scalars.entries()) {
    const [rule, offset] = [at(rules, own), at(offsets, own)];
    for (let index = 0; index < length; index++) {
      const random = randomAt(seed, index * scalars.length + own);
      writeScalar(view, index * stride + offset, scalar, rule(index, random));
    }
  }
}

function guessedRules(name: string, type: Type): Rule[] {
  if (type.kind === "struct")
    return type.members.flatMap(
      (member) =>
        bevyMember(type, member.name)?.map((value) => always(Number(value) || 0)) ??
        guessedRules(member.name, member.type),
    );
  if (type.kind === "array") return partsOf(type).flatMap((part) => guessedRules(name, part));
  if (type.kind === "matrix") return identityOf(type).map(always);
  const words = wordsOf(name);
  const [, first = between(0, 1), fourth = first] =
    FLOAT_RULES.find(([pattern]) => words.some((word) => pattern.test(word))) ?? [];
  return scalarsOf(type).map((scalar, component) =>
    isFloat(scalar) ? (component < 3 ? first : fourth) : (index) => index,
  );
}
