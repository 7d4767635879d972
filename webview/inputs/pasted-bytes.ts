import { halfToBits } from "../../src/ops/scalar/half";
import { at } from "../../src/text/lists";

export interface Pasted {
  readonly bytes: Uint8Array;
  /** How the text was taken, since some texts could be taken two ways. */
  readonly readAs: string;
}

interface ElementKind {
  readonly size: number;
  /** Absent for floats. */
  readonly range?: readonly [number, number];
  write(view: DataView, offset: number, value: number): void;
}

const MAX_BYTES = 1 << 20;

const integers = (size: number, isSigned: boolean): ElementKind => ({
  size,
  range: isSigned ? [-(256 ** size) / 2, 256 ** size / 2 - 1] : [0, 256 ** size - 1],
  write(view, offset, value) {
    for (let byte = 0; byte < size; byte++) view.setUint8(offset + byte, value >> (8 * byte));
  },
});

const ARRAYS: Record<string, ElementKind> = {
  Int8Array: integers(1, true),
  Uint8Array: integers(1, false),
  Uint8ClampedArray: integers(1, false),
  Int16Array: integers(2, true),
  Uint16Array: integers(2, false),
  Int32Array: integers(4, true),
  Uint32Array: integers(4, false),
  Float16Array: {
    size: 2,
    write: (view, offset, value) => {
      view.setUint16(offset, halfToBits(value), true);
    },
  },
  Float32Array: {
    size: 4,
    write: (view, offset, value) => {
      view.setFloat32(offset, value, true);
    },
  },
  Float64Array: {
    size: 8,
    write: (view, offset, value) => {
      view.setFloat64(offset, value, true);
    },
  },
};

/** Reads bytes as consoles and dump tools print them. Throws an Error that says what is wrong. */
export function readPasted(given: string): Pasted {
  const text = given.trim();
  const pasted = isDump(text) ? readDump(text) : readPrinted(text);
  if (pasted.bytes.length === 0) throw new SyntaxError("There are no bytes in this.");
  if (pasted.bytes.length > MAX_BYTES) throw new RangeError("Paste at most 1 MiB.");
  return pasted;
}

function readPrinted(text: string): Pasted {
  // Chrome lists an array's properties after its items, and may cut those short instead.
  const items = text.replace(/,?\s*\b(buffer|byteLength):.*/s, "");
  if (/…|\.\.\./.test(items))
    throw new SyntaxError("The console cut this short. Print all of it, as `array.join()` does.");
  const angled = /<(?:Buffer)?([\s\da-f]*)>/i.exec(items)?.[1];
  if (angled !== undefined) return readHex(wordsIn(angled));

  const [, name, count] = /\b(\w+\d\w*Array)\b\s*(?:\((\d+)\))?/.exec(items) ?? [];
  const words = wordsIn(/[[{]([^\]}]*)/.exec(items)?.[1] ?? items);
  if (name === undefined) return readBare(words, items.includes(","));
  if (count !== undefined && Number(count) !== words.length)
    throw new SyntaxError(`This ${name} has ${count} items, and ${words.length} were pasted.`);
  return { bytes: readItems(words, name), readAs: `a ${name}` };
}

function readBare(words: readonly string[], hasCommas: boolean): Pasted {
  const all = (pattern: RegExp): boolean => words.every((word) => pattern.test(word));
  const isPadded = words.some((word) => /^0\d|[a-df]|^e|e$/i.test(word));
  if (all(/^([\da-f]{2})+$/i) && (!hasCommas || isPadded)) return readHex(words);
  if (all(/^0x[\da-f]{8}$/i))
    return { bytes: readItems(words, "Uint32Array"), readAs: "little-endian 32-bit words" };
  if (all(/^(\d+|0x[\da-f]+)$/i))
    return { bytes: readItems(words, "Uint8Array"), readAs: "a list of bytes" };
  return { bytes: readItems(words, "Float32Array"), readAs: "32-bit floats" };
}

function readItems(words: readonly string[], name: string): Uint8Array {
  const kind = ARRAYS[name];
  if (!kind) throw new SyntaxError(`A ${name} cannot be read. Print a Uint8Array of its buffer.`);
  const view = new DataView(new ArrayBuffer(words.length * kind.size));
  for (const [index, word] of words.entries()) {
    const value = Number(word);
    if (Number.isNaN(value) && word !== "NaN")
      throw new SyntaxError(`\`${word}\` is not a number.`);
    const [low, high] = kind.range ?? [0, 0];
    if (kind.range && !(Number.isInteger(value) && value >= low && value <= high)) {
      throw new RangeError(
        `\`${word}\` is not a whole number from ${low} to ${high}. ` +
          "To say what the numbers are, write `Float32Array [1, 2]` or `Uint32Array [1, 2]`.",
      );
    }
    kind.write(view, index * kind.size, value);
  }
  return new Uint8Array(view.buffer);
}

function readHex(words: readonly string[]): Pasted {
  return { bytes: Uint8Array.from(words.flatMap(hexBytes)), readAs: "hexadecimal bytes" };
}

/** It starts with an address: one with a colon, or a long zero before shorter groups. */
function isDump(text: string): boolean {
  return /^((0x)?[\da-f]{4,}:\s|0{6,}[ \t]+([\da-f]{2}){1,2}\s)/i.test(text);
}

/** As `xxd`, `hexdump` and `od -t x1` print it. */
function readDump(text: string): Pasted {
  const lines = text.split(/\s*\n\s*/);
  const addressOf = (line: string): string => /^\w*/.exec(line)?.[0] ?? "";
  const hasColons = /^\w+:/.test(text);
  const rows = lines.map((line) => {
    const rest = line.replace(/^(\w+:?|\*)\s*/, "").replace(/\s*[|>].*/, "");
    // After two spaces, `xxd` has the bytes again as letters.
    return wordsIn(
      hasColons ? rest.replace(/ {2}(?![\da-f]{2}( [\da-f]{2})+( {2}|$)).*/i, "") : rest,
    );
  });
  // With no options, `hexdump` prints 16-bit numbers.
  const isSwapped = !hasColons && at(rows, 0)[0]?.length === 4;
  const data = rows.map((row) =>
    row.flatMap((word) => (isSwapped ? hexBytes(word).reverse() : hexBytes(word))),
  );
  const first = parseInt(addressOf(text), 16);

  const layOut = (radix: number): number[] | undefined => {
    const bytes: number[] = [];
    for (const [index, line] of lines.entries()) {
      if (line === "*") continue;
      const offset = parseInt(addressOf(line), radix) - first;
      const repeated = (lines[index - 1] === "*" && data[index - 2]) || [];
      while (repeated.length > 0 && bytes.length < Math.min(offset, MAX_BYTES + 1))
        bytes.push(...repeated);
      if (isSwapped && offset === bytes.length - 1) bytes.pop();
      if (offset !== bytes.length) return undefined;
      bytes.push(...at(data, index));
    }
    return bytes;
  };
  // `od` counts in octal.
  const bytes = layOut(16) ?? layOut(8);
  if (!bytes) throw new SyntaxError("The addresses in this dump do not match its bytes.");
  return {
    bytes: Uint8Array.from(bytes),
    readAs: isSwapped ? "a dump of 16-bit words" : "a hex dump",
  };
}

function hexBytes(word: string): number[] {
  const digits = word.replace(/^0x/i, "");
  if (!/^([\da-f]{2})+$/i.test(digits))
    throw new SyntaxError(`\`${word}\` is not whole bytes in hexadecimal.`);
  return (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
}

function wordsIn(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}
