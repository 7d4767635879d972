import { element, setText } from "../dom";

/** A heading that opens and shuts. */
export class Fold {
  readonly element;
  private readonly note = element("span", { class: "quiet code" });

  constructor(label: string, isOpen: boolean, onToggle: () => void, ...body: HTMLElement[]) {
    const summary = element("summary", {}, element("span", {}, label), " ", this.note);
    this.element = element("details", { class: "input-group" }, summary, ...body);
    this.element.open = isOpen;
    this.element.addEventListener("toggle", onToggle);
  }

  /** Gives whether the body can be seen, and so is worth bringing up to date. */
  show(note: string): boolean {
    setText(this.note, note);
    return this.element.open;
  }
}
