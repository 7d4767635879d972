import { ownValue } from "../../src/protocol/panel-inputs";
import { cameraText, readCamera } from "../../src/scene/camera";
import type { Option } from "../../src/scene/option";
import { messageOf } from "../../src/text/diagnostic";
import { Menu, button, checkbox } from "../controls";
import { element } from "../dom";
import { DraftField } from "./draft-field";
import { isGuess } from "./guesses";
import { ORIGINS } from "./model";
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

/** Orbiting sets the view's camera, which outranks any option, so this row sets that too. */
const CAMERA = "scene:camera";
const OTHERS = { count: "a number", text: "other…" };

/** A choice that the host has to prepare the shader again for. */
export class OptionRow implements Row<{ readonly option: Option }> {
  readonly element;
  private readonly box;
  private readonly menu;
  private readonly field;
  private readonly origin = element("span", { class: "input-origin" });
  private readonly reset;
  private readonly messages = new Messages();
  private wantsOther = false;
  /** Only the host can tell whether a text will do, so the one before it is kept until then. */
  private trial?: { readonly text: string; readonly before: string | null };
  private refusal?: string;

  constructor(
    private option: Option,
    private pass: Pass,
    private readonly actions: Actions,
  ) {
    const { name, label, owner, control } = option;
    const title = owner === undefined ? label : `${owner} ${label}`;
    const other = control.typed && OTHERS[control.typed];
    const isFlag = control.choices.join() === "false,true";
    const set = (text: string): void => {
      this.set(text.trim());
    };
    this.box = isFlag
      ? checkbox(title, (isChecked) => {
          set(String(isChecked));
        })
      : undefined;
    this.menu =
      isFlag || control.choices.length === 0
        ? undefined
        : new Menu<string>(title, (text) => {
            this.wantsOther = text === other;
            if (this.wantsOther) actions.refresh();
            else set(text);
          });
    this.field = control.typed && new DraftField(title, set);
    this.field?.element.classList.add(control.typed === "text" ? "long" : "count");
    const pick = (): void => {
      this.refusal = undefined;
      actions.pickFile(this.option);
    };
    const file =
      control.extensions && button("File…", pick, { "aria-label": `Choose a file for ${title}` });
    this.reset = resetButton(title, () => {
      [this.refusal, this.trial, this.wantsOther] = [undefined, undefined, false];
      actions.change({ options: { [name]: null }, ...(name === CAMERA && { camera: null }) });
    });
    const controls = element(
      "div",
      { class: "input-controls" },
      this.box?.element,
      this.menu?.element,
      this.field?.element,
      file,
    );
    this.element = rowElement(
      name,
      label,
      name,
      controls,
      this.origin,
      this.reset,
      this.messages.element,
    );
  }

  show({ option }: { readonly option: Option }, pass: Pass): void {
    [this.option, this.pass] = [option, pass];
    const { name, control } = option;
    const camera = name === CAMERA ? pass.panel.camera : undefined;
    const wanted = ownValue(pass.panel.options, name);
    const isPending = wanted !== ownValue(pass.applied, name);
    const faults = claimFaults(name, pass);
    const reason = pass.scene.faults.findLast((fault) => fault.name === name);
    const isRefused =
      !isPending && wanted !== undefined && wanted !== option.value && reason !== undefined;
    if (this.trial && this.trial.text === wanted && !isPending) {
      if (isRefused) {
        this.refusal = reason.message;
        this.actions.change({ options: { [name]: this.trial.before } });
      }
      this.trial = undefined;
    }

    const value = camera ? cameraText(camera) : isPending ? (wanted ?? option.value) : option.value;
    const isListed = control.choices.includes(value);
    const isTyped = this.field !== undefined && (this.wantsOther || !isListed);
    const other = control.typed ? OTHERS[control.typed] : value;
    const items = [...new Set([...control.choices, other])].map((text) => ({ text, value: text }));
    this.box?.show(value === "true");
    this.menu?.show(items, isTyped ? other : value);
    this.field?.show(value);
    if (this.field) this.field.element.hidden = !isTyped;

    const isSet = wanted !== undefined || camera !== undefined;
    const own = option.origin === "guess" && !isGuess(option) ? "default" : option.origin;
    showOrigin(this.origin, ORIGINS[isPending ? "pending" : isSet && !isRefused ? "panel" : own]);
    this.reset.disabled = !isSet;
    this.messages.show([...new Set([...(this.refusal ? [this.refusal] : []), ...faults])]);
  }

  private set(text: string): void {
    const { name } = this.option;
    this.refusal = undefined;
    if (name !== CAMERA) {
      this.trial = {
        text,
        before: this.trial ? this.trial.before : (ownValue(this.pass.panel.options, name) ?? null),
      };
      this.actions.change({ options: { [name]: text } });
      return;
    }
    try {
      this.actions.change({ camera: readCamera(text) });
    } catch (error) {
      this.refusal = `Cannot set \`${name}\` to ${text}. ${messageOf(error)}`;
      this.actions.refresh();
    }
  }
}
