import { cached } from "../../text/cached";
import { grouped } from "../../text/lists";
import { nameOf } from "../paths";
import { WORD } from "../words";
import { type Item, isPredeclared } from "./binder";
import type { Module } from "./modules";
import type { Share, Use } from "./reach";

/**
 * Gives everything its name in the linked text. A declaration keeps its own wherever it can: first
 * those of the shader's file, then inputs, whose names are settings, and then the rest.
 */
export class Naming {
  /** Each name that was made up, and the one that was written. */
  readonly renamed = new Map<string, string>();
  private readonly globals = new Map<Module, Map<Item, string>>();
  private readonly taken = new Set<string>();
  private readonly inputs = new Set<string>();
  /** The linked name of each declaration that a function mentions, by how it spells it. */
  private readonly spellings = new Map<Item | undefined, Map<string, string>>();
  /** The entries of `spellings`, by the linked name. */
  private readonly meanings = new Map<Item | undefined, Map<string, [string, string][]>>();
  private readonly madeUp = new Map<string, string>();
  private words?: ReadonlySet<string>;

  constructor(private readonly shares: ReadonlyMap<Module, Share>) {
    const uses = [...shares.values()].flatMap((share) => [...share.uses, ...share.askedUses]);
    const predeclared = new Set(
      uses.flatMap(({ target, local, spelling, isLoose }) =>
        !target && !local && !isLoose && isPredeclared(spelling) ? spelling : [],
      ),
    );
    const declared = [...shares].flatMap(([module, { items }], index) =>
      [...items].map((item) => ({ module, item, rank: index && (item.kind === "input" ? 1 : 2) })),
    );
    // Names must not depend on the order of discovery, which any new annotation can change.
    declared.sort(
      (a, b) => a.rank - b.rank || a.module.found.file.localeCompare(b.module.found.file, "en"),
    );
    const inputs = declared.flatMap(({ item, rank }) =>
      rank === 1 ? (item.name?.spelling ?? []) : [],
    );
    for (const { module, item, rank } of declared) {
      const own = item.name?.spelling;
      if (own === undefined) continue;
      const names = cached(this.globals, module, () => new Map());
      // One that its own module declares twice is an error, which the same name will bring out.
      const twin = module.declared
        .get(own)
        ?.map((other) => names.get(other))
        .find(Boolean);
      const isContested = rank === 1 && inputs.indexOf(own) !== inputs.lastIndexOf(own);
      const isFree = !isContested && !this.taken.has(own) && !predeclared.has(own);
      // Two inputs are told apart by their modules, since each must be set by name.
      const shown = item.kind === "input" ? `${stemOf(module)}::${own}` : own;
      const name = twin ?? (isFree ? own : this.fresh(`${stemOf(module)}_${own}`, shown));
      this.taken.add(name);
      if (item.kind === "input") this.inputs.add(name);
      names.set(item, name);
    }
    for (const { target, within, spelling } of uses) {
      const name = target && this.ofItem(target.module, target.item);
      if (name !== undefined) cached(this.spellings, within, () => new Map()).set(spelling, name);
    }
  }

  ofItem(module: Module, item: Item): string | undefined {
    return this.globals.get(module)?.get(item);
  }

  /**
   * A local that hides a declaration goes on hiding it, so that an annotation on `let x = x` reads
   * as it did. One that would hide something else gives way.
   */
  ofLocal(within: Item | undefined, name: string): string {
    const spellings = this.spellings.get(within) ?? new Map<string, string>();
    const wanted = spellings.get(name) ?? name;
    const meanings = cached(this.meanings, within, () =>
      grouped(spellings, ([, linked]) => linked),
    );
    const hides = meanings.get(wanted)?.some(([other]) => other !== name);
    return hides ? this.once(`${name}_local`, name) : wanted;
  }

  ofUse({ spelling, target, local, within, isLoose, isInModule }: Use): string {
    if (local) return this.ofLocal(within, spelling);
    const name = target && this.ofItem(target.module, target.item);
    if (name !== undefined) return name;
    // A name that its file does not have must not find another file's.
    const wouldFind = isLoose
      ? isInModule && this.inputs.has(spelling)
      : this.taken.has(spelling) || spelling.includes("::");
    return wouldFind ? this.once(`${spelling.replaceAll("::", "_")}_unknown`, spelling) : spelling;
  }

  private once(stem: string, written: string): string {
    return cached(this.madeUp, stem, () => this.fresh(stem, written));
  }

  private fresh(stem: string, written: string): string {
    const words = (this.words ??= new Set(
      [...this.shares.keys()].flatMap(({ source }) => source.code.match(WORD) ?? []),
    ));
    const isUsed = (name: string): boolean => this.renamed.has(name) || words.has(name);
    let name = stem;
    for (let count = 2; isUsed(name); count++) name = `${stem}${count}`;
    this.renamed.set(name, written);
    return name;
  }
}

function stemOf({ found, path }: Module): string {
  const name = found.text === undefined ? nameOf(found.file) : (path.at(-1) ?? "");
  const stem = name.replace(/\.\w+$/, "").replace(/\P{XID_Continue}/gu, "_");
  return /^\p{XID_Start}/u.test(stem) ? stem : `file${stem}`;
}
