// WebAssembly's binary format, as far as the compiler needs it.

/** Bytes, nested so that an expression is built without copying its operands. */
export type Wasm = number | readonly Wasm[];

const VALUE_TYPES = { i32: 0x7f, v128: 0x7b } as const;
export type ValueType = keyof typeof VALUE_TYPES;

export interface Signature {
  readonly parameters: readonly ValueType[];
  readonly results: readonly ValueType[];
}

/** Of a function that takes this many i32, and gives one. */
export function onWords(count: number): Signature {
  return { parameters: new Array<ValueType>(count).fill("i32"), results: ["i32"] };
}

export interface FunctionCode extends Signature {
  readonly locals: readonly ValueType[];
  readonly body: Wasm;
  readonly exportedAs?: string;
}

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { type: 1, import: 2, function: 3, export: 7, code: 10 };
const [FUNCTION, MEMORY, FUNCTION_TYPE, END] = [0, 2, 0x60, 0x0b];

/** Engines refuse a function with more than 50,000 locals or 7,654,321 bytes. */
const [MOST_LOCALS, MOST_BYTES] = [40_000, 7_000_000];

/** The code is too large to compile, and is left to the reference evaluator. */
export class Uncompilable extends Error {}

export function unsigned(value: number): Wasm {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

export function signed(value: number): Wasm {
  return value >= -0x40 && value < 0x40
    ? value & 0x7f
    : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

/** It imports `host.memory` and `host.call`, which is function 0. The others follow in order. */
export function encodeModule(call: Signature, functions: readonly FunctionCode[]): Uint8Array {
  const types = (names: readonly ValueType[]): Wasm => list(names.map((one) => VALUE_TYPES[one]));
  const section = (kind: keyof typeof SECTIONS, entries: readonly Wasm[]): Wasm => [
    SECTIONS[kind],
    list(flattened(list(entries))),
  ];
  return Uint8Array.from(
    flattened([
      HEADER,
      section(
        "type",
        [call, ...functions].map((one) => [
          FUNCTION_TYPE,
          types(one.parameters),
          types(one.results),
        ]),
      ),
      section("import", [
        [name("host"), name("call"), FUNCTION, 0],
        [name("host"), name("memory"), MEMORY, 0, 0],
      ]),
      section(
        "function",
        functions.map((_, index) => unsigned(index + 1)),
      ),
      section(
        "export",
        functions.flatMap(({ exportedAs }, index) =>
          exportedAs ? [[name(exportedAs), FUNCTION, unsigned(index + 1)]] : [],
        ),
      ),
      section("code", functions.map(encodeFunction)),
    ]),
  );
}

function encodeFunction({ locals, body }: FunctionCode): Wasm {
  const bytes = flattened([list(locals.map((type) => [1, VALUE_TYPES[type]])), body, END]);
  if (locals.length > MOST_LOCALS || bytes.length > MOST_BYTES) throw new Uncompilable();
  return list(bytes);
}

function list(entries: readonly Wasm[]): Wasm {
  return [unsigned(entries.length), entries];
}

function name(text: string): Wasm {
  return list(Array.from(text, (letter) => letter.charCodeAt(0)));
}

function flattened(code: Wasm, bytes: number[] = []): number[] {
  if (typeof code === "number") bytes.push(code);
  else for (const part of code) flattened(part, bytes);
  return bytes;
}
