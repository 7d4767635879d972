import { analyze } from "../../language/analyze";
import { cached } from "../../text/cached";
import { grouped } from "../../text/lists";
import { type Span, topOf } from "../../text/span";
import type { FoundModule } from "../dialect";
import { CONFINED, type Linker } from "../linker";
import { type Mapped, edited, originOf } from "../mapped";
import { nameOf } from "../paths";
import { type Source, readSource } from "../source";
import { FINDERS } from "../table";
import { type Fault, hostFaults } from "../templates";
import { IMPORT } from "../words";
import {
  type Extent,
  type Import,
  type Item,
  type Outline,
  follow,
  importsIn,
  outlineOf,
} from "./binder";
import { findOwnModule } from "./own-package";

/** A file with its includes. Every offset is in `mapped`, which has no imports or conditions left. */
export interface Module {
  readonly found: FoundModule;
  /** As it was first asked for. Those of the shader's own package start with `package` or `super`. */
  readonly path: readonly string[];
  readonly mapped: Mapped;
  readonly source: Source;
  readonly outline: Outline;
  /** This and the next are by name. */
  readonly imports: ReadonlyMap<string, readonly (Import & { readonly span: Span })[]>;
  readonly declared: ReadonlyMap<string | undefined, readonly Item[]>;
}

/** A declaration at module scope. */
export interface Target {
  readonly module: Module;
  readonly item: Item;
}

/** Why an import or a path leads nowhere. */
export interface Miss {
  readonly report: () => void;
  /** For a name that only an annotation uses, which must not keep the shader from running. */
  readonly warn: () => void;
}

/** Finds and reads a module when a name first leads into it, so an unused import costs nothing. */
export class Modules {
  readonly root: Module;
  private readonly byFile = new Map<string, Module>();
  private readonly targets = new Map<Module, Map<string, Target | Miss | undefined>>();

  constructor(
    private readonly linker: Linker,
    unit: Mapped,
  ) {
    this.root = this.add({ file: linker.root.file }, ["package"], unit);
  }

  /** What a name or path means at a module's top level. Undefined leaves it to WGSL. */
  resolve(module: Module, spelling: string, where: Extent): Target | Miss | undefined {
    const known = cached(this.targets, module, () => new Map());
    if (!known.has(spelling)) known.set(spelling, this.look(module, spelling, where));
    return known.get(spelling);
  }

  /** A module's syntax errors, in the words that it would get alone. */
  reportSyntax({ mapped, source, found }: Module, within: readonly Extent[]): void {
    const isWithin = ({ start }: Fault): boolean =>
      within.some((extent) => extent.start <= start && start <= extent.end);
    const hosts = hostFaults(source.code).filter(isWithin);
    const { diagnostics } = analyze(found.file, source.text.replaceAll("::", "__"));
    const faults = diagnostics.map(({ message, span }) => ({ ...span, message }));
    const near = faults.filter(isWithin);
    this.linker.reportIn(mapped, hosts.length > 0 ? hosts : near.length > 0 ? near : faults);
  }

  private look(from: Module, spelling: string, where: Extent): Target | Miss | undefined {
    const [head = "", ...tail] = spelling.split("::");
    const imports = from.imports.get(head) ?? [];
    const [imported] = imports;
    const span =
      imported?.span ?? originOf(from.mapped.runs, where) ?? topOf(this.linker.root.file);
    const seen: { path?: readonly string[]; module?: Module } = { module: from };
    const name = follow(spelling, from.outline, imports, (path) => {
      seen.path = absolute(path, from.path);
      seen.module = this.open(seen.path, from, span);
      return seen.module?.outline;
    });
    const { path, module } = seen;
    const item = name && module?.declared.get(name)?.[0];
    if (module && item) {
      this.warnOfRivals(imports, module === from && !path ? undefined : imported);
      return { module, item };
    }
    if (!path) return undefined;
    const wanted = tail.at(-1) ?? imported?.path.at(-1) ?? spelling;
    const isBroken = module?.outline.errors.length && module.source.code.includes(wanted);
    const say = (severity: "error" | "warning"): void => {
      const message = isBroken
        ? `\`${wanted}\` cannot be imported, since ${nameOf(module.found.file)} has a syntax error.`
        : module
          ? lacking(module, path, wanted)
          : this.missing(path, wanted);
      this.linker.report({ severity, message, span });
    };
    return {
      report: () => {
        if (isBroken) this.reportSyntax(module, [{ start: 0, end: Infinity }]);
        else say("error");
      },
      warn: () => {
        say("warning");
      },
    };
  }

