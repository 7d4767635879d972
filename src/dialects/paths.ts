/**
 * A path is a URI as VS Code writes one, or else a file system's own path with `/` between its
 * names. A name in a URI is escaped, so paths are only ever joined and split here.
 */

const ROOT = /^(?:[a-z][\w+.-]+:(?:\/\/[^/]*)?\/?|[a-z]:\/|\/)?/i;
const URI = /^[a-z][\w+.-]+:/i;

/** Follows a path as a user would write it, such as `../my shaders/a.wgsl`, from a folder. */
export function joinPath(folder: string, written: string): string {
  const path = written.replaceAll("\\", "/");
  const { root, names } = split(folder);
  const isUri = URI.test(folder);
  const isAbsolute = /^(\/|[a-z]:\/)/i.test(path);
  const start = isAbsolute && !isUri ? split(path).root : root;
  const kept = isAbsolute ? [] : names;
  for (const name of path.slice(isAbsolute && !isUri ? start.length : 0).split("/")) {
    if (name === "" || name === ".") continue;
    if (name !== "..") kept.push(isUri ? escaped(name) : name);
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (start === "") kept.push(name);
  }
  return start + kept.join("/");
}

export function folderOf(path: string): string {
  const { root, names } = split(path);
  return root + names.slice(0, -1).join("/");
}

/** The folder that holds a file, then the one that holds that, and so on to the top. */
export function foldersAbove(path: string): string[] {
  const { root, names } = split(path);
  return names.map((_, up) => root + names.slice(0, -up - 1).join("/"));
}

/** The last name of a path, as a user would write it. */
export function nameOf(path: string): string {
  return unescaped(path, split(path).names.at(-1) ?? path);
}

/** What `joinPath` follows from the folder to the path. The path itself, if nothing leads there. */
export function relativePath(folder: string, path: string): string {
  const [from, to] = [split(folder), split(path)];
  if (from.root !== to.root) return path;
  const differs = from.names.findIndex((name, index) => name !== to.names[index]);
  const shared = differs < 0 ? from.names.length : differs;
  const down = to.names.slice(shared).map((name) => unescaped(path, name));
  return [...from.names.slice(shared).map(() => ".."), ...down].join("/");
}

export function isRelative(path: string): boolean {
  return split(path.replaceAll("\\", "/")).root === "";
}

export function isInside(folder: string, path: string): boolean {
  return `${path}/`.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

function split(path: string): { root: string; names: string[] } {
  const bare = /[?#]/.test(path) && URI.test(path) ? path.replace(/[?#].*/s, "") : path;
  const root = ROOT.exec(bare)?.[0] ?? "";
  return { root, names: bare.slice(root.length).split("/").filter(Boolean) };
}

function escaped(name: string): string {
  const escape = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(name.replace(/\p{Surrogate}/gu, "\uFFFD")).replace(/[!'()*]/g, escape);
}

function unescaped(path: string, name: string): string {
  return URI.test(path) ? name.replace(/(%[\da-f]{2})+/gi, decodeURIComponent) : name;
}
