import { MAX_PRECISION, type Notation } from "../../src/digits/format";
import { times } from "../../src/text/lists";
import { changeView } from "../actions";
import { type Item, Menu } from "../controls";
import type { PanelStore } from "../state";

const NOTATIONS: readonly Item<Notation | undefined>[] = [
  { text: "Decimal", value: undefined },
  { text: "Hexadecimal", value: { radix: 16 } },
  { text: "Binary", value: { radix: 2 } },
  ...times(MAX_PRECISION, (index) => ({
    text: index === 0 ? "1 digit" : `${index + 1} digits`,
    value: { radix: 10, precision: index + 1 } as const,
  })),
];

/** How prints are written, wherever they show. */
export function notationChooser(store: PanelStore): HTMLElement {
  const chooser = new Menu<Notation | undefined>("Number format", (notation) => {
    changeView(store, { notation });
  });
  store.watch(
    ({ view }) => [view.notation?.radix, view.notation?.precision],
    (radix, precision) => {
      const chosen = NOTATIONS.find(
        ({ value }) => value?.radix === radix && value?.precision === precision,
      );
      chooser.show(NOTATIONS, chosen?.value);
    },
  );
  return chooser.element;
}
