import { readFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import type { Files } from "../assets/file";
import { readSource } from "../dialects/source";
import { UsageError } from "../headless/errors";
import { momentAt } from "../headless/frames";
import { type Need, prepareFor } from "../headless/needs";
import { ShaderFile } from "../headless/shader-file";
import { pathIn, splitSetting } from "../scene/settings";
import { type ShaderRequest, prepare } from "../shader/prepare";
import { filesNamed } from "../shader/settings";
import { hasError, messageOf } from "../text/diagnostic";
import type { CommonOptions } from "./options";

export type NeedOf<Options> = (options: Options, request: ShaderRequest) => Need;

/** A shell takes the quotes off `--set image="a.png"`, so the ending has to tell. */
const BARE_PATH = /^[^"]+\.(png|jpe?g|obj|json|bin|wgsl)$/i;

/** Reads a shader and the files that it names. Throws a UsageError if the call is at fault. */
export async function openShader<Options extends CommonOptions>(
  file: string,
  options: Options,
  needOf?: NeedOf<Options>,
): Promise<ShaderFile> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new UsageError(`Cannot read the file: ${messageOf(error)}`);
  });
  const { entry, at: extraPrints = [], loopLimit, frames = 1 } = options;
  for (const { file: named = file } of extraPrints) {
    if (resolve(named) !== resolve(file) && named !== basename(file)) {
      throw new UsageError(`--at names ${named}, which is not part of this shader.`);
    }
  }
  const text = new TextDecoder().decode(bytes);
  const keeping = frames > 1 ? ["scene:keep=true"] : [];
  const settings = [...keeping, ...(options.set ?? []).map(withAbsolutePath)];
  const files = await readFiles(dirname(file), filesNamed(readSource(file, text), { settings }));
  const request = { file, text, files, entry, settings, extraPrints, loopLimit };
  const prepared = needOf ? prepareFor(request, needOf(options, request)) : prepare(request);
  const { program, diagnostics, obstacle, entryPoints } = prepared;

  // An error that goes away without the flags is the call's fault.
  const error = program && diagnostics.find(({ severity }) => severity === "error");
  if (error && !hasError(prepare({ file, text, files }).diagnostics))
    throw new UsageError(error.message);
  if (obstacle && entry !== undefined && !entryPoints.some(({ name }) => name === entry))
    throw new UsageError(obstacle.message);
  return new ShaderFile(prepared, momentAt(options.size, frames - 1));
}

/** A path in a flag starts from the working directory, and one in the shader from its folder. */
function withAbsolutePath(flag: string): string {
  const { name, value = "" } = splitSetting(flag) ?? {};
  const path = BARE_PATH.test(value) ? value : pathIn(value);
  return name && path ? `${name}="${resolve(path)}"` : flag;
}

async function readFiles(folder: string, paths: readonly string[]): Promise<Files> {
  const read = async (path: string): Promise<[string, Files[string]]> => {
    const id = resolve(folder, path);
    try {
      return [path, { id, bytes: new Uint8Array(await readFile(id)) }];
    } catch (error) {
      return [path, { error: `Cannot read the file: ${messageOf(error)}` }];
    }
  };
  return Object.fromEntries(await Promise.all(paths.map(read)));
}
