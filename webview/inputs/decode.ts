import { sizeOf, tailOf } from "../../src/headless/extents";
import { layoutOf } from "../../src/language/layout";
import { type Scalar, scalarsOf, typeName } from "../../src/ops/types";
import { toWord } from "../../src/ops/words";
import type { InputChanges } from "../../src/protocol/panel-inputs";
import { toJson } from "../../src/scene/json";
import { readScalar, unpack, viewOf } from "../../src/scene/pack";
import type { Scene, Variable } from "../../src/scene/scene";
import { at, times } from "../../src/text/lists";
import { numberText } from "./numbers";
import { type Stretch, stretchesOf } from "./stretches";

const MAX_STRAYS = 3;

/** How many whole elements these bytes give an array that is sized at run time. */
export function lengthIn({ type }: Variable, bytes: Uint8Array): number {
  const tail = tailOf(type);
  return tail ? Math.max(1, Math.floor((bytes.length - tail.offset) / tail.stride)) : 1;
}

/** What the bytes hold there, and whether that is a sign of a fault. */
export function decodeStretch(
  { kind, type, offset, size }: Stretch,
  bytes: Uint8Array,
): { text: string; isWrong: boolean } {
  if (kind === "padding") {
    const own = bytes.subarray(offset, offset + size);
    const isWrong = own.some(Boolean);
    return { text: isWrong ? strayText(own, at(scalarsOf(type), 0)) : "", isWrong };
  }
  if (kind !== "value") return { text: "", isWrong: false };
  const texts = scalarsOf(type).map((scalar, index) => {
    const width = scalar === "f16" ? 2 : 4;
    const start = offset + index * width;
    if (start + width > bytes.length) return "missing";
    return numberText(readScalar(viewOf(bytes), start, scalar), scalar);
  });
  return { text: texts.join(", "), isWrong: texts.includes("missing") };
}

/** What shows that the host and the shader disagree on the layout. */
export function findMismatches(variable: Variable, bytes: Uint8Array): string[] {
  const { name, type } = variable;
  const length = lengthIn(variable, bytes);
  const strays: Stretch[] = [];
  let firstMissing: Stretch | undefined;
  for (const stretch of stretchesOf(name, type, length, Infinity)) {
    const { kind, offset, size } = stretch;
    if (kind === "padding" && bytes.subarray(offset, offset + size).some(Boolean))
      strays.push(stretch);
    if (kind === "value" && offset + size > bytes.length) {
      firstMissing = stretch;
      break;
    }
  }
  const notes = strays.slice(0, MAX_STRAYS).map((stray) => {
    const hint =
      stray.type.kind === "vector" && stray.type.size === 3
        ? ` A ${typeName(stray.type)} has ${layoutOf(stray.type).size} bytes, but what follows starts at byte ${stray.offset + stray.size}.`
        : "";
    const { text } = decodeStretch(stray, bytes);
    return `The padding at byte ${stray.offset}, after \`${stray.name}\`, holds ${text}, which the shader never reads.${hint}`;
  });
  if (strays.length > MAX_STRAYS)
    notes.push(`So do ${strays.length - MAX_STRAYS} more stretches of padding.`);
  const size = sizeOf(type, length);
  if (size === bytes.length) return notes;
  const tail = tailOf(type);
  const takes = tail
    ? `${tail.offset > 0 ? `${tail.offset} and then ` : ""}${tail.stride} for each element`
    : size;
  const lack = firstMissing
    ? ` The data runs out at \`${firstMissing.name}\`.`
    : bytes.length < size
      ? " Only the padding at the end is missing, but a binding must have room for it."
      : ` The last ${bytes.length - size} are never read.`;
  return [`There are ${bytes.length} bytes, and \`${name}\` takes ${takes}.${lack}`, ...notes];
}

/** The changes that give the shader these bytes. What they do not reach stays as it is. */
export function applyingBytes(
  { inputs, tables }: Pick<Scene, "inputs" | "tables">,
  variable: Variable,
  bytes: Uint8Array,
): InputChanges {
  const values = inputs.flatMap(({ name, type, offset = 0, variable: owner }) => {
    if (owner !== variable.name || offset + layoutOf(type).size > bytes.length) return [];
    const scalars = scalarsOf(type);
    const components = unpack(type, bytes, offset).map((value, index) =>
      toWord(value, at(scalars, index)),
    );
    return [[name, { type: typeName(type), components }] as const];
  });
  const options = tables.flatMap(({ name, element, offset, stride, length, variable: owner }) => {
    const isTail = offset === tailOf(variable.type)?.offset;
    const count = Math.min(
      Math.floor((bytes.length - offset) / stride),
      isTail ? Infinity : Number(length),
    );
    if (owner !== variable.name || count < 1) return [];
    const list = times(count, (index) =>
      toJson(element, unpack(element, bytes, offset + index * stride)),
    );
    const contents = [name, JSON.stringify(list)] as const;
    return isTail ? [contents, [`${name}.length`, String(count)] as const] : [contents];
  });
  return { values: Object.fromEntries(values), options: Object.fromEntries(options) };
}

/** Padding has no type, so it is read as its neighbour is. */
function strayText(own: Uint8Array, neighbour: Scalar): string {
  const width = neighbour === "f16" ? 2 : 4;
  if (own.length % width !== 0 || own.length > 16)
    return `${own.filter(Boolean).length} bytes that are not zero`;
  const read = (index: number): string =>
    numberText(readScalar(viewOf(own), index * width, neighbour), neighbour);
  return `${times(own.length / width, read).join(", ")} (as ${neighbour})`;
}
