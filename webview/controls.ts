import {
  Button,
  Checkbox,
  Dropdown,
  Option,
  TextArea,
  TextField,
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextArea,
  vsCodeTextField,
} from "@vscode/webview-ui-toolkit";
import { type Attributes, element, fill, setChildren } from "./dom";
import { type IconName, icon } from "./icons";

// The toolkit is archived upstream, so nothing outside this file depends on its types.
provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeTextArea(),
  vsCodeTextField(),
);

export type Control = HTMLElement & { disabled: boolean };

export function button(text: string, press: () => void, attributes: Attributes = {}): Control {
  const made = fill(new Button(), { appearance: "secondary", ...attributes }, text);
  made.addEventListener("click", () => {
    if (!made.disabled) press();
  });
  return made;
}

export function iconButton(name: IconName, label: string, press: () => void): Control {
  const made = button("", press, { appearance: "icon" });
  setIcon(made, name, label);
  return made;
}

export function setIcon(control: Control, name: IconName, label: string): void {
  fill(control, { "aria-label": label, title: label }, icon(name));
}

/** Looks like a link, and does something in the editor. */
export function link(text: string, follow: () => void): HTMLElement {
  const made = element("button", { class: "link", type: "button" }, text);
  made.addEventListener("click", follow);
  return made;
}

export function textField(label: string, enter?: (text: string) => void): Control & Valued {
  const made = fill(new TextField(), { title: label, size: "6" });
  made.append(element("span", { class: "unseen" }, label));
  made.addEventListener("change", () => {
    enter?.(made.value);
  });
  return made;
}

export function textArea(label: string, hint: string, type: (text: string) => void): HTMLElement {
  const attributes = { placeholder: hint, rows: "2", resize: "vertical" };
  const made = fill(new TextArea(), attributes, element("span", { class: "unseen" }, label));
  made.addEventListener("input", () => {
    type(made.value);
  });
  return made;
}

/** The caption is the start of the label, or all of it, and is written beside the box. */
export function checkbox(
  label: string,
  toggle: (isChecked: boolean) => void,
  caption?: string,
): { element: HTMLElement; show(isChecked: boolean): void } {
  const made = fill(new Checkbox(), {}, caption);
  // The toolkit names it after its text when it is added to the page.
  made.append(element("span", { class: "unseen" }, label.slice(caption?.length)));
  let shown = false;
  // It reports a change that it is given, as well as one that the user makes.
  made.addEventListener("change", () => {
    if (made.checked !== shown) toggle(made.checked);
  });
  return {
    element: made,
    show(isChecked) {
      shown = isChecked;
      made.checked = isChecked;
    },
  };
}

/** It takes and gives colours as `#rrggbb`. */
export function colorPicker(label: string, pick: (color: string) => void): HTMLInputElement {
  const made = element("input", { type: "color", class: "color-picker", "aria-label": label });
  made.addEventListener("input", () => {
    pick(made.value);
  });
  return made;
}

interface Valued {
  value: string;
}

/** The toolkit has no slider, so this is a native one that preview.css themes. */
export function slider(label: string, slide: (value: number) => void): HTMLInputElement {
  const made = element("input", { type: "range", class: "slider", "aria-label": label });
  made.addEventListener("input", () => {
    slide(made.valueAsNumber);
  });
  return made;
}

export interface Item<Value> {
  readonly text: string;
  readonly value: Value;
}

/** A drop-down list, whose items are told apart by their text. */
export class Chooser<Value> {
  readonly element = element("span", { class: "chooser" });
  private texts = "";
  private dropdown?: Dropdown;

  constructor(
    private readonly label: string,
    private readonly choose: (value: Value) => void,
  ) {}

  show(items: readonly Item<Value>[], chosen: string): void {
    const texts = items.map(({ text }) => text).join("\n");
    if (this.dropdown && texts === this.texts) {
      this.dropdown.value = chosen;
      return;
    }
    // A toolkit drop-down loses its selection when its options change, so it is made anew.
    const options = items.map(({ text }) =>
      fill(new Option(), { value: text, ...(text === chosen && { selected: "" }) }, text),
    );
    const attributes = { "aria-label": this.label, title: this.label };
    const dropdown = fill(new Dropdown(), attributes, ...options);
    dropdown.addEventListener("change", () => {
      const item = items.find(({ text }) => text === dropdown.value);
      if (item) this.choose(item.value);
    });
    [this.dropdown, this.texts] = [dropdown, texts];
    setChildren(this.element, dropdown);
  }
}

/** A native drop-down, for the details, whose edges would cut off the list of the toolkit's. */
export class Menu<Value> {
  readonly element: HTMLSelectElement;
  private items: readonly Item<Value>[] = [];
  private chosen?: number;

  constructor(label: string, choose: (value: Value) => void) {
    this.element = element("select", { class: "menu", "aria-label": label, title: label });
    this.element.addEventListener("change", () => {
      const item = this.items[(this.chosen = this.element.selectedIndex)];
      if (item) choose(item.value);
    });
  }

  /** What has not changed is left alone, so an open list stays open in playback. */
  show(items: readonly Item<Value>[], chosen: Value): void {
    const textsOf = (own: readonly Item<Value>[]): string => own.map(({ text }) => text).join("\n");
    const isNew = textsOf(items) !== textsOf(this.items);
    const index = items.findIndex(({ value }) => value === chosen);
    if (isNew) setChildren(this.element, ...items.map(({ text }) => element("option", {}, text)));
    if (isNew || index !== this.chosen) this.element.selectedIndex = index;
    [this.items, this.chosen] = [items, index];
  }
}
