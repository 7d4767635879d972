import { type Scalar, scalarCount, scalarsOf } from "../../src/ops/types";
import { at, times } from "../../src/text/lists";
import { checkbox, colorPicker, slider } from "../controls";
import { element } from "../dom";
import { DraftField } from "./draft-field";
import {
  type Ends,
  fromHexColor,
  guessEnds,
  isColor,
  numberText,
  stepOf,
  toHexColor,
} from "./numbers";
import { type Slot, shareOf } from "./slots";

export interface Values {
  readonly slot: Slot;
  readonly values: readonly (number | undefined)[];
  readonly isLive: readonly boolean[];
  readonly isSet: boolean;
}

export interface ValueControls {
  readonly element: HTMLElement;
  show(values: Values): void;
}

/** Gives texts to the components from `first` on. Every control goes through the same check. */
type Enter = (first: number, ...texts: string[]) => void;

/** The controls that suit a scalar, vector or matrix. */
export function valueControls(slot: Slot, enter: Enter): ValueControls {
  const { name, type } = slot;
  const scalar = at(scalarsOf(type), 0);
  if (scalar === "bool") return flagControl(name, enter);
  const isPicked = isColor(name, type);
  const fields = times(scalarCount(type), (index) => {
    return new DraftField(componentName(slot, index), (text) => {
      enter(index, text);
    });
  });
  const own =
    type.kind === "matrix"
      ? matrixGrid(fields, type.columns, type.rows)
      : isPicked
        ? colorControls(name, fields, enter)
        : sliders(slot, scalar, fields, enter);
  return {
    element: own.element,
    show(shown) {
      for (const [index, field] of fields.entries()) {
        const [value, isLive] = [shown.values[index], at(shown.isLive, index)];
        const text = value === undefined ? "" : numberText(value, scalar);
        field.show(text, isLive);
        field.element.classList.toggle("live", isLive);
        // Part of a number reads as another number, so a field is as wide as its text.
        field.element.style.setProperty(
          "--length",
          String(isLive && text.length > 6 ? Math.max(text.length, 12) : text.length),
        );
      }
      own.show(shown);
    },
  };
}

export function componentName({ name, type }: Slot, index: number): string {
  if (type.kind === "matrix")
    return `${name}[${Math.floor(index / type.rows)}][${index % type.rows}]`;
  if (type.kind !== "vector") return name;
  return `${name}.${(isColor(name, type) ? "rgba" : "xyzw").charAt(index)}`;
}

function flagControl(name: string, enter: Enter): ValueControls {
  const box = checkbox(name, (isChecked) => {
    enter(0, isChecked ? "1" : "0");
  });
  return {
    element: element("div", { class: "input-controls" }, box.element),
    show({ values }) {
      box.show(values[0] === 1);
    },
  };
}

/** Columns stand upright, as mathematics has them. Those with no room go below, and none is cut. */
function matrixGrid(fields: readonly DraftField[], columns: number, rows: number): ValueControls {
  const stacks = times(columns, (column) => {
    const cells = fields.slice(column * rows, (column + 1) * rows).map((field) => field.element);
    const heading = element("span", { class: "quiet code", "aria-hidden": "true" }, `[${column}]`);
    return element("div", { class: "column" }, heading, ...cells);
  });
  return {
    element: element("div", { class: "input-controls matrix" }, ...stacks),
    show: () => undefined,
  };
}

function colorControls(name: string, fields: readonly DraftField[], enter: Enter): ValueControls {
  const picker = colorPicker(name, (color) => {
    enter(0, ...fromHexColor(color).map(String));
  });
  return {
    element: element(
      "div",
      { class: "input-controls" },
      picker,
      ...fields.map((field) => field.element),
    ),
    show({ values }) {
      const color = toHexColor(values.map((value) => value ?? 0));
      if (picker.value !== color) picker.value = color;
    },
  };
}

function sliders(
  slot: Slot,
  scalar: Scalar,
  fields: readonly DraftField[],
  enter: Enter,
): ValueControls {
  const tracks = fields.map((_, index) =>
    slider(componentName(slot, index), (value) => {
      enter(index, String(value));
    }),
  );
  const pairs = fields.map((field, index) => {
    const letter =
      fields.length > 1 &&
      element("span", { class: "quiet code", "aria-hidden": "true" }, "xyzw".charAt(index));
    return element("span", { class: "component" }, letter, at(tracks, index), field.element);
  });
  let guessed: Ends | undefined;
  return {
    element: element("div", { class: "input-controls components" }, ...pairs),
    show({ slot: { input }, slot: shown, values, isLive, isSet }) {
      const fixed = values.flatMap((value, index) =>
        value === undefined || isLive[index] ? [] : Number(numberText(value, scalar)),
      );
      // Ends that followed the value would run away from a drag.
      const [least, most] = guessed ?? [];
      const isOutside = fixed.some((value) => value < (least ?? 0) || value > (most ?? 0));
      if (!guessed || !isSet || isOutside) guessed = guessEnds(fixed, scalar);
      const ranges = shareOf(shown, input.ranges ?? []);
      for (const [index, track] of tracks.entries()) {
        const range = ranges[index]?.map((end) => Number(numberText(end, scalar)));
        const ends: Ends = range ? [at(range, 0), at(range, 1)] : guessed;
        track.hidden = at(isLive, index);
        if (track.hidden) continue;
        const title = `${ends[0]} to ${ends[1]}${range ? ", from @range" : ". Any other value can be typed."}`;
        if (track.title !== title) {
          Object.assign(track, { min: ends[0], max: ends[1], step: stepOf(ends, scalar), title });
        }
        const text = numberText(values[index] ?? 0, scalar);
        if (track.value !== text) track.value = text;
        track.ariaValueText = text;
      }
    },
  };
}
