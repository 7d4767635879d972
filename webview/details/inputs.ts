import { valueText } from "../../src/report/values";
import type { Input, Live, Ramp, Scene } from "../../src/scene/scene";
import { inputValue } from "../../src/scene/values";
import { element, setChildren, setText } from "../dom";
import type { PanelStore } from "../state";

const MAX_ROWS = 200;

const FOLLOWED: Record<Live, string> = {
  time: "time",
  frame: "time",
  frameTime: "time",
  width: "size",
  height: "size",
  aspect: "size",
  mouseX: "mouse (hold Shift)",
  mouseY: "mouse (hold Shift)",
};

const ORIGINS: Record<Input["origin"], string> = {
  guess: "guessed",
  set: "from @set",
  default: "its default",
  live: "",
};

/** What the shader is given, and where each value came from. */
export function inputList(store: PanelStore): HTMLDetailsElement {
  const summary = element("summary");
  const body = element("tbody");
  const advice = element("p", { class: "quiet" });
  const list = element("details", { class: "inputs" }, summary, element("table", {}, body), advice);

  let cells: { input: Input; value: HTMLElement }[] = [];
  const showValues = (): void => {
    const moment = store.state.shown?.shot.moment;
    if (!list.open || !moment) return;
    for (const { input, value } of cells) {
      setText(value, valueText(input.type, inputValue(input, moment)));
    }
  };

  store.watch(
    ({ shown }) => [shown?.shot.loaded.job.instrumented.scene],
    (scene) => {
      const { inputs = [] } = scene ?? {};
      const supplied = scene ? suppliedRows(scene) : [];
      list.hidden = inputs.length + supplied.length === 0;
      cells = inputs.slice(0, MAX_ROWS).map((input) => ({ input, value: valueCell() }));
      const rows = cells.map(({ input, value }) =>
        row(input.name, value, originOf(input), input.origin === "guess"),
      );
      const unlisted = inputs.length - rows.length;
      const more = unlisted > 0 && row("…", valueCell(`and ${unlisted} more`), "", false);
      setChildren(body, ...rows, more, ...supplied);
      const guesses = scene ? countGuesses(scene) : 0;
      const counts = `${inputs.length + supplied.length}${guesses > 0 ? `, ${guesses} guessed` : ""}`;
      setText(summary, `Inputs (${counts})`);
      const example = inputs.find(({ origin }) => origin === "guess") ?? inputs[0];
      const annotation = element("span", { class: "code" }, `// @set ${example?.name ?? ""} = …`);
      setChildren(
        advice,
        ...(example ? ["To give one a value, write ", annotation, " in the file."] : []),
      );
    },
  );
  store.watch(({ shown }) => [shown?.shot], showValues);
  list.addEventListener("toggle", showValues);
  return list;
}

export function countGuesses({ inputs, fields, geometry }: Scene): number {
  const guessed = inputs.filter(({ origin }) => origin === "guess");
  const supplied = fields.filter((field) => field.supplied);
  return guessed.length + supplied.length + (geometry?.attributes.length ?? 0);
}

function originOf(input: Input): string {
  const words = [ORIGINS[input.origin], ...followings(input)];
  return words.filter(Boolean).join("; ");
}

/** Names the components where a vector holds several things. */
function followings({ type, components }: Input): string[] {
  const followed = components.map((part) => (typeof part === "string" ? FOLLOWED[part] : ""));
  return [...new Set(followed)].filter(Boolean).map((what) => {
    const swizzle = followed
      .map((own, index) => (own === what ? "xyzw".charAt(index) : ""))
      .join("");
    const isWhole = type.kind !== "vector" || swizzle.length === components.length;
    return `${isWhole ? "" : `.${swizzle} `}follows the ${what}`;
  });
}

/** What a host program would feed to the stages. */
function suppliedRows({ fields, geometry }: Scene): HTMLElement[] {
  const ramps = fields.flatMap(({ name, supplied }) =>
    supplied ? row(name, valueCell(supplied.map(rampText).join(", ")), "guessed", true) : [],
  );
  const attributes = (geometry?.attributes ?? []).map(({ field, values }) =>
    row(field.name, valueCell(`a value for each of ${values.length} vertices`), "guessed", true),
  );
  return [...ramps, ...attributes];
}

function rampText({ along, scale, bias }: Ramp): string {
  if (scale === 0) return String(bias);
  const isAcross = along === "u" || along === "x";
  if (along === "x" || along === "y") return `${scale} × ${along} + ${bias}`;
  return `${bias} to ${bias + scale} ${isAcross ? "across" : "down"}`;
}

function valueCell(text = ""): HTMLElement {
  return element("td", { class: "code wide" }, text);
}

function row(name: string, value: HTMLElement, origin: string, isGuess: boolean): HTMLElement {
  return element(
    "tr",
    {},
    element("th", { scope: "row", class: "code name", title: name }, name),
    value,
    element("td", { class: `origin ${isGuess ? "caveat" : "quiet"}` }, origin),
  );
}
