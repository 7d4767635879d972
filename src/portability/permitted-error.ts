import type { Primitive } from "../ops/primitive";
import { FLOAT_FORMATS, type FloatKind } from "../ops/scalar/format";
import { isFloat } from "../ops/types";

type Value = Primitive["value"];

/** One imagined GPU's habits. Each gives a number from -1 to 1, the same for the same operands. */
export interface Habits {
  /** Unrelated from one operand to the next, as rounding is. */
  readonly rough: (a: number, b: number) => number;
  /** Slowly changing, as the error of a polynomial is. */
  readonly smooth: (x: number) => number;
}

/** From "Floating Point Accuracy" in the WGSL specification. */
const LIMITS = {
  f32: { least: 2 ** -126, sine: 2 ** -11, log: 2 ** -21, atan: 4096, exp: 3, arc: 6.81e-5 },
  f16: { least: 2 ** -14, sine: 2 ** -7, log: 2 ** -7, atan: 5, exp: 1, arc: 3.91e-3 },
};
const DIVISION_ULPS = 2.5;

const isPowerOfTwo = (x: number): boolean => Number.isInteger(Math.log2(Math.abs(x)));

/**
 * What a GPU with these habits gives for a primitive, or undefined if every GPU is exact. WGSL
 * sets no bound on a sine outside -π to π. Here its angle is a step or two out, as any way of
 * reducing it in this precision must leave it, so a large angle alone is not taken for a fault.
 */
export function strayValue(primitive: Primitive, { rough, smooth }: Habits): Value | undefined {
  const { name, result: kind, value } = primitive;
  if (!isFloat(kind)) return undefined;
  const [{ round }, limits, ulp] = [FLOAT_FORMATS[kind], LIMITS[kind], ulpIn(kind)];

  /** Either neighbour will do, or no rounding at all where the next operation is fused with it. */
  const rounded = (exact: number, habit: number): number => {
    const nearest = round(exact);
    if (Math.abs(exact) < limits.least) return 0;
    if (nearest === exact || !Number.isFinite(nearest) || habit < -1 / 3) return nearest;
    return habit < 1 / 3 ? exact : round(nearest + Math.sign(exact - nearest) * ulp(exact));
  };
  const off = (result: number, error: number): number =>
    Number.isFinite(result) && Number.isFinite(error) ? round(result + error) : result;
  const ulps = (result: number, count: number): number =>
    result === 0 ? result : off(result, count * ulp(result));
  const quotient = (a: number, b: number): number =>
    ulps(round(a / b), isPowerOfTwo(b) ? 0 : DIVISION_ULPS * rough(a, b));
  const wave = (f: (x: number) => number, x: number): number =>
    x === 0 ? f(x) : off(f(x + 2 * ulp(x) * rough(x, 0)), limits.sine * smooth(x));
  const logError = (x: number, result: number): number =>
    x >= 0.5 && x <= 2 ? limits.log : 3 * ulp(result);
  const plain = (a: number, b = a): number => value(a, b, a);
  const power: Value = (x) => ulps(plain(x), x && (limits.exp + 2 * Math.abs(x)) * rough(x, 0));
  const logarithm: Value = (x) => off(plain(x), logError(x, plain(x)) * rough(x, 0));
  const arc: Value = (x) => off(plain(x), limits.arc * smooth(x));
  const angle: Value = (a, b) => ulps(plain(a, b), limits.atan * smooth(plain(a, b)));
  const root: Value = (x) => ulps(plain(x), 2 * rough(x, 0));
  const hyperbolic: Value = (x) =>
    off(plain(x), limits.exp * ulp(Math.max(1, Math.abs(plain(x)))) * rough(x, 0));

  const rules: Record<string, Value> = {
    add: (a, b) => rounded(a + b, rough(a, b)),
    sub: (a, b) => rounded(a - b, rough(a, b)),
    mul: (a, b) => rounded(a * b, rough(a, b)),
    square: (a) => rounded(a * a, rough(a, a)),
    [`convert<${kind}>`]: (a) => rounded(a, rough(a, 0)),
    div: quotient,
    rem: (a, b) => round(a - rounded(b * Math.trunc(quotient(a, b)), rough(b, a))),
    mix: (a, b, t) => (rough(0, 0) < 0 ? value(a, b, t) : round(a + round(round(b - a) * t))),
    fade: (t) => (t === 1 ? t : root(t, t, t)),
    sqrt: root,
    inverseSqrt: root,
    sin: (x) => wave(Math.sin, x),
    cos: (x) => wave(Math.cos, x),
    tan: (x) => round(wave(Math.sin, x) / wave(Math.cos, x)),
    exp: power,
    exp2: power,
    log: logarithm,
    log2: logarithm,
    pow: (x, y) => {
      const [result, log] = [plain(x, y), Math.log2(x)];
      const inherited = Math.abs(y * result) * logError(x, log) * Math.LN2;
      const own = (limits.exp + 2 * Math.abs(y * log)) * ulp(result);
      return off(result, (inherited + own) * rough(x, y));
    },
    asin: arc,
    acos: arc,
    atan: angle,
    atan2: angle,
    // It may be worked out as `sinh(x) / cosh(x)`, and then be infinity over infinity.
    tanh: (x) => (round(Math.cosh(x)) === Infinity && rough(0, 0) > 0 ? NaN : hyperbolic(x, x, x)),
    ...Object.fromEntries(
      ["sinh", "cosh", "asinh", "acosh", "atanh"].map((own) => [own, hyperbolic]),
    ),
  };
  return rules[name];
}

/** Outside its domain an operation may give anything. These are what GPUs are seen to give. */
export function wildValue(primitive: Primitive, { rough }: Habits): Value | undefined {
  const { name, result: kind, value } = primitive;
  if (!isFloat(kind)) return undefined;
  return (a, b, c) => {
    const result = value(a, b, c);
    const isOpen = Number.isFinite(result)
      ? (name === "pow" || name === "atan2") && a === 0 && b === 0
      : Number.isFinite(a + b + c);
    if (!isOpen) return result;
    const choices = [0, 1, NaN, value(Math.abs(a), b, c), FLOAT_FORMATS[kind].greatest];
    return choices[Math.floor(((rough(0, 0) + 1) / 2) * choices.length)] ?? result;
  };
}

function ulpIn(kind: FloatKind): (x: number) => number {
  const [{ roundoff }, { least }] = [FLOAT_FORMATS[kind], LIMITS[kind]];
  return (x) => 2 * roundoff * 2 ** Math.floor(Math.log2(Math.max(Math.abs(x), least)));
}
