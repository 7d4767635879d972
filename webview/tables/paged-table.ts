import { type Page, readIndices } from "../../src/report/pages";
import { at } from "../../src/text/lists";
import { iconButton, textField } from "../controls";
import { copyText } from "../details/reading-text";
import { type Child, element, setChildren, setText } from "../dom";
import type { TablePlace } from "../state";

export interface Heading {
  readonly name: string;
  readonly type?: string;
  readonly link?: HTMLElement;
}

export interface TablePlan {
  readonly title: Child[];
  readonly headings: readonly Heading[];
  /** How many cells at the start of a row say which row it is. */
  readonly keyColumns: number;
  readonly rowsPerPage: number;
  /** What is typed to go to a row, such as "index". Absent for a table that has no pages. */
  readonly goTo?: string;
  readonly move: (place: TablePlace) => void;
}

export interface TableContents {
  readonly page: Page;
  readonly length: number;
  /** What each of the typed numbers stays below. The first counts fastest. */
  readonly limits: readonly number[];
  readonly rows: readonly (readonly string[])[];
}

/** A cell with more characters than this wraps. */
const LONG_CELL = 80;

/** A table that folds away and shows a page at a time. Its cells outlive their values. */
export class PagedTable {
  readonly element: HTMLDetailsElement;
  readonly body = element("tbody");
  private readonly about = element("span", { class: "quiet" });
  private readonly range = element("span", { class: "range" });
  private readonly refusal = element("span", { class: "caveat", role: "alert" });
  readonly scroller = element("div", { class: "sheet", tabindex: "0", role: "group" });
  private readonly previous = iconButton("previous", "Previous page", () => {
    this.turn(-1);
  });
  private readonly next = iconButton("next", "Next page", () => {
    this.turn(1);
  });
  private contents?: TableContents;
  private lit?: HTMLElement;

  constructor(private readonly plan: TablePlan) {
    const heads = plan.headings.map(({ name, type, link }) =>
      element(
        "th",
        { scope: "col" },
        name !== "" && element("span", type ? { class: "code name" } : {}, name),
        type && element("span", { class: "code quiet" }, type),
        link && element("span", {}, link),
      ),
    );
    const head = element("thead", {}, element("tr", {}, ...heads));
    this.scroller.append(element("table", {}, head, this.body));
    const summary = element("summary", {}, ...plan.title, " ", this.about);
    this.scroller.ariaLabel = `Rows of ${summary.textContent.trim()}`;
    const pager = plan.goTo !== undefined && this.pager(plan.goTo);
    this.element = element("details", { class: "paged" }, summary, pager, this.scroller);
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      plan.move({ isOpen: !this.element.open });
    });
  }

  /** With no contents it shows no rows, since those that it has are of another frame. */
  show(isOpen: boolean, about: string, contents: TableContents | undefined): void {
    this.element.open = isOpen;
    setText(this.about, about);
    if (contents?.page.start !== this.contents?.page.start) this.scroller.scrollTop = 0;
    this.contents = contents;
    const { page = { start: 0, count: 0 }, length = 0, rows = [] } = contents ?? {};
    const end = page.start + page.count;
    setText(this.range, contents ? `Rows ${page.start}–${end - 1} of ${length}` : "Reading…");
    this.previous.disabled = page.start === 0;
    this.next.disabled = end >= length;
    if (rows.length !== this.body.rows.length)
      setChildren(this.body, ...rows.map((texts) => this.emptyRow(texts.length)));
    for (const [index, texts] of rows.entries()) {
      for (const [column, text] of texts.entries()) {
        const cell = at(at(this.body.rows, index).cells, column);
        setText(cell, text);
        cell.classList.toggle("long", text.length > LONG_CELL);
      }
    }
  }

  /** Lights one row and tints others, of those that are on the page. They count from the table's top. */
  highlight(lit: number | undefined, related: readonly number[] = []): void {
    const start = this.contents?.page.start ?? 0;
    for (const [index, row] of Array.from(this.body.rows).entries()) {
      row.classList.toggle("lit", start + index === lit);
      row.classList.toggle("related", related.includes(start + index));
    }
    const row = lit === undefined ? undefined : this.body.rows[lit - start];
    if (row && row !== this.lit && !row.matches(":hover")) this.reveal(row);
    this.lit = row;
  }

  /** Only this table scrolls, so that the card above it stays in view. The heading covers a row. */
  private reveal({ offsetTop, offsetHeight }: HTMLElement): void {
    const { scrollTop, clientHeight } = this.scroller;
    const isSeen = offsetTop - offsetHeight >= scrollTop;
    if (!isSeen || offsetTop + offsetHeight > scrollTop + clientHeight)
      this.scroller.scrollTop = offsetTop - offsetHeight;
  }

  private emptyRow(columns: number): HTMLElement {
    const cells = Array.from({ length: columns }, (_, column) =>
      column < this.plan.keyColumns
        ? element("th", { scope: "row", class: "code" })
        : element("td", { class: "code" }),
    );
    return element("tr", {}, ...cells);
  }

  private pager(goTo: string): HTMLElement {
    const field = textField(`Go to ${goTo}`, (text) => {
      // The same text would not count as a change, if it were entered again after paging away.
      if (this.goTo(text)) field.value = "";
    });
    const copy = iconButton("copy", "Copy this page", () => {
      const names = this.plan.headings.map(({ name, type = "" }) => name || type);
      const rows = [names, ...(this.contents?.rows ?? [])];
      copyText(rows.map((cells) => cells.join("\t")).join("\n"));
    });
    const label = element("span", { class: "quiet", "aria-hidden": "true" }, `Go to ${goTo}`);
    const go = element("span", { class: "go" }, label, field, copy);
    const parts = [this.previous, this.next, this.range, this.refusal, go];
    return element("div", { class: "pager" }, ...parts);
  }

  private goTo(text: string): boolean {
    const { limits = [] } = this.contents ?? {};
    const indices = readIndices(text, limits);
    const greatest = limits.map((limit) => limit - 1).join(", ");
    const isRefused = !indices && text.trim() !== "";
    setText(this.refusal, isRefused ? `Give the ${this.plan.goTo ?? ""}, up to ${greatest}.` : "");
    const row = indices?.reduceRight((sum, index, axis) => sum * at(limits, axis) + index, 0);
    if (row !== undefined) this.plan.move({ row, isSought: true });
    return row !== undefined;
  }

  private turn(pages: number): void {
    const start = this.contents?.page.start ?? 0;
    setText(this.refusal, "");
    this.plan.move({ row: start + pages * this.plan.rowsPerPage, isSought: false });
  }
}
