import { existsSync } from "node:fs";
import { InvalidArgumentError } from "commander";
import { splitDefine } from "../dialects/linker";
import type { ExtraPrint } from "../prints/collect";
import { MAX_PICTURE_SIDE, type Pixel, type Rectangle, type Triple } from "../scene/scene";
import { LIMITS, pastLimit } from "../text/limits";

export interface CommonOptions {
  readonly size: { readonly width: number; readonly height: number };
  readonly entry?: string;
  readonly set?: readonly string[];
  readonly define?: Readonly<Record<string, string>>;
  readonly include?: readonly string[];
  readonly library?: readonly string[];
  readonly at?: readonly ExtraPrint[];
  /** Stands in the place of `at`. */
  readonly value?: readonly ExtraPrint[];
  readonly engine: "cpu" | "gpu";
  readonly loopLimit: number;
  readonly frames?: number;
  readonly json?: boolean;
}

export function parseSize(text: string): CommonOptions["size"] {
  const [width = 0, height = 0] = wholeNumbers(text, /[x×]/i, 2, "WxH, such as 800x600");
  if (Math.max(width, height) > MAX_PICTURE_SIDE)
    throw new InvalidArgumentError(pastLimit("That", LIMITS.pictureSide));
  if (Math.min(width, height) >= 1) return { width, height };
  throw new InvalidArgumentError(`Each side must be from 1 to ${MAX_PICTURE_SIDE}.`);
}

export function parsePixel(text: string): Pixel {
  const [x = 0, y = 0] = wholeNumbers(text, ",", 2, "X,Y, such as 4,6");
  return [x, y];
}

export function parseInvocation(text: string): Triple {
  const [x = 0, y = 0, z = 0] = wholeNumbers(
    text,
    ",",
    Math.min(text.split(",").length, 3),
    "X, X,Y or X,Y,Z, such as 5,0,0",
  );
  return [x, y, z];
}

export function parseIndex(text: string): number {
  const [index = 0] = wholeNumbers(text, ",", 1, "a whole number from 0");
  return index;
}

export function parseRegion(text: string): Rectangle {
  const [x = 0, y = 0, width = 0, height = 0] = wholeNumbers(
    text,
    ",",
    4,
    "X,Y,W,H, such as 0,0,16,16",
  );
  if (width > 0 && height > 0) return { x, y, width, height };
  throw new InvalidArgumentError("The width and height must be at least 1.");
}

export function countUpTo(most: number): (text: string) => number {
  return (text) => {
    const [count = 0] = wholeNumbers(text, ",", 1, "a whole number");
    if (count >= 1 && count <= most) return count;
    throw new InvalidArgumentError(`It must be from 1 to ${most}.`);
  };
}

export function parseTolerance(text: string): number {
  const levels = text.trim() === "" ? NaN : Number(text);
  if (levels >= 0 && Number.isFinite(levels)) return levels;
  throw new InvalidArgumentError("Write a number of 8-bit levels, 0 or more.");
}

export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && Number.isFinite(seconds)) return seconds;
  throw new InvalidArgumentError("Write a number of seconds, above 0.");
}

export function parseAt(text: string, earlier: readonly ExtraPrint[] = []): ExtraPrint[] {
  const [, file, line, expression = ""] = /^(?:(.+?):)??(\d+)(?::(.*))?$/s.exec(text) ?? [];
  if (!line) throw new InvalidArgumentError("Write it as [FILE:]LINE[:EXPR], such as 12:p.x.");
  return [...earlier, { file, line: Number(line), expression: expression.trim() }];
}

export function parseSetting(text: string, earlier: readonly string[] = []): string[] {
  if (!/^[^=]+=./s.test(text)) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return [...earlier, text];
}

export function parseDefine(
  text: string,
  earlier: CommonOptions["define"],
): Record<string, string> {
  const [name, value] = splitDefine(text) ?? [];
  if (name && value !== undefined) return { ...earlier, [name]: value };
  throw new InvalidArgumentError("Write it as NAME=VALUE, or NAME alone for a condition.");
}

export function parsePath(text: string, earlier: readonly string[] = []): string[] {
  if (!existsSync(text)) throw new InvalidArgumentError("There is no such file or folder.");
  return [...earlier, text];
}

function wholeNumbers(
  text: string,
  separator: string | RegExp,
  count: number,
  form: string,
): number[] {
  const parts = text.split(separator).map((part) => part.trim());
  if (parts.length === count && parts.every((part) => /^\d+$/.test(part))) return parts.map(Number);
  throw new InvalidArgumentError(`Write it as ${form}.`);
}
