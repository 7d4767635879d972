import { scalarsOf, typeName } from "../../src/ops/types";
import { toWord } from "../../src/ops/words";
import { followable } from "../../src/scene/following";
import { toComponents } from "../../src/scene/inputs";
import type { Component } from "../../src/scene/scene";
import { isOverride } from "../../src/scene/values";
import { messageOf } from "../../src/text/diagnostic";
import { at } from "../../src/text/lists";
import { link } from "../controls";
import { element, setChildren } from "../dom";
import { readNumber } from "./numbers";
import {
  type Actions,
  Messages,
  type Pass,
  type Row,
  claimFaults,
  resetButton,
  rowElement,
  showOrigin,
} from "./row";
import {
  type Slot,
  isSetInPanel,
  resettingSlot,
  settingSlot,
  slotComponents,
  slotOrigin,
  slotValues,
} from "./slots";
import { componentName, valueControls } from "./value-controls";

/** A slot's controls, where its value came from, and what else it could follow. */
export class ValueRow implements Row<{ readonly slot: Slot }> {
  readonly element;
  private readonly controls;
  private readonly origin;
  private readonly reset;
  private readonly sources = element("div", { class: "input-sources", hidden: "" });
  private readonly messages = new Messages();
  /** Why the text that was last entered was not taken. */
  private refusal?: string;

  constructor(
    private slot: Slot,
    label: string,
    private pass: Pass,
    private readonly actions: Actions,
  ) {
    const { name, type } = slot;
    // An array's elements have rows of their own.
    this.controls =
      type.kind === "array"
        ? undefined
        : valueControls(slot, (first, ...texts) => {
            this.enter(first, texts);
          });
    this.origin = element("button", {
      class: "input-origin",
      "aria-expanded": "false",
      title: `Choose what ${name} follows`,
    });
    this.origin.addEventListener("click", () => {
      this.showSources(this.sources.hidden !== false);
    });
    this.sources.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.showSources(false);
    });
    this.reset = resetButton(name, () => {
      this.refusal = undefined;
      actions.change(resettingSlot(this.slot, this.pass));
    });
    const controls = this.controls?.element ?? element("div", { class: "input-controls" });
    const title = `${name}: ${typeName(type)}`;
    this.element = rowElement(
      name,
      label,
      title,
      controls,
      this.origin,
      this.reset,
      this.sources,
      this.messages.element,
    );
  }

  show({ slot }: { readonly slot: Slot }, pass: Pass): void {
    [this.slot, this.pass] = [slot, pass];
    const isSet = isSetInPanel(slot, pass);
    this.controls?.show({
      slot,
      values: slotValues(slot, pass),
      isLive: slotComponents(slot, pass).map((component) => typeof component === "string"),
      isSet,
    });
    showOrigin(this.origin, slotOrigin(slot, pass));
    this.reset.disabled = !isSet;
    this.messages.show([...(this.refusal ? [this.refusal] : []), ...claimFaults(slot.name, pass)]);
  }

  private enter(first: number, texts: readonly string[]): void {
    const { slot } = this;
    const scalar = at(scalarsOf(slot.type), 0);
    try {
      // A pipeline takes no override that is not finite.
      const words = texts.map((text) =>
        toWord(readNumber(text, scalar, isOverride(slot.input)), scalar),
      );
      this.set(slotComponents(slot, this.pass).toSpliced(first, words.length, ...words));
    } catch (error) {
      this.refusal = `Cannot set \`${componentName(slot, first)}\` (${scalar}) to “${texts.join()}”. ${messageOf(error)}`;
      this.actions.refresh();
    }
  }

  private set(components: readonly Component[]): void {
    this.refusal = undefined;
    this.actions.change(settingSlot(this.slot, this.pass, components));
  }

  private showSources(isOpen: boolean): void {
    const { type } = this.slot;
    const choice = (text: string, components: () => Component[]): HTMLElement =>
      link(text, () => {
        this.set(components());
        this.showSources(false);
      });
    const fix = choice("Fix at this value", () => {
      const scalars = scalarsOf(type);
      return slotValues(this.slot, this.pass).map((value, index) =>
        toWord(value ?? 0, at(scalars, index)),
      );
    });
    const followed = (isOverride(this.slot.input) ? [] : followable(type)).map(
      ({ label, components }) => choice(label, () => toComponents(type, components)),
    );
    const heading = followed.length > 0 && element("span", { class: "quiet" }, "or follow:");
    setChildren(this.sources, ...(isOpen ? [fix, heading, ...followed] : []));
    this.sources.hidden = !isOpen;
    this.origin.ariaExpanded = String(isOpen);
    (isOpen ? fix : this.origin).focus();
  }
}
