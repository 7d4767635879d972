import type { Locator } from "playwright-core";
import { ATTEMPT, retry } from "./retry";

export interface TextPlace {
  /** From 1. */
  line: number;
  text: string;
  /** From 1. Text inside a longer word does not count. */
  occurrence: number;
}

/** Where text is on the page: its two ends, and the height of its middle. */
export interface TextExtent {
  left: number;
  right: number;
  y: number;
}

/** Finds text on screen. It calls `reveal` only if it must, as that loses the selection. */
export function locateText(
  editor: Locator,
  place: TextPlace,
  reveal: (column: number) => Promise<unknown>,
): Promise<TextExtent> {
  return retry(`find "${place.text}" on line ${place.line}`, async () => {
    const { extent, column } = await editor.evaluate(measure, place, ATTEMPT);
    if (extent) return extent;
    await reveal(column);
    throw new Error("It is out of view.");
  });
}

/** Runs in the page. Gives the text's extent, or the column to scroll to. */
function measure(editor: Element, { line, text, occurrence }: TextPlace) {
  // Only the lines in view exist, in no order. The gutter's numbers tell which is which.
  const number = [...editor.querySelectorAll(".line-numbers")].find(
    (element) => element.textContent === String(line),
  );
  const row = [...editor.querySelectorAll<HTMLElement>(".view-lines > .view-line")].find(
    (element) => element.style.top === number?.parentElement?.style.top,
  );
  if (!row) return { column: 1 };

  const characters: { node: Node; offset: number }[] = [];
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (let offset = 0; offset < node.nodeValue!.length; offset++) {
      characters.push({ node, offset });
    }
  }
  const shown = row.textContent.replaceAll("\u00a0", " ");
  const splitsWord = (index: number) =>
    index > 0 && /^\p{XID_Continue}{2}$/u.test(shown.slice(index - 1, index + 1));
  const start = [...characters.keys()].filter(
    (index) =>
      shown.startsWith(text, index) && !splitsWord(index) && !splitsWord(index + text.length),
  )[occurrence - 1];
  if (start === undefined) throw new Error(`The line reads: ${shown}`);

  const [first, last] = [characters[start], characters[start + text.length - 1]];
  const range = document.createRange();
  range.setStart(first.node, first.offset);
  range.setEnd(last.node, last.offset + 1);
  const { left, right, top, bottom } = range.getBoundingClientRect();
  const y = (top + bottom) / 2;
  const isUncovered = (x: number) => row.contains(document.elementFromPoint(x, y));
  if (!isUncovered(left + 1)) return { column: start + 1 };
  if (!isUncovered(right - 1)) return { column: start + text.length + 1 };
  return { extent: { left, right, y }, column: start + 1 };
}
