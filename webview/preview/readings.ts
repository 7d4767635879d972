import { messageOf } from "../../src/text/diagnostic";
import { chosenPixel, sameChoice } from "../derived";
import type { PanelState, PanelStore, Reading, Shot } from "../state";

/** Keeps the shown reading at the chosen pixel. An answer about a picture that has gone is dropped. */
export function followChosenPixel(store: PanelStore): void {
  let asking: { shot: Shot; control: AbortController } | undefined;

  const catchUp = async (): Promise<void> => {
    for (let { shown } = store.state; shown; { shown } = store.state) {
      const { shot } = shown;
      if (sameChoice(chosenPixel(store.state, shot), shown.reading)) break;
      asking = { shot, control: new AbortController() };
      try {
        setReading(store, shot, await readChosenPixel(store.state, shot, asking.control.signal));
      } catch (error) {
        if (store.state.shown?.shot !== shot) continue;
        setReading(store, shot, undefined);
        store.update({ fault: messageOf(error) });
        break;
      }
    }
    asking = undefined;
  };

  store.watch(
    ({ shown, hovered, view }) => [shown?.shot, hovered, view.pinned],
    (shot) => {
      if (!asking) void catchUp();
      else if (asking.shot !== shot) asking.control.abort();
    },
  );
}

export async function readChosenPixel(
  state: PanelState,
  shot: Shot,
  signal: AbortSignal,
): Promise<Reading | undefined> {
  const choice = chosenPixel(state, shot);
  if (!choice) return undefined;
  const report = await shot.loaded.runner.probe(shot.moment, choice.pixel, signal);
  return report && { ...choice, shot, report };
}

function setReading(store: PanelStore, shot: Shot, reading: Reading | undefined): void {
  const { shown } = store.state;
  if (shown?.shot === shot) store.update({ shown: { ...shown, reading } });
}
