import { valueParts } from "../../src/scene/value-frame";
import { type Range, hasRange, mapsFor } from "../../src/values/scheme";
import type { MapName, ValueView } from "../../src/values/view";
import { type Item, Menu, checkbox } from "../controls";
import { isAnimating } from "../derived";
import { element, setText } from "../dom";
import { DraftField } from "../inputs/draft-field";
import type { PanelStore } from "../state";
import { changeValue, choosePass } from "./actions";
import { type ShownValue, shownValue } from "./current";
import { endText } from "./legend";
import { COMPONENTS } from "./words";

const MAP_TITLES: Record<MapName, string> = {
  perceptual: "Perceptual",
  diverging: "Diverging",
  heat: "Heat",
  rgb: "RGB",
  categories: "Categories",
  squeeze: "Squeeze",
};

/** Hits are counted in an i32. */
const LAST_PASS = 2 ** 31 - 1;

/** Takes the reason why what was typed is no use, or nothing once it is put right. */
type Complain = (reason: string) => void;

/** What of the print is shown, and in which colours. */
export function valueControls(store: PanelStore): HTMLElement {
  const complaint = element("span", { class: "caveat", role: "alert" });
  const complain: Complain = (reason) => {
    setText(complaint, reason);
  };
  store.watch(
    ({ view }) => [view.value],
    () => {
      complain("");
    },
  );
  const controls = [
    ...partMenus(store),
    passControls(store, complain),
    mapMenu(store),
    rangeControls(store, complain),
    factorControl(store, complain),
  ];
  return element("div", { class: "value-controls" }, ...controls, complaint);
}

function follow(store: PanelStore, show: (value: ShownValue) => void): void {
  store.watch(
    (state) => [shownValue(state)],
    (value) => {
      if (value) show(value);
    },
  );
}

function partMenus(store: PanelStore): HTMLElement[] {
  const parts = new Menu<number>("Part", (part) => {
    changeValue(store, { part, component: undefined, range: undefined });
  });
  const components = new Menu<ValueView["component"]>("Component", (component) => {
    changeValue(store, { component });
  });
  follow(store, ({ answer: { print, request }, whole, frame, view }) => {
    const paths = valueParts(print.type).map(({ path }, value) => ({ text: path, value }));
    parts.element.hidden = paths.length < 2 || view.pass === "count";
    parts.show(paths, request.part);
    const items: Item<ValueView["component"]>[] = [
      { text: "Whole vector", value: undefined },
      ...COMPONENTS.slice(0, whole.size).map((text, value) => ({ text, value })),
      ...(whole.scalar === "bool" ? [] : [{ text: "Length", value: "length" as const }]),
    ];
    components.element.hidden = whole.size === 1 || view.pass === "count";
    components.show(items, frame.size < whole.size ? view.component : undefined);
  });
  return [parts.element, components.element];
}

function passControls(store: PanelStore, complain: Complain): HTMLElement {
  const menu = new Menu<NonNullable<ValueView["pass"]>>("Passes", (pass) => {
    choosePass(store, pass);
  });
  const field = new DraftField("Pass number", (text) => {
    const pass = numberIn(text);
    if (Number.isInteger(pass) && pass >= 1 && pass <= LAST_PASS)
      changeValue(store, { pass: pass - 1 });
    else complain("A pass is a whole number from 1.");
  });
  field.element.classList.add("short");
  field.element.addEventListener("keydown", (event) => {
    const [pass, step] = [store.state.view.value?.pass, { ArrowUp: 1, ArrowDown: -1 }[event.key]];
    if (!step || typeof pass !== "number") return;
    event.preventDefault();
    changeValue(store, { pass: Math.min(Math.max(0, pass + step), LAST_PASS - 1) });
  });
  const most = element("span", { class: "quiet" });
  const group = element("span", { class: "group" }, menu.element, field.element, most);
  follow(store, ({ view: { pass = "last" }, mostPasses }) => {
    const isOne = typeof pass === "number";
    group.hidden = mostPasses < 2 && pass === "last";
    const items = [
      { text: "Last pass", value: "last" },
      { text: "One pass", value: 0 },
      { text: "Number of passes", value: "count" },
    ] as const;
    menu.show(items, isOne ? 0 : pass);
    field.element.hidden = most.hidden = !isOne;
    if (isOne) field.show(String(pass + 1));
    setText(most, `of ${mostPasses}`);
  });
  return group;
}

function mapMenu(store: PanelStore): HTMLElement {
  const menu = new Menu<MapName>("Colours", (map) => {
    changeValue(store, { map });
  });
  follow(store, ({ frame, scheme }) => {
    menu.show(
      mapsFor(frame).map((value) => ({ text: MAP_TITLES[value], value })),
      scheme.map,
    );
  });
  return menu.element;
}

function rangeControls(store: PanelStore, complain: Complain): HTMLElement {
  // The map is held too, or a first negative value would change every colour.
  const lockAt = (change: (range: Range) => Range): void => {
    const scheme = shownValue(store.state)?.scheme;
    if (!scheme) return;
    const range = change(scheme.range);
    if (!range.every((end) => Number.isFinite(Math.fround(end))))
      complain("An end of the range is a finite number.");
    else if (range[0] > range[1]) complain("The range runs from its lower end to its higher.");
    else changeValue(store, { range, map: scheme.map });
  };
  const low = new DraftField("Low end of the range", (text) => {
    lockAt((range) => [numberIn(text), range[1]]);
  });
  const high = new DraftField("High end of the range", (text) => {
    lockAt((range) => [range[0], numberIn(text)]);
  });
  const lock = checkbox(
    "Lock the range",
    (isLocked) => {
      if (isLocked) lockAt((range) => range);
      else changeValue(store, { range: undefined });
    },
    "Lock",
  );
  const group = element(
    "span",
    { class: "group range" },
    low.element,
    "to",
    high.element,
    lock.element,
  );
  follow(store, (value) => {
    const { scheme, view } = value;
    const isRunning = isAnimating(store.state) && !view.range;
    group.hidden = !hasRange(scheme.map);
    low.show(endText(value, scheme.range[0]), isRunning);
    high.show(endText(value, scheme.range[1]), isRunning);
    lock.show(view.range !== undefined);
  });
  return group;
}

function factorControl(store: PanelStore, complain: Complain): HTMLElement {
  const field = new DraftField("Squeeze factor", (text) => {
    const factor = numberIn(text);
    if (Math.fround(factor) > 0 && Number.isFinite(Math.fround(factor)))
      changeValue(store, { factor });
    else complain("The factor is a number above 0.");
  });
  const group = element("span", { class: "group" }, "Factor", field.element);
  follow(store, ({ scheme }) => {
    group.hidden = scheme.map !== "squeeze";
    field.show(String(scheme.factor));
  });
  return group;
}

function numberIn(text: string): number {
  return text.trim() === "" ? NaN : Number(text);
}
