import { type Token, tokTypes, tokenizer } from "acorn";
import { isRecord } from "../../text/records";
import type { FoundModule, Linking, ModuleFinder } from "../dialect";
import { foldersAbove, joinPath } from "../paths";
import { npmNames } from "./binder";
import { declaredRoot, moduleIn } from "./own-package";

/** A package in node_modules: its WESL files if it ships them, or else the texts in its bundle. */
export const NPM_FINDER: ModuleFinder = {
  find(path, linking, importer) {
    const [name = "", ...rest] = path;
    if (["package", "super", "constants"].includes(name)) return undefined;
    // pnpm keeps the packages that only others depend on in a folder of its own.
    const folder = foldersAbove(importer)
      .flatMap((above) =>
        ["node_modules", "node_modules/.pnpm/node_modules"].map((own) => joinPath(above, own)),
      )
      .flatMap((above) => npmNames(name).map((own) => joinPath(above, own)))
      .filter((own) => linking.reader.read(joinPath(own, "package.json")) !== undefined)[0];
    if (folder === undefined) return undefined;
    const root = declaredRoot(folder, linking);
    const shipped = moduleIn(root ? [root] : [], rest, linking);
    return shipped ?? inBundle(folder, rest, linking) ?? moduleIn([folder], rest, linking);
  },
};

/** A package may have a bundle for each of its folders and modules, so the longest path is first. */
function inBundle(
  folder: string,
  path: readonly string[],
  { reader }: Linking,
): FoundModule | undefined {
  const exported = exportsOf(reader.read(joinPath(folder, "package.json")) ?? "");
  const stems = path.length > 0 ? [path.join("/")] : ["lib", "package"];
  for (let length = path.length; length >= 0; length--) {
    const subpath = [".", ...path.slice(0, length)].join("/");
    const script = scriptFor(exported, subpath);
    const modules = modulesIn(script && reader.read(joinPath(folder, script)));
    const stem = stems.find((own) => modules.has(own));
    if (stem) return { file: joinPath(folder, stem), text: modules.get(stem) };
  }
  return undefined;
}

function exportsOf(manifest: string): Record<string, unknown> {
  let parsed: unknown;
  try {
    parsed = JSON.parse(manifest);
  } catch {
    return {};
  }
  const given = isRecord(parsed) ? (parsed.exports ?? parsed.module ?? parsed.main) : undefined;
  const hasSubpaths = isRecord(given) && Object.keys(given).some((key) => key.startsWith("."));
  return hasSubpaths ? given : { ".": given };
}

function scriptFor(exported: Record<string, unknown>, subpath: string): string | undefined {
  const targetOf = (entry: unknown): string | undefined => {
    if (typeof entry === "string") return entry;
    return isRecord(entry) ? targetOf(entry.import ?? entry.default) : undefined;
  };
  const pattern = Object.keys(exported)
    .filter((key) => key.endsWith("*") && subpath.startsWith(key.slice(0, -1)))
    .sort((a, b) => b.length - a.length)[0];
  const starred =
    pattern && targetOf(exported[pattern])?.replaceAll("*", subpath.slice(pattern.length - 1));
  return targetOf(exported[subpath]) ?? starred;
}

/** Each `"name.wesl": "text"` of a script, which is split into tokens and never run. */
function modulesIn(script = ""): Map<string, string> {
  const modules = new Map<string, string>();
  let key: string | undefined;
  try {
    for (const token of tokenizer(script, { ecmaVersion: "latest", sourceType: "module" })) {
      if (token.type === tokTypes.colon || token.type === tokTypes.backQuote) continue;
      const text = stringIn(token);
      if (key !== undefined && text !== undefined) modules.set(key, text);
      key = key === undefined ? /^(?:\.\/)?(.+)\.w[eg]sl$/.exec(text ?? "")?.[1] : undefined;
    }
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  return modules;
}

function stringIn(token: Token): string | undefined {
  const isText = token.type === tokTypes.string || token.type === tokTypes.template;
  return isText && "value" in token && typeof token.value === "string" ? token.value : undefined;
}
