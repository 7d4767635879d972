import type { InputChanges } from "../../src/protocol/panel-inputs";
import type { Option, SettingFault } from "../../src/scene/option";
import { element, setChildren, setText } from "../dom";
import { describeTrouble } from "../trouble";
import type { Model, Origin } from "./model";

/** A row is made once and then shown again and again, so that its controls keep their focus. */
export interface Row<Shown> {
  readonly element: HTMLElement;
  show(item: Shown, pass: Pass): void;
}

/** One going over of the rows that can be seen. */
export interface Pass extends Model {
  /** The faults that a row has shown. */
  readonly claimed: Set<SettingFault>;
}

/** What a row can do. */
export interface Actions {
  change(changes: InputChanges): void;
  pickFile(option: Option): void;
  /** For when other rows can be seen. */
  refresh(): void;
}

/** The messages about this name, or about one of its components. */
export function claimFaults(name: string, { scene, claimed }: Pass): string[] {
  const faults = scene.faults.filter(
    (fault) => !claimed.has(fault) && (fault.name === name || fault.name.startsWith(`${name}[`)),
  );
  for (const fault of faults) claimed.add(fault);
  return faults.map(({ message }) => message);
}

/** Messages that are announced when they change, and only then. */
export class Messages {
  readonly element = element("div", { class: "input-faults", "aria-live": "polite" });
  private shown = "";

  show(messages: readonly string[]): void {
    if (messages.join("\n") === this.shown) return;
    this.shown = messages.join("\n");
    const notes = messages.map((message) =>
      element("div", { class: "input-fault" }, ...describeTrouble({ message })),
    );
    setChildren(this.element, ...notes);
  }
}

export function showOrigin(target: HTMLElement, { text, tone }: Origin): void {
  setText(target, text);
  target.classList.toggle("caveat", tone === "guess");
  target.classList.toggle("own", tone === "panel");
}

/** It keeps its place while there is nothing to reset, so no control moves under the pointer. */
export function resetButton(name: string, reset: () => void): HTMLButtonElement {
  const label = `Reset ${name}`;
  const made = element("button", { class: "input-reset", "aria-label": label, title: label }, "↺");
  made.addEventListener("click", () => {
    // It is about to be disabled, which would drop the focus.
    made.closest(".input-row")?.querySelector<HTMLElement>(FOCUSABLE)?.focus();
    reset();
  });
  return made;
}

const FOCUSABLE =
  ":is(.input-origin:is(button), select, vscode-checkbox, vscode-text-field):not([hidden])";

export function rowElement(
  name: string,
  label: string,
  title: string,
  ...parts: HTMLElement[]
): HTMLElement {
  const heading = element("span", { class: "input-name code name", title }, label);
  return element(
    "div",
    { class: "input-row", role: "group", "aria-label": name },
    heading,
    ...parts,
  );
}