  /** Hosts refuse a name with two meanings, or differ in which they take. */
  private warnOfRivals(
    imports: readonly (Import & { span: Span })[],
    taken: Import | undefined,
  ): void {
    for (const { name, path, span } of imports) {
      if (path.join() === taken?.path.join()) continue;
      const other = taken ? "an earlier import" : "a declaration of this file";
      const message = `\`${name}\` also names ${other}, which is the one that is used. Rename one with \`as\`.`;
      this.linker.report({ severity: "warning", message, span });
    }
  }

  private open(path: readonly string[], from: Module, span: Span): Module | undefined {
    const { linker } = this;
    const importer = from.found.text === undefined ? from.found.file : linker.root.file;
    const named = linker.modules.get(path.join("::"));
    let found = named === undefined ? findOwnModule(path, linker, importer) : { file: named };
    for (const finder of FINDERS) found ??= finder.find(path, linker, importer);
    if (!found) return undefined;
    const known = this.byFile.get(found.file);
    const text = found.text ?? linker.read(found.file);
    if (known || text === undefined) return known;
    const owner = found.text === undefined ? undefined : span;
    return this.add(found, path, linker.unitOf(found.file, text, span, owner));
  }

  private add(found: FoundModule, path: readonly string[], unit: Mapped): Module {
    const top = topOf(this.linker.root.file);
    const statements = [...readSource(found.file, unit.text).code.matchAll(IMPORT)].map(
      ({ 0: text, index }) => ({ text, start: index, end: index + text.length }),
    );
    const imports = statements.flatMap(({ text, start, end }) => {
      const listed = importsIn(text);
      const message = "This import cannot be read. Write `import package::file::{a, b};`.";
      const line = { start, end: start + text.search(/[\r\n]|$/) };
      if (!listed) this.linker.reportIn(unit, [{ ...line, message }]);
      const span = originOf(unit.runs, { start, end }) ?? top;
      return (listed ?? []).map((own) => ({ ...own, span }));
    });
    const mapped = edited(
      unit,
      statements.map((own) => ({ ...own, text: "" })),
      top,
    );
    const source = readSource(found.file, mapped.text);
    const outline = outlineOf(source.code);
    const module = {
      found,
      path,
      mapped,
      source,
      outline,
      imports: grouped(imports, ({ name }) => name),
      declared: grouped(outline.items, ({ name }) => name?.spelling),
    };
    this.byFile.set(found.file, module);
    return module;
  }

  private missing(path: readonly string[], wanted: string): string {
    const { linker } = this;
    const [first = "", ...rest] = path;
    const isOwn = first === "package" || first === "super";
    const file = rest.filter((name) => name !== "super").join("/") || "package";
    const usual = isOwn
      ? `Make \`${file}.wesl\` ${first === "super" ? "beside this file" : "in the package's root folder, which `root` in wesl.toml names"}, or correct the path.`
      : first === "constants"
        ? `Give it a value with \`// @define ${wanted} = …\`.`
        : `Install the package \`${first}\` in node_modules, or add the folder that holds it to the library folders.`;
    const advice = FINDERS.map((finder) => finder.advice?.(path, linker)).find(Boolean) ?? usual;
    const confined = linker.surroundings.isConfined && !isOwn ? ` ${CONFINED}` : "";
    const subject =
      first === "constants" ? `value of \`constants::${wanted}\`` : `module \`${path.join("::")}\``;
    return `Cannot find the ${subject}. ${advice}${confined}`;
  }
}

/** In another package, `package` is that package, and `super` climbs its path. */
function absolute(path: readonly string[], importer: readonly string[]): readonly string[] {
  const [own = "package"] = importer;
  if (own === "package" || own === "super") return path;
  const supers = path.lastIndexOf("super") + 1;
  if (supers > 0) return [own, ...importer.slice(1, -supers), ...path.slice(supers)];
  return path[0] === "package" ? path.with(0, own) : path;
}

function lacking({ found }: Module, path: readonly string[], name: string): string {
  const where = found.text === undefined ? nameOf(found.file) : `\`${path.join("::")}\``;
  const usual = "Correct the name, or turn on the condition that it is declared under.";
  const advice = found.advice?.replaceAll("{name}", name) ?? usual;
  return `${where} does not declare \`${name}\`. ${advice}`;
}
