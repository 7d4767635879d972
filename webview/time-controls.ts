import { changeView, startAfresh, stepOnce } from "./actions";
import { iconButton, setIcon, slider, textField } from "./controls";
import { canPlay, followsTime, isAnimating, sceneOf } from "./derived";
import { element, setText } from "./dom";
import type { PanelStore } from "./state";

/** The scrubber's end is a multiple of this many seconds, and moves out as time passes it. */
const SPAN = 20;

const RUNS = "How many times the shader has run since its buffers started afresh.";

/** Play, pause, reset, the scrubber and the time itself, which can be typed. */
export function timeControls(store: PanelStore): HTMLElement {
  const play = iconButton("play", "Play", () => {
    changeView(store, { playing: !store.state.view.playing });
  });
  const reset = iconButton("reset", "Reset time", () => {
    scrubber.max = String(SPAN);
    startAfresh(store);
  });
  const step = iconButton("step", "Run one more frame", () => {
    stepOnce(store);
  });
  const runs = element("span", { class: "steps", title: RUNS });
  const scrubber = slider("Time", (time) => {
    changeView(store, { time, playing: false });
  });
  Object.assign(scrubber, { min: "0", max: String(SPAN), step: "0.01" });
  const readout = textField("Time in seconds", (text) => {
    const time = text.trim() === "" ? NaN : Number(text);
    if (Number.isFinite(Math.fround(time))) changeView(store, { time, playing: false });
    else readout.value = timeText(store.state.view.time);
  });
  // Running time would overwrite what is being typed.
  readout.addEventListener("focusin", () => {
    changeView(store, { playing: false });
  });
  const unit = element("span", { class: "quiet" }, "s");
  const group = element(
    "div",
    { class: "group time" },
    play,
    step,
    reset,
    runs,
    scrubber,
    readout,
    unit,
  );

  store.watch(
    (state) => [followsTime(state), canPlay(state), isAnimating(state), sceneOf(state)?.keeps],
    (isTimed, isPlayable, isPlaying, keeps) => {
      play.disabled = reset.disabled = !isPlayable;
      scrubber.disabled = readout.disabled = !isTimed;
      step.hidden = runs.hidden = !keeps;
      for (const part of [scrubber, readout, unit]) part.hidden = isPlayable && !isTimed;
      group.title = isPlayable ? "" : "This shader does not follow time.";
      setIcon(reset, "reset", keeps ? "Start afresh" : "Reset time");
      setIcon(play, isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play");
    },
  );
  store.watch(
    ({ view }) => [view.time],
    (time) => {
      if (time > Number(scrubber.max)) scrubber.max = String(Math.ceil(time / SPAN) * SPAN);
      scrubber.valueAsNumber = time;
      readout.value = timeText(time);
    },
  );
  store.watch(
    ({ shown }) => [shown?.shot.moment.step],
    (drawn) => {
      setText(runs, drawn === undefined ? "" : `Run ${drawn + 1}`);
    },
  );
  return group;
}

/** Three decimals keep a running readout still. A typed time may need more. */
function timeText(time: number): string {
  const fixed = time.toFixed(3);
  return Number(fixed) === time ? fixed : String(time);
}
