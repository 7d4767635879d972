import { type Type, scalarCount, typeName } from "../../src/ops/types";
import { CONDITIONS, type Option } from "../../src/scene/option";
import { type Part, childOf, isTable, nameOf, wholeOf } from "../../src/scene/paths";
import type { Field, Input, Scene, Variable } from "../../src/scene/scene";
import { at } from "../../src/text/lists";
import { isGuess } from "./guesses";
import type { Slot } from "./slots";

/** A row lives for as long as an item of its key is listed, so a key covers all that shapes it. */
interface Keyed {
  readonly key: string;
  readonly label: string;
}

/** Its items are made when they are asked for, since most are never seen. */
export interface Items {
  readonly count: number;
  readonly pageSize: number;
  item(index: number): Item;
}

export interface Group extends Keyed, Items {
  readonly kind: "group";
  readonly note: string;
  readonly startsOpen: boolean;
  /** Set for an array that is one input. */
  readonly slot?: Slot;
}

export type Item =
  | Group
  | (Keyed & { readonly kind: "value"; readonly slot: Slot })
  | (Keyed & { readonly kind: "option"; readonly option: Option })
  | (Keyed & { readonly kind: "supplied"; readonly field: Field })
  | (Keyed & { readonly kind: "layout"; readonly variable: Variable });

const MEMBERS_IN_A_PAGE = 40;
const ELEMENTS_IN_A_PAGE = 16;

/** Everything that can be set in the scene, grouped as the source has it. */
export function treeOf(scene: Scene, written = (name: string): string => name): Items {
  const { variables, textures, samplers, fields, options } = scene;
  const inputs = new Map(scene.inputs.map((input) => [input.name, input]));
  const optionsOf = (owner: string | undefined): Item[] =>
    options.filter((option) => option.owner === owner).map(optionItem);

  const partItem = (part: Part, label: string): Item => {
    const [name, { type }] = [nameOf(part), part];
    if (isTable(part)) return group(name, label, typeName(type), listed(optionsOf(name)), true);
    const input = inputs.get(name);
    if (input) return slotItem(wholeSlot(input), label);
    const item = (index: number): Item => {
      const own = type.kind === "struct" ? at(type.members, index).name : `[${index}]`;
      return partItem(childOf(part, index) ?? part, own);
    };
    if (type.kind !== "struct")
      return group(name, label, typeName(type), elements(type, item), false);
    const members = { count: type.members.length, pageSize: MEMBERS_IN_A_PAGE, item };
    return group(name, label, written(type.name), members, !name.includes("["));
  };

  const supplied = fields
    .filter((field) => field.supplied)
    .map((field): Item => ({
      kind: "supplied",
      key: `field ${field.name}`,
      label: field.name,
      field,
    }));
  const layouts = variables
    .filter(({ space }) => space !== "override")
    .map((variable): Item => ({
      kind: "layout",
      key: variable.name,
      label: written(variable.name),
      variable,
    }));
  const isNotable = options.some(
    (option) => option.owner === undefined && (isGuess(option) || option.origin === "set"),
  );
  // An engine's modules can ask about dozens.
  const isShort = optionsOf(CONDITIONS).length <= 12;
  const sections = [
    ...(optionsOf(CONDITIONS).length > 0
      ? [group(CONDITIONS, "Conditions", "", listed(optionsOf(CONDITIONS)), isShort)]
      : []),
    group("the scene", "Scene", "", listed(optionsOf(undefined)), isNotable),
    group("the layouts", "Buffer layouts", "", listed(layouts), false),
  ];
  return listed([
    ...variables.map((variable) => partItem(wholeOf(variable), written(variable.name))),
    ...textures.map(({ name, type }) =>
      group(name, written(name), typeName(type), listed(optionsOf(name)), true),
    ),
    ...samplers.map(({ name }) =>
      group(name, written(name), "sampler", listed(optionsOf(name)), false),
    ),
    ...supplied,
    ...sections.filter(({ count }) => count > 0),
  ]);
}

function wholeSlot(input: Input): Slot {
  return { name: input.name, type: input.type, input, start: 0 };
}

function slotItem(slot: Slot, label: string): Item {
  const { name, type, start } = slot;
  if (type.kind !== "array")
    return { kind: "value", key: `${name}: ${typeName(type)}`, label, slot };
  const item = (index: number): Item => {
    const own = { name: `${name}[${index}]`, start: start + index * scalarCount(type.element) };
    return slotItem({ ...slot, ...own, type: type.element }, `[${index}]`);
  };
  return { ...group(name, label, typeName(type), elements(type, item), false), slot };
}

function optionItem(option: Option): Item {
  const { name, label, control } = option;
  const shape = [control.typed, control.extensions, control.choices.includes("true")];
  return { kind: "option", key: `option ${name} ${shape.join()}`, label, option };
}

function group(
  name: string,
  label: string,
  note: string,
  items: Items,
  startsOpen: boolean,
): Group {
  return { kind: "group", key: `group ${name}`, label, note, startsOpen, ...items };
}

function elements(type: Type, item: Items["item"]): Items {
  const count = type.kind === "array" ? (type.count ?? 0) : 0;
  return { count, pageSize: ELEMENTS_IN_A_PAGE, item };
}

function listed(items: readonly Item[]): Items {
  return { count: items.length, pageSize: MEMBERS_IN_A_PAGE, item: (index) => at(items, index) };
}
