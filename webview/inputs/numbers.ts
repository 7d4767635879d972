import { convertKnown, fits } from "../../src/ops/fold";
import { type Scalar, type Type, isFloat, scalarType } from "../../src/ops/types";
import { toWord } from "../../src/ops/words";
import { inputText } from "../../src/scene/input-text";
import { wordsOf } from "../../src/scene/names";

const DECIMAL = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[fhiu]?$/i;
const HEXADECIMAL = /^([-+]?)(0x[\da-f]+)[iu]?$/i;
const COLOR_WORD =
  /^(colou?rs?|col|tint|albedo|rgba?|background|diffuse|specular|ambient|emissive)\d*$/;

/** The shortest text that reads back as the same bits. */
export function numberText(value: number, scalar: Scalar): string {
  return inputText(scalarType(scalar), [toWord(value, scalar)]);
}

/** Rounded as the shader will have it. Throws a RangeError that says what the type takes. */
export function readNumber(given: string, scalar: Scalar, mustBeFinite = false): number {
  const text = given.trim();
  if (isFloat(scalar) && !mustBeFinite && /^(NaN|-?Infinity)$/.test(text)) return Number(text);
  const [, sign, hexadecimal] = HEXADECIMAL.exec(text) ?? [];
  const number = hexadecimal
    ? Number(hexadecimal) * (sign === "-" ? -1 : 1)
    : Number(DECIMAL.exec(text)?.[1]);
  const value = isFloat(scalar)
    ? Number(convertKnown(number, "abstract-float", scalar))
    : number + 0;
  if (fits(value, scalar)) return value;
  if (scalar === "u32") throw new RangeError("It takes a whole number from 0 to 4294967295.");
  if (scalar === "i32")
    throw new RangeError("It takes a whole number from -2147483648 to 2147483647.");
  if (Number.isNaN(number)) throw new RangeError("It takes a number, such as 0.5 or 1e-3.");
  throw new RangeError(`That is too large for ${scalar}.`);
}

export type Ends = readonly [low: number, high: number];

/** Round ends that leave these values room to grow. */
export function guessEnds(values: readonly number[], scalar: Scalar): Ends {
  const finite = values.filter(Number.isFinite);
  const largest = Math.max(0, ...finite.map(Math.abs));
  const isFraction = largest === 0 || (largest >= 0.1 && largest < 1);
  const room = isFloat(scalar) ? (isFraction ? 1 : largest * 2) : Math.max(largest * 2, 10);
  const power = 10 ** Math.floor(Math.log10(room));
  const round = [1, 2, 5].find((step) => step * power >= room * (1 - 1e-6)) ?? 10;
  const high = Math.min(Number((round * power).toPrecision(1)), GREATEST[scalar] ?? Infinity);
  const isSigned = finite.some((value) => value < 0) || (largest === 0 && isFloat(scalar));
  return [isSigned ? -high : 0, high];
}

const GREATEST: Partial<Record<Scalar, number>> = {
  f32: 3.4e38,
  f16: 65504,
  i32: 2 ** 31 - 1,
  u32: 2 ** 32 - 1,
};

/** A power of ten, so that a drag gives short numbers. */
export function stepOf([low, high]: Ends, scalar: Scalar): number {
  if (!isFloat(scalar) || high === low) return 1;
  return Number(`1e${Math.floor(Math.log10((high - low) / 100))}`);
}

export function isColor(name: string, type: Type): boolean {
  if (type.kind !== "vector" || type.size < 3 || !isFloat(type.scalar)) return false;
  return wordsOf(name.split(".").at(-1) ?? "").some((word) => COLOR_WORD.test(word));
}

/** No curve is applied: 0 to 1 is 00 to ff, as the picture has it. */
export function toHexColor(channels: readonly number[]): string {
  const levels = channels.slice(0, 3).map((value) => Math.min(Math.max(value || 0, 0), 1) * 255);
  return `#${levels.map((level) => Math.round(level).toString(16).padStart(2, "0")).join("")}`;
}

/** Three decimals tell all 256 levels apart. */
export function fromHexColor(color: string): number[] {
  return [1, 3, 5].map((start) =>
    Number((parseInt(color.slice(start, start + 2), 16) / 255).toFixed(3)),
  );
}
