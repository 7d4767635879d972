import { extname } from "node:path";
import { contentsOf, sizedType } from "../headless/contents";
import { UsageError } from "../headless/errors";
import { type Need, storageNeed } from "../headless/needs";
import type { ShaderFile } from "../headless/shader-file";
import { layoutOf } from "../language/layout";
import { scalarCount, typeName } from "../ops/types";
import { valueText } from "../report/values";
import { bufferSize } from "../scene/buffers";
import { splitValue, toJson } from "../scene/json";
import { unpack } from "../scene/pack";
import {
  type Part,
  UnknownInput,
  findPart,
  isTable,
  leavesOf,
  nameOf,
  wholeOf,
} from "../scene/paths";
import type { Variable } from "../scene/scene";
import { type ShaderRequest, prepare } from "../shader/prepare";
import { hasError, messageOf } from "../text/diagnostic";
import { LIMITS, pastLimit } from "../text/limits";
import { at } from "../text/lists";
import { withEngine } from "./engines";
import type { CommonOptions } from "./options";
import type { Outcome } from "./outcome";
import { write } from "./output";

export interface DumpOptions extends CommonOptions {
  readonly buffer?: string;
  readonly output?: string;
}

/** A part with its length known, and its own bytes. */
interface Dumped {
  readonly part: Part;
  readonly bytes: Uint8Array;
}

export function dumpNeed({ buffer }: DumpOptions, request: ShaderRequest): Need {
  if (buffer === undefined) return storageNeed();
  const { variables, diagnostics } = prepare(request);
  return storageNeed(hasError(diagnostics) ? buffer : partNamed(variables, buffer).variable.name);
}

export async function dump(file: ShaderFile, options: DumpOptions): Promise<Outcome> {
  const { buffer, output, engine: engineName } = options;
  const { scene } = file.requireShader();
  const parts =
    buffer === undefined
      ? buffersAmong(scene.variables).map(wholeOf)
      : [partNamed(scene.variables, buffer)];
  if (output && parts.length > 1)
    throw new UsageError(`-o needs --buffer NAME. Choose from ${parts.map(nameOf).join(", ")}.`);

  const isJson = extname(output ?? "").toLowerCase() === ".json";
  if (isJson || !output) requireListable(file, parts);

  const variables = parts.map(({ variable }) => variable);
  const contents = await withEngine(file, options, (engine) => contentsOf(file, engine, variables));
  const dumped = parts.map((part, index) => cut(part, at([...contents.values()], index)));
  const json = { engine: engineName, entry: scene.entry };
  const where = `\`${scene.entry}\` on the ${engineName.toUpperCase()}`;
  if (output) {
    const { part, bytes } = at(dumped, 0);
    await write(output, [isJson ? `${JSON.stringify(valueOf({ part, bytes }))}\n` : bytes]);
    return { json, lines: [`Wrote ${output}: \`${nameOf(part)}\` after ${where}.`] };
  }
  // Either form of a large buffer takes seconds to make.
  if (!options.json) return { json, lines: [`after ${where}`, ...dumped.flatMap(linesOf)] };
  const buffers = dumped.map((own) => ({
    name: nameOf(own.part),
    type: typeName(own.part.type),
    value: valueOf(own),
  }));
  return { json: { ...json, buffers }, lines: [] };
}

function requireListable(file: ShaderFile, parts: readonly Part[]): void {
  const counts = parts.map(({ variable, type, offset }) => {
    const size = bufferSize(file.requireShader().scene, variable, file.moment);
    return scalarCount(sizedType(type, size - offset));
  });
  if (counts.reduce((a, b) => a + b, 0) <= LIMITS.dump.most) return;
  const advice = "Choose a part with --buffer, or write its bytes with -o OUT.bin.";
  throw new UsageError(`${pastLimit("This", LIMITS.dump)} ${advice}`);
}

function buffersAmong(variables: readonly Variable[]): Variable[] {
  return variables.filter(({ space }) => space === "storage");
}

function partNamed(variables: readonly Variable[], name: string): Part {
  const buffers = buffersAmong(variables);
  const whole = buffers.find((own) => own.name === name);
  try {
    return whole ? wholeOf(whole) : findPart(buffers, name);
  } catch (error) {
    if (!(error instanceof UnknownInput)) throw new UsageError(messageOf(error));
    const names = buffers.flatMap((own) => leavesOf(wholeOf(own))).map(nameOf);
    const advice = names.length > 0 ? `Choose from ${names.join(", ")}.` : "This shader has none.";
    throw new UsageError(`There is no storage buffer \`${name}\`. ${advice}`);
  }
}

function cut(part: Part, buffer: Uint8Array): Dumped {
  const type = sizedType(part.type, buffer.length - part.offset);
  const bytes = buffer.subarray(part.offset, part.offset + layoutOf(type).size);
  if (bytes.length > 0) return { part: { ...part, type }, bytes };
  const whole = { ...part.variable, type: sizedType(part.variable.type, buffer.length) };
  const table = at(leavesOf(wholeOf(whole)).reverse(), 0);
  throw new UsageError(
    `There is no \`${nameOf(part)}\`: \`${nameOf(table)}\` is an ${typeName(table.type)}.`,
  );
}

function valueOf({ part: { type }, bytes }: Dumped): ReturnType<typeof toJson> {
  return toJson(type, unpack(type, bytes));
}

/** One line for each input, and for each element of a table. */
function linesOf({ part, bytes }: Dumped): string[] {
  return leavesOf(part).flatMap((leaf) => {
    const [name, flat] = [nameOf(leaf), unpack(leaf.type, bytes, leaf.offset - part.offset)];
    if (!isTable(leaf)) return `${name} = ${valueText(leaf.type, flat)}`;
    return splitValue(leaf.type, flat).map(
      (element, index) => `${name}[${index}] = ${valueText(element.type, element.flat)}`,
    );
  });
}
