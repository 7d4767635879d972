import { type LoadedFile, onceForEachFile, textOf } from "../assets/file";
import { checkExpression } from "../language/check-expression";
import { coerce, evaluate } from "../language/constants";
import { layoutOf, scalarOffsets, strideOf } from "../language/layout";
import { parseExpression } from "../language/parse";
import type { Program } from "../language/program";
import { type Scalar, type Type, isFloat, scalarCount, scalarsOf, typeName } from "../ops/types";
import { cached } from "../text/cached";
import { messageOf } from "../text/diagnostic";
import { LIMITS, pastLimit } from "../text/limits";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import { readFollowing } from "./following";
import { fromJson } from "./json";
import { pack, unpack } from "./pack";
import {
  type Part,
  UnknownInput,
  childOf,
  findPart,
  isInTable,
  isTable,
  leavesOf,
  nameOf,
} from "./paths";
import type { Fill } from "./resources";
import type { Live, Variable } from "./scene";
import { type Choice, type Setting, type Settings, countUpTo, pathIn } from "./settings";
import { MAX_BUFFER_BYTES } from "./variables";

export interface SetScalar {
  readonly scalar: Scalar;
  readonly value: Live | number;
  readonly setting: Setting;
}

/** What a table was filled with, and how many elements that holds if it says. */
type Filling = Choice<Fill> & { readonly count?: number };

/** One thing that a setting does. A setting does all of its own or none. */
type Effect =
  | { readonly part: Part; readonly flat: readonly (Live | number)[] }
  | { readonly part: Part; readonly fill: Fill; readonly count?: number };

const parseJson = onceForEachFile((file): unknown => JSON.parse(textOf(file)));

/** What settings have done to the variables. */
export class Assignments {
  /** By a table's name. */
  readonly fills = new Map<string, Filling>();
  readonly lengths = new Map<string, Choice<number | "pixels">>();
  private readonly scalars = new Map<string, Map<number, SetScalar>>();

  /** `others` are the names of textures and samplers, whose settings are not read here. */
  constructor(
    private readonly program: Program,
    private readonly variables: readonly Variable[],
    private readonly settings: Settings,
    private readonly others: readonly string[],
  ) {
    for (const setting of settings.all) {
      const { name } = setting;
      if (!name.includes(":") && !others.includes(at(name.split("."), 0))) this.apply(setting);
    }
  }

  /** By byte offset. */
  scalarsOf({ name }: Variable): Map<number, SetScalar> {
    return cached(this.scalars, name, () => new Map());
  }

  private apply(setting: Setting): void {
    const { name, value: text, origin = "set" as const } = setting;
    let part: Part | undefined;
    let table: Part | undefined;
    try {
      table = this.tableMeasuredBy(name);
      part = table ?? findPart(this.variables, name, this.others);
      if (table) this.lengths.set(nameOf(table), { value: readLength(table, text), text, origin });
      else for (const effect of this.effectsOf(part, setting)) this.take(effect, setting);
    } catch (error) {
      if (error instanceof UnknownInput && setting.mayBeStale) return;
      const file = pathIn(text) === undefined ? "" : ` to ${text}`;
      const own = table ? `${nameOf(table)}.length` : part && nameOf(part);
      const type = part && !table ? ` (${typeName(part.type)})` : "";
      const subject = own ? `Cannot set \`${own}\`${type}${file}. ` : "";
      this.settings.reject(setting, subject + messageOf(error), own);
    }
  }

  private tableMeasuredBy(name: string): Part | undefined {
    const owner = /^(.+)\.length$/.exec(name)?.[1];
    const part = owner === undefined ? undefined : findPart(this.variables, owner, this.others);
    return part && isTable(part) ? part : undefined;
  }

