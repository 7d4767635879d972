import { lastFrom } from "../../text/lists";
import type { Annotation } from "../annotations";
import { offsetIn } from "../mapped";
import { REFERENCE } from "../words";
import type { Extent, Item, Local, Mention } from "./binder";
import { withTrailingComment } from "./extents";
import type { Miss, Module, Modules, Target } from "./modules";

/** An expression that is in no file, but is read as if it were at a file's offset. */
export interface Asked {
  readonly file: string;
  readonly offset: number;
  readonly text: string;
}

/** A name in the code or in an annotation, and what it means. With neither, it is left to WGSL. */
export interface Use extends Mention {
  readonly target?: Target;
  readonly local?: Local;
  /** Set in an annotation, if it names an import that leads nowhere. */
  readonly miss?: Miss;
  /** The declaration that it is in, or whose line it ends. */
  readonly within?: Item;
  /** Set in a `@set` or `@range`, where it may be only the last part of an input's name. */
  readonly isLoose?: boolean;
  /** Set in an annotation of a module, which unlike the shader's cannot name another file's input. */
  readonly isInModule?: boolean;
}

/** What is kept of one module. */
export interface Share {
  readonly items: Set<Item>;
  readonly uses: Use[];
  /** Those of expressions that are in no file. */
  readonly askedUses: Use[];
}

const EVERYWHERE = { start: 0, end: Infinity };

/** The shader's own file, and every declaration that it or an annotation leads to. */
export function reach(modules: Modules, asked: () => readonly Asked[]): Map<Module, Share> {
  const shares = new Map<Module, Share>();
  const pending: Target[] = [];
  const misses: Miss[] = [];
  const keep = ({ target }: Pick<Use, "target">): void => {
    if (target) pending.push(target);
  };
  const open = (module: Module): Share => {
    const share: Share = { items: new Set(), uses: [], askedUses: [] };
    shares.set(module, share);
    const isInModule = module !== modules.root;
    for (const item of module.outline.items) {
      if (!isInModule || !item.name) pending.push({ module, item });
    }
    const read = (text: string, from: number, at: number, into: Use[], isLoose = false): void => {
      const item = itemAround(module, at);
      // Another file's entry point would compete with the shader's own.
      if (item?.kind === "entry" && isInModule) return;
      if (item) pending.push({ module, item });
      for (const use of usesIn(modules, module, text, at)) {
        into.push({ ...use, start: from + use.start, end: from + use.end, isLoose, isInModule });
        if (use.miss && !use.local && !isLoose) misses.push(use.miss);
        keep(use);
      }
    };
    for (const annotation of module.source.annotations) {
      const { kind, argument, comment } = annotation;
      if (kind === "allow" || kind === "include" || kind === "define") continue;
      const isLoose = kind === "set" || kind === "range";
      read(namesOf(annotation), argument.span.start, comment.start, share.uses, isLoose);
    }
    for (const { file, offset, text } of asked()) {
      const at = offsetIn(module.mapped.runs, file, offset);
      if (at !== undefined) read(text, 0, at, share.askedUses);
    }
    return share;
  };

  open(modules.root);
  if (modules.root.outline.errors.length > 0) {
    modules.reportSyntax(modules.root, [EVERYWHERE]);
    return shares;
  }
  for (const { module, item } of pending) {
    const share = shares.get(module) ?? open(module);
    if (share.items.has(item)) continue;
    share.items.add(item);
    if (module.outline.errors.some((offset) => item.start <= offset && offset < item.end))
      modules.reportSyntax(module, [item]);
    for (const mention of item.references) {
      const found = modules.resolve(module, mention.spelling, mention);
      if (found && "report" in found) found.report();
      const use = {
        ...mention,
        within: item,
        target: found && "item" in found ? found : undefined,
      };
      share.uses.push(use);
      keep(use);
    }
  }
  // Last, since a message is told once, and a use in the code makes it an error.
  for (const miss of misses) miss.warn();
  return shares;
}

/** The names in an expression, as an annotation at this offset of the module means them. */
export function usesIn(modules: Modules, module: Module, text: string, offset: number): Use[] {
  const within = itemAround(module, offset);
  const { code, lines } = module.source;
  const lineStart = lines.start(lines.lineAt(offset));
  const endsCode = code.slice(lineStart, offset).trim() !== "";
  const lineEnd = lines.end(lines.lineAt(offset));
  const isVisible = ({ start, end }: Extent): boolean =>
    endsCode ? start < lineEnd && end > lineStart : start < offset && end > offset;
  return [...text.matchAll(REFERENCE)].map(({ 0: written, index }) => {
    const spelling = written.replace(/\s+/g, "");
    const use = { spelling, start: index, end: index + written.length, within };
    const local = within?.locals.findLast(
      ({ name, scope }) => name === spelling && isVisible(scope),
    );
    // After its block has closed on this line, the annotation may mean what the local was hiding.
    if (local && local.scope.end > offset) return { ...use, local };
    const found = modules.resolve(module, spelling, { start: offset, end: offset });
    return { ...use, local, ...(found && ("item" in found ? { target: found } : { miss: found })) };
  });
}

function itemAround({ outline, source }: Module, offset: number): Item | undefined {
  const item = lastFrom(outline.items, offset - 1);
  return item && offset <= withTrailingComment(source.text, item.end) ? item : undefined;
}

/** An annotation's argument, with spaces in place of what cannot name a declaration. */
function namesOf({ kind, argument: { text } }: Annotation): string {
  const others =
    kind === "set" ? /^\s*\w+\s*:(?!:).*|"[^"]*"|\bfollow\s*\([^)]*\)/g : /\/\*.*?\*\//g;
  return text.replace(others, (found) => " ".repeat(found.length));
}
