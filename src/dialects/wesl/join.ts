import { type Edit, applyEdits } from "../../text/edits";
import { countWhile, grouped, lastFrom } from "../../text/lists";
import { topOf } from "../../text/span";
import type { Linker } from "../linker";
import { type Mapped, edited, offsetIn, sliced, stacked } from "../mapped";
import type { Link } from "../source";
import type { Extent } from "./binder";
import { withTrailingComment } from "./extents";
import { type Module, Modules } from "./modules";
import { Naming } from "./naming";
import { type Asked, type Share, reach, usesIn } from "./reach";

export interface Joined extends Pick<Link, "renamed" | "respell"> {
  readonly mapped: Mapped;
}

/** The shader's own text, and after it what it uses of each module, all in one scope. */
export function joinModules(linker: Linker, unit: Mapped, asked: () => readonly Asked[]): Joined {
  const modules = new Modules(linker, unit);
  const shares = reach(modules, asked);
  const naming = new Naming(shares);
  const top = topOf(linker.root.file);
  const parts = [...shares].flatMap(([module, share]) => {
    const edits = renamings(module, share, naming);
    if (module === modules.root) return edited(module.mapped, edits, top);
    const extents = keptExtents(module, share);
    const byExtent = grouped(edits, ({ start }) => lastFrom(extents, start));
    return extents.map((extent) => {
      const { start, end } = extent;
      const own = (byExtent.get(extent) ?? [])
        .filter((edit) => edit.end <= end)
        .map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
      return edited(sliced(module.mapped, start, end), own, top);
    });
  });
  const respell = (text: string, file: string, offset: number): string => {
    for (const module of shares.keys()) {
      const at = offsetIn(module.mapped.runs, file, offset);
      if (at === undefined) continue;
      const uses = usesIn(modules, module, text, at);
      return applyEdits(
        text,
        uses.map((use) => ({ ...use, text: naming.ofUse(use) })),
      ).text;
    }
    return text;
  };
  return { mapped: stacked(parts), renamed: naming.renamed, respell };
}

function renamings(module: Module, { items, uses }: Share, naming: Naming): Edit[] {
  const edit = ({ start, end }: Extent, text: string | undefined): Edit[] =>
    text === undefined || text === module.source.text.slice(start, end)
      ? []
      : [{ start, end, text }];
  return [
    ...uses.flatMap((use) => edit(use, naming.ofUse(use))),
    ...[...items].flatMap((item) => [
      ...(item.name ? edit(item.name, naming.ofItem(module, item)) : []),
      ...item.locals.flatMap(({ name, mentions }) =>
        mentions.flatMap((mention) => edit(mention, naming.ofLocal(item, name))),
      ),
    ]),
  ];
}

/** The declarations that are used, and the annotations between declarations. */
function keptExtents({ source, outline }: Module, { items }: Share): Extent[] {
  const { text, code, annotations } = source;
  const wholes = outline.items.map((item) => ({
    ...item,
    end: withTrailingComment(text, item.end),
    isKept: items.has(item),
  }));
  const precedesKept = (offset: number): boolean =>
    wholes[countWhile(wholes, ({ start }) => start <= offset)]?.isKept ?? false;
  const between = annotations
    // An `@allow` is for the next line of code, and must not pass to another.
    .filter(({ kind, span }) => kind !== "allow" || precedesKept(span.start))
    .map(({ comment }) => comment)
    .filter(({ start }) => start >= (lastFrom(wholes, start)?.end ?? 0));
  const kept: Extent[] = [];
  const extents = [...wholes.filter(({ isKept }) => isKept), ...between];
  for (const { start, end } of extents.sort((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    const adjoins = last && code.slice(last.end, start).trim() === "";
    if (adjoins) kept[kept.length - 1] = { start: last.start, end };
    else kept.push({ start, end });
  }
  return kept;
}
