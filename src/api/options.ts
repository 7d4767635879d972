import { type Files, type LoadedFile, textOf } from "../assets/file";
import { folderOf, joinPath, relativePath } from "../dialects/paths";
import type { Reader } from "../dialects/reader";
import type { Subject } from "../headless/subject";
import { DEFAULT_SIZE, MAX_LOOP_LIMIT, MAX_PICTURE_SIDE, type Moment } from "../scene/scene";
import { gather } from "../shader/gather";
import type { ShaderRequest } from "../shader/prepare";
import { LIMITS, pastLimit } from "../text/limits";
import { at } from "../text/lists";
import { described } from "./encode";
import type { Subject as GivenSubject, ShaderOptions, ValueChoice } from "./wgsl-lens";

// Callers may be plain JavaScript, so nothing here rests on the declared types.

const OPTIONS: (keyof ShaderOptions)[] = [
  "file",
  "entry",
  "size",
  "settings",
  "defines",
  "files",
  "loopLimit",
];
const VALUE_KEYS: (keyof ValueChoice)[] = ["line", "expression", "file", "pass", "part"];
const ABSENT = { error: "It is not among the `files` that `loadShader` was given." };

let filesLoaded = 0;

/** A copy, so that the caller may go on to change the bytes. */
export function loadedFile(bytes: Uint8Array): LoadedFile {
  return { id: `api:${filesLoaded++}`, bytes: new Uint8Array(bytes) };
}

export function toRequest(text: unknown, options: ShaderOptions): ShaderRequest {
  if (typeof text !== "string")
    throw new TypeError("`loadShader` takes the shader's text as a string.");
  const stray = Object.keys(options).find((key) => !OPTIONS.some((name) => name === key));
  if (stray !== undefined)
    throw new TypeError(`There is no option \`${stray}\`. Choose from ${OPTIONS.join(", ")}.`);
  const { file = "shader.wgsl", entry, loopLimit } = options;
  if (loopLimit !== undefined) requireWhole("loopLimit", loopLimit, 1, MAX_LOOP_LIMIT);

  const settings = Object.entries(options.settings ?? {}).map(
    ([name, value]) => `${name}=${String(value)}`,
  );
  const given = new Map<string, unknown>(Object.entries(options.files ?? {}));
  const defines = Object.fromEntries(
    Object.entries(options.defines ?? {}).map(([name, value]) => [name, String(value)]),
  );
  const { width, height } = toMoment(options);
  const asked = {
    surroundings: { size: { width, height } },
    file,
    // Node leaves a byte-order mark in a string, where an editor counts no column for it.
    text: text.replace(/^\uFEFF/, ""),
    entry,
    loopLimit,
    settings,
    defines,
  };
  const { request, named } = gather(asked, readerOver(given, folderOf(file)));
  const files = named.map((path): [string, Files[string]] => {
    const found = given.get(path);
    return [path, found === undefined ? ABSENT : loadedFile(bytesOf(path, found))];
  });
  return { ...request, files: Object.fromEntries(files) };
}

function readerOver(given: ReadonlyMap<string, unknown>, folder: string): Reader {
  const byPath = new Map([...given].map(([path, found]) => [joinPath(folder, path), found]));
  return {
    read(path) {
      const found = byPath.get(path);
      if (found === undefined || typeof found === "string") return found;
      return textOf({ id: path, bytes: bytesOf(path, found) });
    },
    list(path) {
      const names = [...byPath.keys()].map((own) => /^[^/]*\/?/.exec(relativePath(path, own))?.[0]);
      return [...new Set(names.flatMap((name) => (name && name !== "../" ? name : [])))].sort();
    },
  };
}

function bytesOf(path: string, view: unknown): Uint8Array {
  if (ArrayBuffer.isView(view))
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  throw new TypeError(`The file "${path}" must be a Uint8Array.`);
}

export function toMoment({ size }: ShaderOptions): Moment {
  if (size === undefined) return { ...DEFAULT_SIZE, time: 0 };
  if (Array.isArray(size) && size.some((side) => side > MAX_PICTURE_SIDE))
    throw new RangeError(pastLimit("`size`", LIMITS.pictureSide));
  const sides = wholeNumbers("size", size, 2, 1, MAX_PICTURE_SIDE);
  return { width: at(sides, 0), height: at(sides, 1), time: 0 };
}

export function toSubject(subject: GivenSubject | undefined): Subject {
  const given: Record<string, unknown> = { ...subject };
  switch (Object.keys(given).sort().join()) {
    case "pixel": {
      const [x = 0, y = 0] = wholeNumbers("pixel", given.pixel, 2);
      return { pixel: [x, y] };
    }
    case "invocation": {
      const [x = 0, y = 0, z = 0] = wholeNumbers("invocation", given.invocation, 3);
      return { invocation: [x, y, z] };
    }
    case "vertex":
    case "instance,vertex":
      return {
        vertex: requireWhole("vertex", given.vertex),
        instance: requireWhole("instance", given.instance ?? 0),
      };
  }
  throw new TypeError(
    "`print` takes { pixel: [x, y] }, { vertex, instance? } or { invocation: [x, y, z] }.",
  );
}

export function toValueChoice(choice: ValueChoice | undefined): ValueChoice {
  const given: Record<string, unknown> = { ...choice };
  if (!choice || Object.keys(given).some((key) => !VALUE_KEYS.some((name) => name === key)))
    throw new TypeError("`renderValue` takes { line, expression?, file?, pass?, part? }.");
  const { line, pass = "last", ...texts } = given;
  requireWhole("line", line, 1);
  if (pass !== "first" && pass !== "last") requireWhole("pass", pass, 1, 2 ** 30);
  for (const [name, text] of Object.entries(texts)) {
    if (text !== undefined && typeof text !== "string")
      throw new TypeError(`\`${name}\` takes a string, and not ${described(text)}.`);
  }
  return { ...choice };
}

function wholeNumbers(
  name: string,
  value: unknown,
  count: number,
  least?: number,
  most?: number,
): number[] {
  if (!Array.isArray(value) || value.length !== count)
    throw new TypeError(`\`${name}\` takes a list of ${count}, and not ${described(value)}.`);
  return Array.from(value, (item, index) => requireWhole(`${name}[${index}]`, item, least, most));
}

function requireWhole(name: string, value: unknown, least = 0, most = Infinity): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most)
    return value;
  const range = `from ${least}${most < Infinity ? ` to ${most}` : ""}`;
  throw new RangeError(`\`${name}\` takes a whole number ${range}, and not ${described(value)}.`);
}
