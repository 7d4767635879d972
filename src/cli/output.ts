import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { InvalidArgumentError } from "commander";
import { encode } from "fast-png";
import { UsageError } from "../headless/errors";
import type { Moment } from "../scene/scene";
import { pictureNpy } from "../values/npy";
import { reasonOf } from "./disk";

/** A parser for an output path, so that a wrong one is refused before any work is done. */
export function pathEndingIn(...extensions: string[]): (path: string) => string {
  return (path) => {
    if (extensions.includes(extname(path).toLowerCase())) return path;
    throw new InvalidArgumentError(`The name must end in ${extensions.join(" or ")}.`);
  };
}

/** A .npy file keeps every bit. In a .png, channels are clamped and NaN is 0. */
export function writeFrame(path: string, pixels: Float32Array, size: Moment): Promise<void> {
  if (isNpy(path)) return write(path, pictureNpy(pixels, size));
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

export function isNpy(path: string): boolean {
  return extname(path).toLowerCase() === ".npy";
}

export function write(path: string, chunks: (Uint8Array | string)[]): Promise<void> {
  return writeFile(path, chunks).catch((error: unknown) => {
    throw new UsageError(`Cannot write ${path}: ${reasonOf(error)}.`);
  });
}
