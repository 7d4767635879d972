import { TomlError, parse } from "smol-toml";
import { topOf } from "../../text/span";
import type { FoundModule, Linking, ModuleFinder } from "../dialect";
import { foldersAbove, joinPath, nameOf } from "../paths";

/** A module that a path from `package` or `super` leads to, in the importer's own package. */
export function findOwnModule(
  path: readonly string[],
  linking: Linking,
  importer: string,
): FoundModule | undefined {
  const supers = path.lastIndexOf("super") + 1;
  const folders = foldersAbove(importer);
  if (supers > 0) return moduleIn(folders.slice(supers - 1, supers), path.slice(supers), linking);
  if (path[0] !== "package") return undefined;
  const root = folders.map((folder) => declaredRoot(folder, linking)).find(Boolean);
  // A package's root holds the shader too, so a module's own neighbour must not come before that.
  const shared = folders.filter((folder) => foldersAbove(linking.root.file).includes(folder));
  return moduleIn(root ? [root] : [...new Set([...shared, ...folders])], path.slice(1), linking);
}

/** A library folder holds packages by name, or is the package that it is named for. */
export const LIBRARY_FINDER: ModuleFinder = {
  find(path, linking) {
    const { libraries = [] } = linking.surroundings;
    const named = libraries.filter((folder) => nameOf(folder).replaceAll("-", "_") === path[0]);
    const roots = named.map((folder) => declaredRoot(folder, linking) ?? folder);
    return moduleIn(libraries, path, linking) ?? moduleIn(roots, path.slice(1), linking);
  },
};

/** WESL's module of the values that the host program supplies. */
export const CONSTANTS_FINDER: ModuleFinder = {
  find(path, { defines }) {
    if (path.join() !== "constants") return undefined;
    const lines = [...defines].map(([name, value]) => `const ${name} = ${value};`);
    const advice = "Give it a value with `// @define {name} = …`.";
    return { file: "constants", text: lines.join("\n"), advice };
  },
};

/** The root folder that this folder's wesl.toml gives its package, if it has one. */
export function declaredRoot(folder: string, linking: Linking): string | undefined {
  const file = joinPath(folder, "wesl.toml");
  const text = linking.reader.read(file);
  if (text === undefined) return undefined;
  try {
    const { root } = parse(text);
    return joinPath(folder, typeof root === "string" ? root : "shaders");
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const message = `wesl.toml is passed over, since its line ${error.line} is not TOML.`;
    const span = topOf(linking.root.file);
    linking.report({ severity: "warning", message, span });
    return undefined;
  }
}

export function moduleIn(
  folders: readonly string[],
  path: readonly string[],
  { reader, root }: Linking,
): FoundModule | undefined {
  const stems = path.length > 0 ? [path.join("/")] : ["package", "lib"];
  const endings = stems.flatMap((stem) => [`${stem}.wesl`, `${stem}.wgsl`]);
  const file = folders
    .flatMap((folder) => {
      // A folder's own module is the file of its name beside it.
      const beside = path.length > 0 ? [] : [`${folder}.wesl`, `${folder}.wgsl`];
      return [...endings.map((ending) => joinPath(folder, ending)), ...beside];
    })
    .filter((own) => own === root.file || reader.read(own) !== undefined)[0];
  return file === undefined ? undefined : { file };
}
