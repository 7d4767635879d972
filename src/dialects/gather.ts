import { type LinkRequest, link } from "./link";
import type { Disk, Reader } from "./reader";
import type { Source } from "./source";

/** Links with a host's reader, and keeps every answer, so that the request can be linked without it. */
export function gather(request: LinkRequest, reader: Reader): { source: Source; disk: Disk } {
  const texts = new Map<string, string | null>();
  const folders = new Map<string, readonly string[]>();
  const source = link(request, {
    read(path) {
      if (!texts.has(path)) texts.set(path, reader.read(path) ?? null);
      return texts.get(path) ?? undefined;
    },
    list(path) {
      const names = folders.get(path) ?? reader.list(path);
      folders.set(path, names);
      return names;
    },
  });
  return { source, disk: { texts: Object.fromEntries(texts), folders: Object.fromEntries(folders) } };
}
