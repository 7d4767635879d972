import { textField } from "../controls";

/** A text field that shows a value, but never overwrites what the user is typing. */
export class DraftField {
  readonly element;
  private value = "";
  private isEdited = false;
  private hasFocus = false;

  constructor(label: string, enter: (text: string) => void) {
    const revert = (): void => {
      this.isEdited = false;
      this.element.value = this.value;
    };
    // The browser's own change event is not sent for a text that was entered before.
    const commit = (): void => {
      const [text, isEdited] = [this.element.value, this.isEdited];
      revert();
      if (isEdited) enter(text);
    };
    this.element = textField(label);
    this.element.addEventListener("input", () => (this.isEdited = true));
    this.element.addEventListener("focusin", () => (this.hasFocus = true));
    this.element.addEventListener("focusout", () => {
      this.hasFocus = false;
      commit();
    });
    this.element.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") commit();
      if (key === "Escape") revert();
    });
  }

  /** A value that runs by itself holds still under the caret, or it could not be selected. */
  show(value: string, isRunning = false): void {
    this.value = value;
    if (!this.isEdited && !(isRunning && this.hasFocus)) this.element.value = value;
  }
}
