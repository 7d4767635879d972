export type Scalar = "f32" | "i32" | "u32" | "bool";

/** What an expression may read, beside the locals that every random function declares. */
export interface Names {
  readonly values: Readonly<Record<Scalar, readonly string[]>>;
  readonly variables: Readonly<Record<Scalar, readonly string[]>>;
  /** Whether it may use `WIDER_FORMS`, which need the bindings of a wide shader. */
  readonly isWide?: boolean;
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

/** The other builtins, extreme values, resources, derivatives, and the idioms that have rules. */
const WIDER_FORMS: Record<Scalar, string> = {
  f32: `ceil($f); trunc($f); exp2($f); log2($f); inverseSqrt($f); asin($f); atan($f); sinh($f); cosh($f)
    tanh($f); asinh($f); acosh($f); atanh($f); degrees($f); radians($f); fma($f, $f, $f); pow($f, 2.2)
    clamp($f, $F, 2.0); clamp($f, $f, $f); mix($f, $f, $f); smoothstep($f, $f, $f); ($f % $f)
    ldexp($f, $i); modf($f).fract; frexp($f).fract; quantizeToF16($f); distance(v.xy, vec2f($f, $f))
    cross(v, vec3f($f, 1.0, $f)).z; reflect(v, vec3f($f)).y; refract(v, vec3f($f), $f).x
    faceForward(v, vec3f($f), v).x; determinant(mat2x2f($f, $f, x, y)); bitcast<f32>($u)
    (transpose(mat2x2f($f, 1.0, y, x)) * v.xy).x; unpack4x8unorm($u).y; unpack2x16snorm($u).x
    unpack2x16float($u).x; unpack4x8snorm($u).w; unpack2x16unorm($u).y
    ($f * 1e-38); ($f * 1e-44); ($f + 16777216.0); ($f * 43758.5453); ($f - 1e-9); ($f * 1e19)
    ($f * 0.01); cubic($f); quintic(fract($f)); lerp($f, $f, $f); blend($f, $f, $f); wrapped($f)
    noise(vec2f($f, $f)); noise(vec2f(x, y)); select(0.0, sqrt(a), a > 0.0); select(log($f), $f, $b)
    select(1.0 / b, $F, b <= $F); dpdx($f); dpdyFine($f); fwidth($f); dpdxFine(x * y); u.k; u.k; u.k
    data[$x].weight; data[$x].place[$x]; settings.gain; textureLoad(image, vec2i($i, $i), $i).g
    textureSample(image, smooth_, vec2f($f, $f)).r; textureSample(image, smooth_, vec2f(x, y) * 0.1).g
    textureSampleLevel(image, sharp, vec2f($f, y), $f).b; textureGather(1, image, smooth_, v.xy).z
    textureSampleGrad(image, smooth_, v.xy, vec2f($f), vec2f(0.01)).r`,
  i32: `sign($i); min($i, $i); clamp($i, -2, 3); ($i % $i); ($i | $I); (~$i); dot(vec2i($i, 2), vec2i($i))
    frexp($f).exp; extractBits($i, $u, $u); bitcast<i32>($f); data[$x].count; u.n; i32(floor($f))
    dot4I8Packed($u, $u); unpack4xI8($u).y`,
  u32: `reverseBits($u); countLeadingZeros($u); countTrailingZeros($u); firstTrailingBit($u); ($u % $u)
    insertBits($u, $u, $u, $u); pack4x8unorm(vec4f($f)); pack2x16snorm(vec2f($f, $f)); bitcast<u32>($f)
    pack2x16float(vec2f($f)); dot4U8Packed($u, $u); pack4xU8Clamp(vec4u($u)); arrayLength(&data)`,
  bool: `(abs(a) < $F); (a > 0.0 && b < $F); (a < $F || b >= $f); (a != 0.0); all(v > vec3f($f)); bool($f)`,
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