  private effectsOf(part: Part, { value: text, span }: Setting): Effect[] {
    const tables = leavesOf(part).filter(isTable);
    const fill = tables.length > 0 ? readFill(text) : undefined;
    if (
      tables.length > 0 &&
      text !== "zeros" &&
      !/\.bin"$/i.test(text) &&
      !tables.every(hasListableElements)
    )
      throw new RangeError(`${pastLimit("One element", LIMITS.value)} Use zeros, or a .bin file.`);
    if (fill) return tables.map((table) => ({ part: table, fill }));
    const file = this.settings.file(text);
    if (file) {
      return /\.json"$/i.test(text) ? fromData(part, parseJson(file)) : fromBytes(part, file);
    }
    if (tables.length > 0 && /^[[{]/.test(text)) return fromData(part, JSON.parse(text));
    if (tables.length > 0 && !/^array\b/.test(text)) {
      throw new SyntaxError("Write zeros, ramp, random, a list, or a file's path in quotes.");
    }
    if (isTable(part)) return [fromElements(part, readElements(this.program, text, part, span))];
    const followed = readFollowing(text, part.type);
    const isFixed = part.variable.space === "override" || isInTable(part);
    if (followed && isFixed) throw new TypeError("An override or a table cannot follow anything.");
    if (followed?.includes("repeat") && part.variable.space === "storage")
      throw new TypeError("Only a uniform can follow `repeat`.");
    return [{ part, flat: followed ?? readValue(this.program, text, part.type, span) }];
  }

  private take(effect: Effect, setting: Setting): void {
    const { type, offset, variable } = effect.part;
    const scalars = this.scalarsOf(variable);
    if ("flat" in effect) {
      const offsets = scalarOffsets(type, offset);
      for (const [index, scalar] of scalarsOf(type).entries())
        scalars.set(at(offsets, index), { scalar, value: at(effect.flat, index), setting });
      return;
    }
    const { fill: value, count } = effect;
    this.fills.set(nameOf(effect.part), {
      value,
      count,
      text: setting.value,
      origin: setting.origin ?? "set",
    });
    const end = isSizedLate(type) ? Infinity : offset + layoutOf(type).size;
    for (const byte of scalars.keys()) if (byte >= offset && byte < end) scalars.delete(byte);
  }
}

/** A value is a WGSL constant expression, or JSON where the two cannot be confused. */
export function readValue(program: Program, text: string, type: Type, span: Span): number[] {
  const isFloatScalar = type.kind === "scalar" && isFloat(type.scalar);
  if (/^(NaN|-?Infinity|-0)$/.test(text) && isFloatScalar) return fromJson(type, text);
  if (/^[[{"]/.test(text)) return fromJson(type, JSON.parse(text));
  const from = { scope: program.scope, offset: 0 };
  const expression = checkExpression(parseExpression(text, span), from);
  return evaluate(coerce(expression, type), new Map()).map(Number);
}

export function elementIn({ type }: Part): Type {
  return type.kind === "array" ? type.element : type;
}

/** A fill has a rule for each number of an element. */
export function hasListableElements(table: Part): boolean {
  return scalarCount(elementIn(table)) <= LIMITS.value.most;
}

export function isSizedLate(type: Type): boolean {
  return type.kind === "array" && type.count === undefined;
}

/** The most elements that a table can have. */
export function capacityOf(table: Part): number {
  const most = Math.floor((MAX_BUFFER_BYTES - table.offset) / strideOf(elementIn(table)));
  return (table.type.kind === "array" ? table.type.count : undefined) ?? most;
}

function readFill(text: string): Fill | undefined {
  if (text === "zeros" || text === "ramp" || text === "guess") return { kind: text };
  const random = /^random(?:\s*\(\s*(\d+)\s*\))?$/.exec(text);
  return random ? { kind: "random", seed: Number(random[1] ?? 1) } : undefined;
}

function readLength(table: Part, text: string): number | "pixels" {
  if (!isSizedLate(table.type)) throw new TypeError("Its length is fixed by its type.");
  return text === "pixels" ? text : countUpTo(LIMITS.storageBuffer, capacityOf(table))(text);
}

function readElements(program: Program, text: string, table: Part, span: Span): number[] {
  const { type } = checkExpression(parseExpression(text, span), {
    scope: program.scope,
    offset: 0,
  });
  const count = type.kind === "array" ? type.count : 1;
  return readValue(program, text, { kind: "array", element: elementIn(table), count }, span);
}

function fromData(part: Part, json: unknown): Effect[] {
  const { type } = part;
  if (isTable(part)) return [fromElements(part, flatElements(elementIn(part), json))];
  if (type.kind !== "struct" || !leavesOf(part).some(isTable))
    return [{ part, flat: fromJson(type, json) }];
  const given = new Map<string, unknown>(Object.entries(json ?? {}));
  const names = type.members.map(({ name }) => name);
  if (given.size !== names.length || !names.every((name) => given.has(name)))
    throw new TypeError(`Expected an object with ${names.join(", ")}.`);
  return names.flatMap((name, index) => fromData(childOf(part, index) ?? part, given.get(name)));
}

/** A list of elements, or of all their numbers one after another, as hosts often keep them. */
function flatElements(element: Type, json: unknown): number[] {
  if (!Array.isArray(json)) throw new TypeError("Expected a list.");
  const items: unknown[] = json;
  if (items.some((item) => typeof item === "object"))
    return items.flatMap((item) => fromJson(element, item));
  const scalars = scalarsOf(element);
  if (items.length % scalars.length !== 0) {
    throw new TypeError(
      `${items.length} numbers do not make whole elements of ${scalars.length} each.`,
    );
  }
  return items.flatMap((item, index) =>
    fromJson({ kind: "scalar", scalar: at(scalars, index % scalars.length) }, item),
  );
}

function fromElements(table: Part, flat: readonly number[]): Effect {
  const element = elementIn(table);
  const bytes = pack(element, flat, strideOf(element));
  return filledWith(table, bytes, flat.length / scalarCount(element));
}

function fromBytes(part: Part, { bytes }: LoadedFile): Effect[] {
  const leaves = leavesOf(part);
  const last = at(leaves, leaves.length - 1);
  const { size } = layoutOf(part.type);
  // A host need not send the padding at the end, and a table that is too short ends in zeros.
  const least = last.offset - part.offset + (isTable(last) ? 0 : layoutOf(last.type).size);
  if (bytes.length < least || (bytes.length > size && !isSizedLate(last.type)))
    throw new RangeError(`The file has ${bytes.length} bytes, and this takes ${size}.`);
  return leaves.map((leaf) => {
    const start = leaf.offset - part.offset;
    if (!isTable(leaf)) return { part: leaf, flat: unpack(leaf.type, bytes, start) };
    const own = bytes.subarray(
      start,
      isSizedLate(leaf.type) ? undefined : start + layoutOf(leaf.type).size,
    );
    const stride = strideOf(elementIn(leaf));
    if (own.length % stride === 0) return filledWith(leaf, own, own.length / stride);
    throw new RangeError(
      `\`${nameOf(leaf)}\` gets ${own.length} bytes, which do not make whole elements of ${stride} each.`,
    );
  });
}

function filledWith(table: Part, bytes: Uint8Array, count: number): Effect {
  if (count >= 1 && count <= capacityOf(table))
    return { part: table, fill: { kind: "bytes", bytes }, count };
  if (count > 0 && isSizedLate(table.type))
    throw new RangeError(pastLimit(`With ${count} elements, it`, LIMITS.storageBuffer));
  throw new RangeError(`It holds from 1 to ${capacityOf(table)} elements, and this has ${count}.`);
}
