export type Scalar = "f32" | "i32" | "u32" | "bool";

/** What an expression may read, beside the locals that every random function declares. */
export interface Names {
  readonly values: Readonly<Record<Scalar, readonly string[]>>;
  readonly variables: Readonly<Record<Scalar, readonly string[]>>;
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

/**
 * `$f`, `$i`, `$u` and `$b` are expressions, `$x` an index, and `$F`, `$I` and `$U` literals. No form
 * is a constant expression, so none can fail to compile by overflowing or leaving its domain.
 */
const FORMS: Record<Scalar, string> = {
  f32: `($f + $f); ($f - $f); ($f * $f); ($f + $F); ($f * $F); ($F - $f); ($f / $f); ($f % 1.5); (-$f)
    abs($f); floor($f); fract($f); round($f); sign($f); min($f, $f); max($f, $F); saturate($f)
    sqrt($f); log($f); pow($f, $f); acos($f); exp($f); ($f * 3e38); sin($f); cos($f); tan($f)
    atan2($f, $f); mix($f, $F, $f); step($F, $f); smoothstep(0.0, 1.5, $f); select($f, $F, $b)
    f32($i); f32($u); f32($b); length(v); dot(v, vec3f($f)); normalize(vec2f($f, $f)).x
    (mat2x2f($f, 1.0, $F, $f) * v.xy).y; table[$x]; table[$x]; RAMP[$x]; v[$x]; v.zyx[$x]
    items[$x].weight; items[$x].place[$x]`,
  i32: `($i + $i); ($i - $I); ($i * $i); ($i / $i); ($i % 3); (-$i); abs($i); max($i, $I); ($i & $i)
    ($i ^ $I); ($i >> 1u); ($i << $u); ($i + 2147483645); i32($f); i32($f); i32($u); items[$x].count
    select($i, $I, $b); firstLeadingBit($i)`,
  u32: `($u + $u); ($u - $U); ($u * 2654435769u); ($u / $u); ($u % 4u); ($u & 3u); ($u | $U); ($u ^ $u)
    (~$u); ($u >> $u); ($u << 2u); min($u, $U); u32($f); u32($f); u32($i); countOneBits($u)
    (bitcast<u32>(floor(x)) >> 23u); extractBits($u, 1u, 2u)`,
  bool: `($f < $F); ($f > $F); ($f <= $F); ($f >= $F); ($f < $f); ($f >= $f); ($f == $F); ($f != $f)
    ($i < $I); ($i >= $I); ($i <= $i); ($i == $I); ($i != $I); ($u > $U); ($u == $u); (!$b)
    ($b && $b); ($b || $b); ($b & $b); ($b | $b); any(v < vec3f($F))`,
};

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
  const form = dice.pick(FORMS[scalar].split(/[;\n]\s*/));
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
