import { link, pathOf } from "../dialects/link";
import { folderOf, joinPath } from "../dialects/paths";
import { type Reader, readerOf } from "../dialects/reader";
import type { Source } from "../dialects/source";
import { pathIn } from "../scene/settings";
import { cached } from "../text/cached";
import type { ShaderRequest } from "./prepare";
import { filesNamed, settingsOf } from "./settings";

export interface Gathered {
  /** With every text that it needs, so that `prepare` needs no reader. */
  readonly request: ShaderRequest;
  readonly source: Source;
  /** What a host must still read into `request.files`. */
  readonly named: readonly string[];
}

/** Links with a host's reader, and keeps each answer in the request. */
export function gather(request: ShaderRequest, reader: Reader): Gathered {
  const texts = new Map<string, string | null>();
  const folders = new Map<string, readonly string[]>();
  const recorder: Reader = {
    read(path) {
      if (!texts.has(path)) texts.set(path, reader.read(path) ?? null);
      return texts.get(path) ?? undefined;
    },
    list: (path) => cached(folders, path, () => reader.list(path)),
  };
  const source = link(request, recorder);
  for (const { name, value } of settingsOf(source, request, []))
    if (name === "scene:vertex") linkNamed(request, value, undefined, recorder);
  const disk = { texts: Object.fromEntries(texts), folders: Object.fromEntries(folders) };
  const isAlone = texts.size + folders.size === 0;
  return {
    request: isAlone ? request : { ...request, disk },
    source,
    named: filesNamed(source, request),
  };
}

/** The shader that a setting names, linked with its own includes and imports. */
export function linkNamed(
  request: ShaderRequest,
  value: string,
  otherwise?: () => string | undefined,
  reader = readerOf(request.disk),
): Source | undefined {
  const written = pathIn(value);
  if (written === undefined) return undefined;
  const file = joinPath(folderOf(pathOf(request)), written);
  const text = reader.read(file) ?? otherwise?.();
  return text === undefined ? undefined : link({ ...request, file, text, extraPrints: [] }, reader);
}
