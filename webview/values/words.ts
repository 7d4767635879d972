import { type Notation, formatBits } from "../../src/digits/format";
import type { Label } from "../../src/digits/label";
import { vectorType } from "../../src/ops/types";
import { toWord } from "../../src/ops/words";
import { plain, valueText } from "../../src/report/values";
import type { Pixel } from "../../src/scene/scene";
import { valueAt, valueParts } from "../../src/scene/value-frame";
import { at } from "../../src/text/lists";
import { squeezeToLevel, unsqueezeLevel } from "../../src/values/squeeze";
import { type ShownValue, bitsAt } from "./current";

export const COMPONENTS = ["x", "y", "z", "w"];

/** What is shown, as the shader would name it. */
export function titleOf({ answer: { print, request }, view, whole, frame }: ShownValue): string {
  if (view.pass === "count") return `passes of ${print.expression}`;
  const { path } = at(valueParts(print.type), request.part);
  const isPart = frame.size < whole.size;
  if (isPart && view.component === "length") return `length(${operand(print.expression, path)})`;
  const step = isPart ? `.${at(COMPONENTS, Number(view.component))}` : "";
  return operand(print.expression, path + step);
}

export function valueTextAt(shown: ShownValue, pixel: Pixel, notation?: Notation): string {
  const { frame } = shown;
  const value = valueAt(frame, pixel);
  return typeof value === "string"
    ? value
    : valueText(vectorType(frame.scalar, frame.size), value, notation, bitsAt(shown, pixel));
}

/** The pixel's 8-bit colour in the squeeze encoding, and what each channel alone would tell. */
export function squeezeAt(
  { frame, scheme }: ShownValue,
  pixel: Pixel,
): { color: string; decodings: string[] } | undefined {
  const value = scheme.map === "squeeze" && valueAt(frame, pixel);
  if (!Array.isArray(value) || !value.every(Number.isFinite)) return undefined;
  const levels = value.slice(0, 3).map((own) => squeezeToLevel(own, scheme.factor));
  const channels = frame.size === 1 ? [0, 0, 0].fill(at(levels, 0)) : [...levels, 0].slice(0, 3);
  const decodings = levels.map((level) => {
    const { value: middle, low, high } = unsqueezeLevel(level, scheme.factor);
    return `${roughText(middle)} (${roughText(low)} to ${roughText(high)})`;
  });
  return { color: `rgb(${channels.join(", ")})`, decodings };
}

/** The same, as rows for the label. */
export function squeezeLabel(value: ShownValue | undefined, pixel: Pixel): Label {
  const squeezed = value && squeezeAt(value, pixel);
  if (!squeezed) return [];
  return [
    [{ text: titleOf(value), role: "name" }, plain(` squeezed is ${squeezed.color}`)],
    ...squeezed.decodings.map((text, channel) => [
      plain(`${value.frame.size > 1 ? `${at("rgb", channel)} ` : ""}decodes to ${text}`),
    ]),
  ];
}

/** For a figure that is no value of the shader's, such as the edge of a bin. */
export function roughText(value: number): string {
  return formatBits(toWord(value, "f32"), "f32", 4);
}

function operand(expression: string, path: string): string {
  return (path === "" || /^[\w.[\]]+$/.test(expression) ? expression : `(${expression})`) + path;
}
