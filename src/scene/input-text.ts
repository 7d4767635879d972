import { type Type, scalarsOf, typeName } from "../ops/types";
import { fromWord } from "../ops/words";
import { at } from "../text/lists";
import { followingText } from "./following";
import { splitValue, toJson } from "./json";
import type { Component } from "./scene";

const MAX_F32_DIGITS = 9;

/** The value of a setting that gives an input exactly these components. */
export function inputText(type: Type, components: readonly Component[]): string {
  const values = scalarsOf(type).map((scalar, index) => {
    const component = at(components, index);
    if (typeof component === "string") return component;
    const value = fromWord(component, scalar);
    return scalar.startsWith("f") ? shortest(value) : value;
  });
  const numbers = values.map(Number);
  const followed = followingText(type, values);
  if (followed) return followed;
  // WGSL has no constant for these.
  const isUnusual = numbers.some((value) => !Number.isFinite(value) || Object.is(value, -0));
  if (!isUnusual) return constantText(type, numbers);
  const json = toJson(type, numbers);
  return typeof json === "string" ? json : JSON.stringify(json);
}

function constantText(type: Type, flat: readonly number[]): string {
  if (type.kind === "scalar") {
    const value = at(flat, 0);
    if (type.scalar === "bool") return String(value !== 0);
    // Written out, such a float would be read as an abstract integer, and overflow it.
    return Math.abs(value) >= 2 ** 63 ? value.toExponential() : String(value);
  }
  const parts = splitValue(type, flat).map((part) => constantText(part.type, part.flat));
  return `${typeName(type)}(${parts.join(", ")})`;
}

/** The number with the fewest digits that rounds to the same f32. */
function shortest(value: number): number {
  for (let digits = 1; digits < MAX_F32_DIGITS && value !== 0; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value === 0 ? value : Number(value.toPrecision(MAX_F32_DIGITS));
}
