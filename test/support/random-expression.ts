import { FORMS, NEEDS_QUAD, WIDER_FORMS } from "./random-forms";

export type Scalar = "f32" | "i32" | "u32" | "bool";

/** What an expression may read, beside the locals that every random function declares. */
export interface Names {
  readonly values: Readonly<Record<Scalar, readonly string[]>>;
  readonly variables: Readonly<Record<Scalar, readonly string[]>>;
  /** Whether it may use `WIDER_FORMS`, which need the bindings of a wide shader. */
  readonly isWide?: boolean;
  /** Set in a vertex or compute stage, which takes no derivative and cannot discard. */
  readonly isAlone?: boolean;
}

/** A seeded source of choices: a counter put through MurmurHash3's finaliser. */
export class Dice {
  private counter: number;

  constructor(seed: number) {
    this.counter = scramble(seed);
  }

  below(limit: number): number {
    this.counter = (this.counter + 0x9e37_79b9) | 0;
    return scramble(this.counter) % limit;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}

const LITERALS = {
  F: ["0.0", "-0.0", "0.25", "0.5", "1.0", "-1.0", "1.5", "2.0", "-0.75"],
  I: ["0i", "1i", "2i", "3i", "-1i", "-4i"],
  U: ["0u", "1u", "2u", "3u", "5u"],
};

const listed = (forms: string): string[] => forms.split(/[;\n]\s*/);

export function expression(dice: Dice, names: Names, scalar: Scalar, depth = 2): string {
  if (depth === 0 || (scalar !== "bool" && dice.below(3) === 0))
    return dice.pick([...names.values[scalar], ...names.variables[scalar]]);
  const part = (kind: Scalar) => () => expression(dice, names, kind, depth - 1);
  const holes = {
    f: part("f32"),
    i: part("i32"),
    u: part("u32"),
    b: part("bool"),
    x: () => index(dice, names),
    F: () => dice.pick(LITERALS.F),
    I: () => dice.pick(LITERALS.I),
    U: () => dice.pick(LITERALS.U),
  };
  const form = dice.pick(listed((names.isWide && dice.below(2) ? WIDER_FORMS : FORMS)[scalar]));
  if (names.isAlone && NEEDS_QUAD.test(form)) return expression(dice, names, scalar, depth);
  return form.replaceAll(/\$(\w)/g, (_, hole: keyof typeof holes) => holes[hole]());
}

/** Most often small, and now and then out of bounds. */
export function index(dice: Dice, names: Names): string {
  return dice.pick([...names.values.i32, "n", "m", "m % 3u", "u32(x)", "i32(y) & 1", "u32(flag)"]);
}

function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85eb_ca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2_ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
