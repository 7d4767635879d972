// What "Floating Point Accuracy" in the WGSL specification lets each operation give. It is worked
// out with JavaScript's own Math, and shares nothing with src/ops.

/** The least and the greatest result that is allowed. */
export type Allowed = readonly [number, number];
const ANY: Allowed = [-Infinity, Infinity];

const FORMATS = {
  f32: {
    bits: 23,
    least: 2 ** -126,
    most: 3.4028234663852886e38,
    sine: 2 ** -11,
    log: 2 ** -21,
    atan: 4096,
    exp: 3,
    arc: 6.81e-5,
  },
  f16: {
    bits: 10,
    least: 2 ** -14,
    most: 65504,
    sine: 2 ** -7,
    log: 2 ** -7,
    atan: 5,
    exp: 1,
    arc: 3.91e-3,
  },
};

/** For each operation on floats, a function from its flat arguments to its flat result's ranges. */
export function accuracyOf(scalar: "f32" | "f16") {
  const format = FORMATS[scalar];
  const ulp = (x) =>
    2 ** (Math.floor(Math.log2(Math.max(Math.abs(x), format.least))) - format.bits);
  const hull = (...values: number[]): Allowed => [Math.min(...values), Math.max(...values)];
  /** Either neighbour will do, a subnormal may be flushed, and overflow promises nothing. */
  const rounded = (...values: number[]): Allowed => {
    const [low, high] = hull(...values);
    if (!(Math.max(-low, high) <= format.most)) return ANY;
    const ends = [Math.floor(low / ulp(low)) * ulp(low), Math.ceil(high / ulp(high)) * ulp(high)];
    return hull(...ends, ...(ends.some((end) => Math.abs(end) < format.least) ? [0] : []));
  };
  const isZeroIn = ([low, high]: Allowed) => !(low > 0 || high < 0);
  const corners = (f, a: Allowed, b: Allowed) => a.flatMap((x) => b.map((y) => f(x, y)));
  const give = (values: number[], error: (value: number, index: number) => number) =>
    rounded(...values.flatMap((value, i) => [value - error(value, i), value + error(value, i)]));
  const ulps = (count, values: number[]) => give(values, (value) => count * ulp(value));
  const worse = (a: Allowed, b: Allowed) => hull(...a, ...b);
  const k = (value: number) => rounded(value);

  const exact = (f) => (a: Allowed) => rounded(...a.map((x) => f(x)));
  const neg = exact((x) => -x);
  // A sum of floats far apart is not exact in binary64 either.
  const add = (a, b) =>
    give(
      corners((x, y) => x + y, a, b),
      (sum) => Math.abs(sum) * 2 ** -52,
    );
  const sub = (a, b) => add(a, neg(b));
  const mul = (a, b) => rounded(...corners((x, y) => x * y, a, b));
  const isTame = (a: Allowed) => !isZeroIn(a) && a.every((x) => Math.abs(x) <= 1 / format.least);
  const div = (a, b) =>
    isTame(b)
      ? ulps(
          2.5,
          corners((x, y) => x / y, a, b),
        )
      : ANY;
  const min = (a, b) => hull(...corners(Math.min, a, b));
  const max = (a, b) => hull(...corners(Math.max, a, b));
  const abs = (a) => hull(...a.map(Math.abs), ...(isZeroIn(a) ? [0] : []));
  const clamp = (x, low, high) =>
    worse(min(max(x, low), high), max(min(x, low), min(max(x, low), high)));
  const [floor, trunc] = [exact(Math.floor), exact(Math.trunc)];
  const inverseSqrt = (a) =>
    a[0] > 0
      ? ulps(
          2,
          a.map((x) => x ** -0.5),
        )
      : ANY;
  const sqrt = (a) => div(k(1), inverseSqrt(a));
  const power = (f) => (a) =>
    give(
      a.map((x) => f(x)),
      (value, i) => (format.exp + 2 * Math.abs(a[i])) * ulp(value),
    );
  const [exp, exp2] = [power(Math.exp), power((x) => 2 ** x)];
  const logarithm = (f) => (a) =>
    a[0] > 0
      ? give(
          a.map((x) => f(x)),
          (value, i) => (a[i] >= 0.5 && a[i] <= 2 ? format.log : 3 * ulp(value)),
        )
      : ANY;
  const [log, log2] = [logarithm(Math.log), logarithm(Math.log2)];
  const wave = (f) => (a) =>
    a.every((x) => Math.abs(x) <= Math.PI)
      ? give(
          a.map((x) => f(x)),
          () => format.sine,
        )
      : ANY;
  const [sin, cos] = [wave(Math.sin), wave(Math.cos)];
  const atan2 = (y, x) =>
    isTame(x) && isTame(y) ? ulps(format.atan, corners(Math.atan2, y, x)) : ANY;
  const sinh = (x) => mul(sub(exp(x), exp(neg(x))), k(0.5));
  const cosh = (x) => mul(add(exp(x), exp(neg(x))), k(0.5));
  const otherSide = (x) => sqrt(sub(k(1), mul(x, x)));
  const near = (f, x, error) =>
    give(
      x.map((end) => f(end)),
      () => error,
    );

  const orders = (items) =>
    items.length < 2
      ? [items]
      : items.flatMap((item, i) => orders(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));
  const dot = (a, b) =>
    orders(a.map((x, i) => mul(x, b[i])))
      .map((terms) => terms.reduce(add))
      .reduce(worse);
  const length = (v) => sqrt(dot(v, v));
  const each = (f) => (args: Allowed[][]) =>
    args
      .reduce((a, b) => (b.length > a.length ? b : a))
      .map((_, i) => f(...args.map((arg) => arg[i % arg.length])));
  const columns = (flat, rows) =>
    Array.from({ length: flat.length / rows }, (_, i) => flat.slice(i * rows, (i + 1) * rows));
  const transposed = (matrix) => matrix[0].map((_, row) => matrix.map((column) => column[row]));
  const determinant = ([first, ...rest]) =>
    rest.length === 0
      ? first[0]
      : first
          .map((x, row) =>
            mul(row % 2 ? neg(x) : x, determinant(rest.map((column) => column.toSpliced(row, 1)))),
          )
          .reduce(add);

  const componentwise = {
    "+": add,
    "-": sub,
    "/": div,
    "%": (x, y) => sub(x, mul(y, trunc(div(x, y)))),
    "unary -": neg,
    ...{
      abs,
      min,
      max,
      clamp,
      floor,
      trunc,
      inverseSqrt,
      sqrt,
      exp,
      exp2,
      log,
      log2,
      sin,
      cos,
      atan2,
      sinh,
      cosh,
    },
    acos: (x) => worse(near(Math.acos, x, format.arc), atan2(otherSide(x), x)),
    asin: (x) => worse(near(Math.asin, x, format.arc), atan2(x, otherSide(x))),
    acosh: (x) => log(add(x, sqrt(sub(mul(x, x), k(1))))),
    asinh: (x) => log(add(x, sqrt(add(mul(x, x), k(1))))),
    atan: (x) => ulps(format.atan, x.map(Math.atan)),
    atanh: (x) => mul(log(div(add(k(1), x), sub(k(1), x))), k(0.5)),
    f32: exact((x) => x),
    ceil: exact(Math.ceil),
    degrees: (x) => mul(x, k(180 / Math.PI)),
    radians: (x) => mul(x, k(Math.PI / 180)),
    fma: (x, y, z) => add(mul(x, y), z),
    fract: (x) => sub(x, floor(x)),
    ldexp: (x, [exponent]) =>
      Math.abs(exponent) < -Math.log2(format.least)
        ? rounded(...x.map((end) => end * 2 ** exponent))
        : ANY,
    mix: (x, y, z) => worse(add(mul(x, sub(k(1), z)), mul(y, z)), add(x, mul(sub(y, x), z))),
    pow: (x, y) => exp2(mul(y, log2(x))),
    quantizeToF16: (x) =>
      accuracyOf("f16")
        .abs([[abs(x)]])[0]
        .map((end) => end * Math.sign(x[0]))
        .sort((a, b) => a - b),
    round: exact((x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x))),
    saturate: (x) => clamp(x, k(0), k(1)),
    select: (no, yes, [condition]) => (condition ? yes : no),
    sign: exact(Math.sign),
    smoothstep: (from, to, x) => {
      const ratio = div(sub(x, from), sub(to, from));
      const t = clamp(ratio, k(0), k(1));
      return ratio === ANY ? ANY : mul(mul(t, t), sub(k(3), mul(k(2), t)));
    },
    step: (edge, x) => hull(...corners((a, b) => Number(a <= b), edge, x)),
    tan: (x) => div(sin(x), cos(x)),
    tanh: (x) => worse(near(Math.tanh, x, 1e-5), div(sinh(x), cosh(x))),
  };
  const exponentOf = (x) => (x === 0 ? 0 : Math.floor(Math.log2(Math.abs(x))) + 1);
  const unpacked =
    (bits, isSigned) =>
    ([[[word]]]) =>
      Array.from({ length: 32 / bits }, (_, i) => {
        const shifted = word << (32 - bits * (i + 1));
        const field = isSigned ? shifted >> (32 - bits) : shifted >>> (32 - bits);
        return ulps(3, [Math.max(-1, field / (2 ** (bits - Number(isSigned)) - 1))]);
      });
  const half = (bits) => {
    const [sign, exponent, fraction] = [bits & 0x8000 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
    if (exponent === 0) return hull(0, sign * fraction * 2 ** -24);
    return exponent === 31 ? ANY : k(sign * (1024 + fraction) * 2 ** (exponent - 25));
  };

  return {
    ...Object.fromEntries(Object.entries(componentwise).map(([name, f]) => [name, each(f)])),
    abs: each((x) => rounded(...abs(x))),
    "*": ([a, b], [left, right]) => {
      if (![left, right].some(({ kind }) => kind === "matrix") || a.length === 1 || b.length === 1)
        return each(mul)([a, b]);
      const rows = left.kind === "matrix" ? transposed(columns(a, left.rows)) : [a];
      return columns(b, rows[0].length).flatMap((column) => rows.map((row) => dot(row, column)));
    },
    cross: ([a, b]) =>
      [1, 2, 0].map((i) => sub(mul(a[i], b[(i + 1) % 3]), mul(a[(i + 1) % 3], b[i]))),
    // WGSL sets no bound. This one is that of the cofactors, by rows or by columns, and then some.
    determinant: ([m], [{ rows }]) => {
      const [low, high] = worse(
        determinant(columns(m, rows)),
        determinant(transposed(columns(m, rows))),
      );
      if (m.flat().some((x) => Math.abs(x) ** rows > format.most)) return [ANY];
      return [hull(low - 4 * (high - low), high + 4 * (high - low))];
    },
    distance: ([a, b]) => [length(each(sub)([a, b]))],
    dot: ([a, b]) => [dot(a, b)],
    faceForward: ([n, i, reference]) => {
      const [low, high] = dot(reference, i);
      return n.map((x) => worse(low < 0 ? x : neg(x), high < 0 ? x : neg(x)));
    },
    frexp: ([x]) =>
      x
        .map(([low, high]) => (low === high ? k(low / 2 ** exponentOf(low)) : ANY))
        .concat(x.map(([low, high]) => (low === high ? k(exponentOf(low)) : ANY))),
    length: ([v]) => [length(v)],
    modf: ([x]) => [...x.map((own) => sub(own, trunc(own))), ...x.map(trunc)],
    normalize: ([v]) => v.map((x) => div(x, length(v))),
    reflect: ([i, n]) => i.map((x, axis) => sub(x, mul(mul(k(2), dot(i, n)), n[axis]))),
    refract: ([i, n, [eta]]) => {
      const cosine = dot(n, i);
      const under = sub(k(1), mul(mul(eta, eta), sub(k(1), mul(cosine, cosine))));
      const along = add(mul(eta, cosine), sqrt(under));
      return i.map((x, axis) => (under[1] < 0 ? k(0) : sub(mul(eta, x), mul(along, n[axis]))));
    },
    transpose: ([m], [{ rows }]) => transposed(columns(m, rows)).flat(),
    unpack4x8snorm: unpacked(8, true),
    unpack4x8unorm: unpacked(8, false),
    unpack2x16snorm: unpacked(16, true),
    unpack2x16unorm: unpacked(16, false),
    unpack2x16float: ([[[word]]]) => [half(word & 0xffff), half(word >>> 16)],
    /** An argument as an operation may see it. */
    argument: (value: number): Allowed =>
      Math.abs(value) < format.least ? hull(0, value) : [value, value],
  };
}
