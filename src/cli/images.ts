import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { InvalidArgumentError } from "commander";
import { encode } from "fast-png";
import { UsageError } from "../headless/errors";
import { roundUp } from "../language/layout";
import type { Moment } from "../scene/scene";
import { messageOf } from "../text/diagnostic";

/** A parser for an output path, so that a wrong one is refused before any work is done. */
export function pathEndingIn(...extensions: string[]): (path: string) => string {
  return (path) => {
    if (extensions.includes(extname(path).toLowerCase())) return path;
    throw new InvalidArgumentError(`The name must end in ${extensions.join(" or ")}.`);
  };
}

/** A .npy file keeps every bit. In a .png, channels are clamped and NaN is 0. */
export function writeFrame(path: string, pixels: Float32Array, size: Moment): Promise<void> {
  if (extname(path).toLowerCase() === ".npy")
    return write(path, [npyHeader(size), new Uint8Array(pixels.buffer)]);
  const levels = new Uint8ClampedArray(pixels.length);
  for (let index = 0; index < levels.length; index++) levels[index] = (pixels[index] ?? 0) * 255;
  return writePng(path, levels, size);
}

export function writePng(
  path: string,
  data: Uint8Array | Uint8ClampedArray,
  { width, height }: Moment,
): Promise<void> {
  return write(path, [encode({ width, height, data, channels: 4 })]);
}

/** Version 1.0: a magic string, a 16-bit length, and a dictionary padded to a multiple of 64 bytes. */
function npyHeader({ width, height }: Moment): Uint8Array {
  const dictionary = `{'descr': '<f4', 'fortran_order': False, 'shape': (${height}, ${width}, 4), }`;
  const start = `\x93NUMPY\x01\x00\0\0${dictionary}`;
  const header = Buffer.from(`${start.padEnd(roundUp(start.length + 1, 64) - 1)}\n`, "latin1");
  header.writeUInt16LE(header.length - 10, 8);
  return header;
}

export function write(path: string, chunks: (Uint8Array | string)[]): Promise<void> {
  return writeFile(path, chunks).catch((error: unknown) => {
    throw new UsageError(`Cannot write the output: ${messageOf(error)}`);
  });
}
