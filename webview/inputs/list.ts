import { element } from "../dom";
import { Fold } from "./fold";
import { layoutRow } from "./layout-row";
import { OptionRow } from "./option-row";
import { Pager } from "./pager";
import type { Actions, Pass, Row } from "./row";
import { suppliedRow } from "./supplied-row";
import type { Group, Item, Items } from "./tree";
import { ValueRow } from "./value-row";

/** One page of items. A row whose key is still listed is neither made again nor moved. */
export function itemList(label: string, actions: Actions): Row<Items> {
  const body = element("div");
  const pager = new Pager(label, () => {
    actions.refresh();
  });
  let rows = new Map<string, Row<Item>>();
  return {
    element: element("div", { class: "input-list" }, pager.element, body),
    show(items, pass) {
      const page = pager.show(items.count, items.pageSize).map((index) => {
        const item = items.item(index);
        const row = rows.get(item.key) ?? makeRow(item, pass, actions);
        row.show(item, pass);
        return [item.key, row] as const;
      });
      rows = new Map(page);
      arrange(
        body,
        page.map(([, row]) => row.element),
      );
    },
  };
}

/** A key belongs to one kind of item, so a row is never shown another kind. */
function makeRow(item: Item, pass: Pass, actions: Actions): Row<Item> {
  switch (item.kind) {
    case "group":
      return groupRow(item, actions);
    case "value":
      return new ValueRow(item.slot, item.label, pass, actions) as Row<Item>;
    case "option":
      return new OptionRow(item.option, pass, actions) as Row<Item>;
    case "supplied":
      return suppliedRow(item.field) as Row<Item>;
    case "layout":
      return layoutRow(item.label, actions) as Row<Item>;
  }
}

function groupRow({ label, startsOpen }: Group, actions: Actions): Row<Group> {
  const list = itemList(label, actions);
  const head = element("div");
  const fold = new Fold(
    label,
    startsOpen,
    () => {
      actions.refresh();
    },
    head,
    list.element,
  );
  let whole: ValueRow | undefined;
  return {
    element: fold.element,
    show(group, pass) {
      if (!fold.show(group.note)) return;
      const { slot } = group;
      whole = slot && (whole ?? new ValueRow(slot, "all", pass, actions));
      if (slot) whole?.show({ slot }, pass);
      arrange(head, whole ? [whole.element] : []);
      list.show(group, pass);
    },
  };
}

/** Taking an element out of the page ends its focus and its drag, so the others move round it. */
function arrange(parent: HTMLElement, wanted: readonly HTMLElement[]): void {
  for (const child of [...parent.children])
    if (!wanted.some((own) => own === child)) child.remove();
  for (const [index, child] of wanted.entries()) {
    const isHeld = child.parentElement === parent && child.contains(document.activeElement);
    while (isHeld && parent.children[index] !== child) parent.children[index]?.remove();
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  }
}
