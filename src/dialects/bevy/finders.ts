import type { FoundModule, Linking, ModuleFinder } from "../dialect";
import { importPathOf } from "../naga-oil/directives";
import { shadersUnder } from "../nearby";
import { folderOf, foldersAbove, isInside, joinPath, nameOf } from "../paths";
import { findCrate, lockedCrate } from "./crates";
import { STAND_INS } from "./stand-ins";

const STAND_IN_NOTE =
  "Bevy's source was not found, so its modules are small stand-ins that WGSL Lens supplies.";

/** Modules in a crate or in the project, by their place in WESL or by `#define_import_path`. */
export const CRATE_MODULES: ModuleFinder = {
  find(path, linking) {
    const [name = "", ...rest] = path;
    if (name === "package" || name === "super") return undefined;
    const crates = cratesOf(name, linking);
    const placed = crates
      .map((crate) => joinPath(crate, `src/${rest.join("/")}.wesl`))
      .find((file) => linking.reader.read(file) !== undefined);
    if (placed) return { file: placed };
    const isWhollyCrate = isBevy(name) && crates.length > 0;
    const files = [
      ...(isWhollyCrate ? [] : projectShaders(linking)),
      ...crates.flatMap((crate) => shadersUnder(crate, linking.reader)),
    ];
    const file = declaringFile(path, files, linking, isWhollyCrate || !standInFor(path));
    return file === undefined ? undefined : { file };
  },
  advice([name = "", ...rest], linking) {
    if (isBevy(name) && rest.length === 0)
      return "That is a crate, so this names one of its modules. Import an item from inside that.";
    const [crate] = cratesOf(name, linking);
    if (crate) return `The source in ${nameOf(crate)} has none. Is the shader for another version?`;
    if (isBevy(name)) return `No stand-in covers it. ${sourceAdvice(name, linking)}`;
    if (!/^\s*#\s*import\b/m.test(linking.root.code)) return undefined;
    return "No file has that `#define_import_path`. Add its folder to the library folders, or fetch its crate.";
  },
};

/** Never mixed with a crate's real source, where a missing module is a fault of the shader's. */
export const BEVY_STAND_INS: ModuleFinder = {
  find(path, linking): FoundModule | undefined {
    const [name = ""] = path;
    const [text, first = ""] = standInFor(path) ?? [];
    if (text === undefined || cratesOf(name, linking).length > 0) return undefined;
    linking.note(STAND_IN_NOTE);
    const advice = `This is only a stand-in for Bevy's module. ${sourceAdvice(name, linking)}`;
    return { file: `stand-in/${first.replaceAll("::", "/")}.wgsl`, text, advice };
  },
};

function standInFor(path: readonly string[]): (typeof STAND_INS)[number] | undefined {
  return STAND_INS.find((row) => row.includes(path.join("::")));
}

function isBevy(name: string): boolean {
  return /^bevy_(pbr|render|core_pipeline|sprite|ui)(_render)?$/.test(name);
}

/** Some modules kept their names when Bevy moved them to another crate. */
function cratesOf(name: string, linking: Linking): string[] {
  const own = findCrate(name, linking);
  const heir = /^bevy_(sprite|ui)$/.test(name) ? `${name}_render` : undefined;
  const lodger = name === "bevy_pbr" && own ? "bevy_render" : heir;
  return [own, lodger && findCrate(lodger, linking)].flatMap((crate) => crate ?? []);
}

/** Those beside the shader, then those of its Cargo workspace or the like, then the libraries'. */
function projectShaders({ root, reader, surroundings }: Linking): string[] {
  const { workspace = [], libraries = [] } = surroundings;
  const above = foldersAbove(root.file);
  const holding = (name: string): string | undefined =>
    above.find((folder) => reader.list(folder).includes(name));
  const project =
    holding("Cargo.lock") ??
    workspace.find((folder) => isInside(folder, root.file)) ??
    holding("Cargo.toml") ??
    holding("assets/");
  const wider = [...(project ? [project] : []), ...libraries];
  return [
    ...shadersUnder(folderOf(root.file), reader, 1),
    ...wider.flatMap((folder) => shadersUnder(folder, reader)),
  ];
}

/** Most modules are in a file of much the same name. Only a thorough search reads the others. */
function declaringFile(
  path: readonly string[],
  all: readonly string[],
  { reader, root }: Linking,
  isThorough: boolean,
): string | undefined {
  const files = [...new Set(all)].filter((file) => file !== root.file);
  const declares = (file: string): boolean =>
    importPathOf(reader.read(file) ?? "") === path.join("::");
  const last = path.at(-1) ?? "";
  const stemOf = (file: string): string => nameOf(file).replace(/\.wgsl$/, "");
  const likely = files.filter((file) => stemOf(file).includes(last) || last.includes(stemOf(file)));
  return likely.find(declares) ?? (isThorough ? files.find(declares) : undefined);
}

function sourceAdvice(name: string, linking: Linking): string {
  const configure = "name a copy of Bevy in the setting `wgslLens.libraries`, or with `--library`";
  if (linking.surroundings.isConfined)
    return "Bevy's own source is read from outside the workspace only once that is trusted.";
  const locked = lockedCrate(name, linking);
  return locked
    ? `For Bevy's own, run \`cargo fetch\` to get ${locked.name} ${locked.version}, or ${configure}.`
    : `For Bevy's own, build the project so that it has a Cargo.lock, or ${configure}.`;
}
