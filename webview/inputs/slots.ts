import { type Type, scalarCount, typeName } from "../../src/ops/types";
import { type InputChanges, ownValue } from "../../src/protocol/panel-inputs";
import { inputText } from "../../src/scene/input-text";
import { toComponents } from "../../src/scene/inputs";
import type { Component, Input, Live } from "../../src/scene/scene";
import { componentsOf, inputValue, isOverride, topicOf } from "../../src/scene/values";
import { type Model, ORIGINS, type Origin } from "./model";

/** What one row sets: an input, or an element of one that is an array. */
export interface Slot {
  readonly name: string;
  readonly type: Type;
  readonly input: Input;
  /** Its first component among the input's. */
  readonly start: number;
}

export function slotComponents(slot: Slot, { panel, applied }: Model): readonly Component[] {
  const text = isOverride(slot.input) ? ownValue(panel.options, slot.name) : undefined;
  if (text === undefined || text === ownValue(applied, slot.name))
    return shareOf(slot, componentsOf(slot.input, panel.values));
  return toComponents(slot.type, [text === "true" ? 1 : Number(text) || 0]);
}

/** What the shader gets. With no picture, what is followed has no value. */
export function slotValues(slot: Slot, model: Model): (number | undefined)[] {
  const { scene, panel, moment } = model;
  const components = slotComponents(slot, model);
  const { width = 1, height = 1, time = 0, mouse } = moment ?? {};
  const now = { width, height, time, mouse, camera: panel.camera };
  return inputValue({ ...slot.input, type: slot.type, components }, now, scene.camera).map(
    (value, index) => (moment || typeof components[index] === "number" ? value : undefined),
  );
}

export function isSetInPanel(slot: Slot, model: Model): boolean {
  const { input, type } = slot;
  if (isOverride(slot.input)) return ownValue(model.panel.options, input.name) !== undefined;
  if (componentsOf(input, model.panel.values) === input.components) return false;
  const own = shareOf(slot, input.components);
  return (
    type === input.type || slotComponents(slot, model).some((part, index) => part !== own[index])
  );
}

export function slotOrigin(slot: Slot, model: Model): Origin {
  const { scene, panel, applied } = model;
  const { name, type, input } = slot;
  if (isOverride(slot.input) && ownValue(panel.options, name) !== ownValue(applied, name))
    return ORIGINS.pending;
  const isRefused = isOverride(slot.input) && scene.faults.some((fault) => fault.name === name);
  const { text, tone } = ORIGINS[isSetInPanel(slot, model) && !isRefused ? "panel" : input.origin];
  const words = [text, ...followings(type, slotComponents(slot, model))].filter(Boolean);
  // A constant part of what is otherwise followed is still our choice.
  return words.length > 0 ? { text: words.join("; "), tone } : ORIGINS.guess;
}

/** The changes that give the slot these components, and leave the rest of its input alone. */
export function settingSlot(slot: Slot, model: Model, given: readonly Component[]): InputChanges {
  const { input, start } = slot;
  if (isOverride(slot.input)) return { options: { [input.name]: inputText(input.type, given) } };
  const all = componentsOf(input, model.panel.values);
  const components = all.map((component, index) => given[index - start] ?? component);
  return { values: { [input.name]: { type: typeName(input.type), components } } };
}

export function resettingSlot(slot: Slot, model: Model): InputChanges {
  const { name, components } = slot.input;
  if (isOverride(slot.input)) return { options: { [name]: null } };
  const changes = settingSlot(slot, model, shareOf(slot, components));
  const isAllReset = changes.values?.[name]?.components.join() === components.join();
  return isAllReset ? { values: { [name]: null } } : changes;
}

export function shareOf<T>({ type, start }: Slot, all: readonly T[]): T[] {
  return all.slice(start, start + scalarCount(type));
}

/** Names the components where a vector holds several things. */
function followings(type: Type, components: readonly Component[]): string[] {
  const followed = components.map((part) => (typeof part === "string" ? wordFor(part) : ""));
  return [...new Set(followed)].filter(Boolean).map((what) => {
    if (type.kind !== "vector" || followed.every((own) => own === what)) return `follows ${what}`;
    const swizzle = followed.map((own, index) => (own === what ? "xyzw".charAt(index) : ""));
    return `.${swizzle.join("")} follows ${what}`;
  });
}

function wordFor(live: Live): string {
  const topic = topicOf(live);
  if (topic === "mouse") return "mouse (hold Shift)";
  return topic === undefined || topic === "clock" ? "time" : topic;
}
