import { readFile } from "node:fs/promises";
import { dirname, resolve, sep } from "node:path";
import type { Files } from "../assets/file";
import { writtenFiles } from "../dialects/places";
import type { Source } from "../dialects/source";
import { UsageError } from "../headless/errors";
import { momentAt } from "../headless/frames";
import { type Need, prepareFor } from "../headless/needs";
import { ShaderFile } from "../headless/shader-file";
import { pathIn, splitSetting } from "../scene/settings";
import { gather } from "../shader/gather";
import { type ShaderRequest, prepare } from "../shader/prepare";
import { hasError } from "../text/diagnostic";
import { DISK_READER, absolute, reasonOf, surroundingsOf } from "./disk";
import type { CommonOptions } from "./options";

export type NeedOf<Options> = (options: Options, request: ShaderRequest) => Need;

/** A shell takes the quotes off `--set image="a.png"`, so the ending has to tell. */
const BARE_PATH = /^[^"]+\.(png|jpe?g|obj|json|bin|w[eg]sl)$/i;

/** Reads a shader and the files that it names. Throws a UsageError if the call is at fault. */
export async function openShader<Options extends CommonOptions>(
  file: string,
  options: Options,
  needOf?: NeedOf<Options>,
): Promise<ShaderFile> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new UsageError(`Cannot read the file: ${reasonOf(error)}.`);
  });
  const { entry, at = options.value ?? [], define: defines, loopLimit, frames = 1 } = options;
  const text = new TextDecoder().decode(bytes);
  const keeping = frames > 1 ? ["scene:keep=true"] : [];
  const settings = [...keeping, ...(options.set ?? []).map(withAbsolutePath)];
  const surroundings = surroundingsOf(file, options);
  const asked = { file, text, surroundings, defines, entry, settings, loopLimit };
  const bare = gather(asked, DISK_READER);
  const extraPrints = at.map((own) => ({
    ...own,
    file: fileIn(bare.source, options.value ? "--value" : "--at", own.file),
  }));
  const found = at.length > 0 ? gather({ ...asked, extraPrints }, DISK_READER) : bare;
  const files = await readFiles(dirname(file), found.named);
  const request = { ...found.request, files };
  const prepared = needOf ? prepareFor(request, needOf(options, request)) : prepare(request);
  const { program, diagnostics, obstacle, entryPoints, functions = [] } = prepared;

  // An error that goes away without the flags is the call's fault.
  const error = program && diagnostics.find(({ severity }) => severity === "error");
  const unflagged = { ...request, entry: undefined, settings: [], extraPrints: [] };
  if (error && !hasError(prepare(unflagged).diagnostics)) throw new UsageError(error.message);
  if (
    obstacle &&
    entry !== undefined &&
    ![...entryPoints.map(({ name }) => name), ...functions].includes(entry)
  )
    throw new UsageError(obstacle.message);
  return new ShaderFile(prepared, momentAt(options.size, frames - 1));
}

/** The shader's name for the file of an `--at`, which is a path or else the end of just one. */
function fileIn(source: Source, flag: string, named = source.file): string {
  const files = writtenFiles(source).map(({ file }) => file);
  const ending = files.filter((file) => absolute(file).endsWith(`/${named.replaceAll(sep, "/")}`));
  const file = files.find((own) => resolve(own) === resolve(named)) ?? ending[0];
  if (file !== undefined && (ending.length < 2 || resolve(file) === resolve(named))) return file;
  // Which files it has is not known until it links.
  if (hasError(source.link?.diagnostics ?? [])) return named;
  const reason = file ? `could be ${ending.join(" or ")}` : "is not part of this shader";
  throw new UsageError(`${flag} names ${named}, which ${reason}.`);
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
      return [path, { error: `Cannot read the file: ${reasonOf(error)}.` }];
    }
  };
  return Object.fromEntries(await Promise.all(paths.map(read)));
}
