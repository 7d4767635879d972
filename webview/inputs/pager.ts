import { link } from "../controls";
import { element, setText } from "../dom";
import { DraftField } from "./draft-field";

/** Chooses the page of a long list that is shown. */
export class Pager {
  readonly element;
  private readonly field;
  private readonly extent = element("span", { class: "quiet" });
  private first = 0;
  private size = 1;

  constructor(label: string, onTurn: () => void) {
    const turnTo = (first: number): void => {
      if (Number.isInteger(first)) this.first = first;
      onTurn();
    };
    this.field = new DraftField(`First item shown of ${label}`, (text) => {
      turnTo(Number(text));
    });
    const [back, on] = [-1, 1].map((way) => {
      const made = link(way < 0 ? "Previous" : "Next", () => {
        turnTo(this.first + way * this.size);
      });
      made.ariaLabel = `${made.textContent} page of ${label}`;
      return made;
    });
    this.element = element(
      "div",
      { class: "input-pager" },
      back,
      on,
      this.field.element,
      this.extent,
    );
  }

  /** Gives the indices on the page. */
  show(count: number, size: number): number[] {
    this.size = size;
    const lastPage = Math.floor((count - 1) / size) * size;
    this.first = count <= size || this.first < 0 ? 0 : this.first < count ? this.first : lastPage;
    const length = Math.min(size, count - this.first);
    this.element.hidden = count <= size;
    this.field.show(String(this.first));
    setText(this.extent, `to ${this.first + length - 1}, of ${count}`);
    return Array.from({ length }, (_, index) => this.first + index);
  }
}
