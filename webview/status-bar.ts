import type { Draft } from "../src/protocol/worker";
import { hasCappedLoop, hasPicture, isAnimating, isStale, isUpdating } from "./derived";
import { element, fill, setChildren, setText } from "./dom";
import { engineControl } from "./engine/control";
import { countGuesses } from "./inputs/guesses";
import { revealInputs } from "./inputs/panel";
import type { PanelState, PanelStore } from "./state";
import { hasSuppliedFragment, targetName } from "./targets";
import { shownValue } from "./values/current";
import { titleOf } from "./values/words";

interface Badge {
  readonly name: string;
  readonly tone: "error" | "warning" | "plain";
  /** Its text and its tooltip, if it applies. */
  readonly words: (
    state: PanelState,
  ) => readonly [text: string, detail: string] | false | undefined;
  readonly press?: () => void;
}

const BADGES: readonly Badge[] = [
  {
    name: "stale",
    tone: "error",
    words: (state) =>
      isStale(state) && ["Stale", "The shader cannot be drawn. This is its last good picture."],
  },
  {
    name: "updating",
    tone: "warning",
    words: (state) =>
      isUpdating(state) && [
        "Updating…",
        "The picture and its values are from before the last change.",
      ],
  },
  {
    name: "fault",
    tone: "error",
    words: ({ fault }) => fault !== undefined && ["Engine failed", fault],
  },
  {
    name: "capped",
    tone: "warning",
    words: (state) =>
      hasCappedLoop(state) && ["Loop stopped", "Some pixels are not what the shader would draw."],
  },
  {
    name: "shrunk",
    tone: "warning",
    words: ({ shown }) =>
      shown?.shot.limit && [
        "Smaller",
        "At full size it would stall the GPU. Values are those of this size.",
      ],
  },
  {
    name: "draft",
    tone: "warning",
    words: (state) =>
      // A value is computed at every pixel, however coarse the picture that it hides.
      !shownValue(state) && state.shown?.draft && draftWords(state.shown.draft, isAnimating(state)),
  },
  {
    name: "supplied",
    tone: "plain",
    words({ shown }) {
      const scene = shown?.shot.loaded.job.instrumented.scene;
      if (!scene || !hasSuppliedFragment(scene)) return false;
      const output = targetName(scene);
      const what = output ? `its output ${output}` : "front faces light and back faces dark";
      return [
        "Supplied fragment stage",
        `${scene.entry} is a vertex stage. The picture shows ${what}.`,
      ];
    },
  },
  {
    name: "guessed",
    tone: "plain",
    press: revealInputs,
    words({ shown }) {
      const count = shown ? countGuesses(shown.shot) : 0;
      const text = `${count} guessed ${count === 1 ? "input" : "inputs"}`;
      return count > 0 && [text, "Nothing says what they should be. Press to set them."];
    },
  },
];

/** Says what the picture is of, and every reason not to take it at face value. */
export function statusBar(store: PanelStore): HTMLElement {
  const name = element("span", { class: "file" });
  const facts = element("span", { class: "quiet facts" });
  store.watch(
    (state) => [state.latest?.name, factsOf(state)],
    (file, text) => {
      setText(name, file ?? "");
      facts.title = text;
      // Each is shown whole or not at all, since part of a size reads as another size.
      const parts = text.split(/ (?=· )/).flatMap((fact) => [element("span", {}, fact), " "]);
      setChildren(facts, ...(text ? parts : []));
    },
  );
  const badges = BADGES.map((badge) => badgeElement(store, badge));
  return element(
    "div",
    { class: "bar status-bar", role: "group", "aria-label": "Status" },
    ...[name, facts, ...badges, engineControl(store)],
  );
}

function badgeElement(store: PanelStore, { name, tone, words, press }: Badge): HTMLElement {
  const made = element(press ? "button" : "span", { class: `badge ${tone}`, "data-badge": name });
  if (press) made.addEventListener("click", press);
  else fill(made, { role: "note", tabindex: "0" });
  store.watch(
    (state) => words(state) || ["", ""],
    (text, detail) => {
      made.hidden = text === "";
      made.title = detail;
      setText(made, text);
    },
  );
  return made;
}

function factsOf(state: PanelState): string {
  const [{ shown, hovered, view }, value] = [state, shownValue(state)];
  if (!shown) return "";
  const { moment, loaded } = shown.shot;
  const { scene } = loaded.job.instrumented;
  const target = targetName(scene);
  return [
    hasPicture(scene) ? `${moment.width} × ${moment.height}` : "no storage texture to show",
    // While the text has an error, the toolbar may name another.
    loaded.message.entries.length > 1 && scene.entry,
    value ? `showing ${titleOf(value)}` : target && `showing ${target}`,
    // The card stays on the pin, so the pointer's place is given here.
    view.pinned && hovered && `pointer at ${hovered.join(", ")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function draftWords({ block, progress }: Draft, isPlaying: boolean): [string, string] {
  const detail = `One pixel stands for each square of ${block} or more. Values read at a pixel are exact.`;
  if (isPlaying) return ["Coarse while playing", `${detail} Pause for the whole picture.`];
  const percent = Math.floor(progress * 100);
  return [percent > 0 ? `Coarse, ${percent}% finished` : "Coarse, refining…", detail];
}
