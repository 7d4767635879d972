import { isFloat, scalarCount, scalarType, typeName, vectorType } from "../../ops/types";
import { wordsOf } from "../../scene/names";
import type { Arguments } from "./arguments";
import type { Leaf } from "./leaves";

/** What runs over the picture. */
export interface Sweep {
  /** The WGSL for each leaf that does. */
  readonly values: ReadonlyMap<Leaf, string>;
  /** Whether only the column matters, which leaves the rows for a graph. */
  readonly isLine: boolean;
  /** Whether a picture that is not square would stretch it. */
  readonly isSquare: boolean;
  /** The picture's size, as WGSL. */
  readonly size: string;
}

interface Domain {
  readonly min: string;
  readonly max: string;
  /** Whether `min.y` is at the top. */
  readonly isDownward?: boolean;
  /** The third component and the fourth. */
  readonly rest: readonly [z: string, w: string];
}

const [F32, VEC2] = [scalarType("f32"), vectorType("f32", 2)];
const SIZE = "follow(width, height)";

const SPACE: Domain = { min: "vec2f(-1)", max: "vec2f(1)", rest: ["0", "1"] };
const PIXELS: Domain = { min: "vec2f(0)", max: SIZE, isDownward: true, rest: ["0", "1"] };
/** Longitude and latitude. */
const SPHERE: Domain = {
  ...SPACE,
  min: `vec2f(${-Math.PI}, ${-Math.PI / 2})`,
  max: `vec2f(${Math.PI}, ${Math.PI / 2})`,
};
const UNIT: Domain = { ...SPACE, min: "vec2f(0)" };

/** By the words of a vector's name. Anything else is a place in `SPACE`. */
const DOMAINS: [RegExp, Domain][] = [
  [/(^| )(uvw?|st|tex ?coords?)\d*( |$)/, { ...UNIT, isDownward: true }],
  [/^(frag ?(coords?|pos)|pixel( \w+)?)$/, PIXELS],
  [/(^| )(colou?r|col|s?rgba?|hs[vlb]|albedo|linear)( |$)/, { ...UNIT, rest: ["0.5", "1"] }],
  [/(^| )(dir|direction|normal|rd)$/, SPHERE],
];

/**
 * The first vector runs over the picture, or else two scalars called x and y, or else the first
 * number runs along it. `pixel` is the WGSL for a fragment's position.
 */
export function planSweep(
  leaves: readonly Leaf[],
  args: Arguments,
  pixel: string,
): Sweep | undefined {
  const numeric = leaves
    .filter(({ type }) => type.kind !== "matrix" && type.scalar !== "bool")
    .sort((a, b) => a.path.length - b.path.length);
  const vector = numeric.find(({ type }) => type.kind === "vector");
  const [x, y] = ["x", "y"].map((name) => numeric.find(({ path }) => path.join() === name));
  const first =
    vector ?? (y && x) ?? numeric.find(({ type }) => isFloat(type.scalar)) ?? numeric[0];
  if (!first) return undefined;
  const isWhole = !isFloat(first.type.scalar);
  const name = first.path.join("_");

  if (!vector && !(x && y)) {
    const min = args.add(`${name}_min`, F32, isWhole || /^[tu]$/.test(name) ? "0" : "-1");
    const max = args.add(`${name}_max`, F32, isWhole ? "64" : "1");
    const size = args.add("picture_size", VEC2, SIZE);
    const along = `${min} + ${pixel}.x * (${max} - ${min}) / ${size}.x`;
    return {
      values: new Map([[first, converted(first, along)]]),
      isLine: true,
      isSquare: false,
      size,
    };
  }

  const domain = isWhole ? PIXELS : domainOf(first);
  const stem = vector ? name : "xy";
  const [min, max] = [
    args.add(`${stem}_min`, VEC2, domain.min),
    args.add(`${stem}_max`, VEC2, domain.max),
  ];
  const rest = domain.rest
    .slice(0, domain === SPHERE ? 0 : Math.max(0, scalarCount(first.type) - 2))
    .map((value, index) => args.add(`${stem}_${index === 0 ? "z" : "w"}`, F32, value));
  const size = args.add("picture_size", VEC2, SIZE);
  const steps = domain.isDownward ? `${pixel}.xy` : `vec2f(${pixel}.x, ${size}.y - ${pixel}.y)`;
  const point = `(${min} + ${steps} * (${max} - ${min}) / ${size})`;
  const whole =
    domain === SPHERE ? direction(point) : `vec${2 + rest.length}f(${[point, ...rest].join(", ")})`;
  const values: [Leaf, string][] =
    !vector && x && y
      ? [
          [x, converted(x, `${point}.x`)],
          [y, converted(y, `${point}.y`)],
        ]
      : [[first, converted(first, whole)]];
  return {
    values: new Map(values),
    isLine: false,
    isSquare: domain !== PIXELS && domain !== SPHERE,
    size,
  };
}

function domainOf({ path, type }: Leaf): Domain {
  const words = wordsOf(path.at(-1) ?? "").join(" ");
  const domain = DOMAINS.find(([pattern]) => pattern.test(words))?.[1] ?? SPACE;
  return domain === SPHERE && scalarCount(type) !== 3 ? SPACE : domain;
}

/** The middle of the picture looks along +z, and y is up. */
function direction(angles: string): string {
  const [around, up] = [`${angles}.x`, `${angles}.y`];
  return `vec3f(sin(${around}) * cos(${up}), sin(${up}), cos(${around}) * cos(${up}))`;
}

function converted({ type }: Leaf, value: string): string {
  return `${typeName(type)}(${isFloat(type.scalar) ? value : `floor(${value})`})`;
}
