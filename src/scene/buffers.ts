import { layoutOf, roundUp } from "../language/layout";
import { fromWord } from "../ops/words";
import { fillTable } from "./fills";
import { pack, viewOf, writeScalar } from "./pack";
import type { Table } from "./resources";
import type { Moment, Scene, Variable } from "./scene";
import { inputValue } from "./values";
import { MAX_BUFFER_BYTES } from "./variables";

type Contents = Pick<Scene, "inputs" | "tables" | "camera">;

const latest = new WeakMap<Variable, { key: string; bytes: Uint8Array<ArrayBuffer> }>();

export function tableLength({ length, offset, stride }: Table, { width, height }: Moment): number {
  if (length !== "pixels") return length;
  return Math.min(width * height, Math.floor((MAX_BUFFER_BYTES - offset) / stride));
}

/** A multiple of 4. With a table that is sized at run time, `arrayLength` is worked out from it. */
export function bufferSize(
  { tables }: Pick<Scene, "tables">,
  { name, type }: Variable,
  moment: Moment,
): number {
  const last = tables.findLast(({ variable }) => variable === name);
  const end = last ? last.offset + tableLength(last, moment) * last.stride : 0;
  return roundUp(Math.max(end, layoutOf(type).size), 4);
}

/**
 * What a uniform or storage buffer holds when a frame starts afresh. The same array comes back for
 * as long as nothing in it changes, so it must not be written to.
 */
export function bufferBytes(
  scene: Contents,
  variable: Variable,
  moment: Moment,
): Uint8Array<ArrayBuffer> {
  const size = bufferSize(scene, variable, moment);
  const packed = scene.inputs
    .filter((input) => input.variable === variable.name)
    .map((input) => ({
      offset: input.offset,
      bytes: pack(input.type, inputValue(input, moment, scene.camera)),
    }));
  const key = `${size} ${packed.map(({ bytes }) => bytes.join()).join()}`;
  const known = latest.get(variable);
  if (known?.key === key) return known.bytes;

  const bytes = new Uint8Array(size);
  for (const input of packed) bytes.set(input.bytes, input.offset);
  for (const table of scene.tables.filter((own) => own.variable === variable.name)) {
    const end = table.offset + tableLength(table, moment) * table.stride;
    fillTable(table, bytes.subarray(table.offset, end));
    for (const { offset, scalar, word } of table.patches) {
      if (offset < end) writeScalar(viewOf(bytes), offset, scalar, fromWord(word, scalar));
    }
  }
  latest.set(variable, { key, bytes });
  return bytes;
}
