import { messageOf } from "../../src/text/diagnostic";
import { changeView } from "../actions";
import { followsTime, isAnimating, sameShot, sameSize, wantedShot } from "../derived";
import type { Audience, Runner } from "../engine/engine";
import type { PanelStore, Shot } from "../state";
import { doubtOf, findSizeLimit } from "./affordable";
import { readShot } from "./readings";
import { SLOWEST_FRAME_MS } from "./slow-side";

/** After a longer wait, such as in a hidden window, time goes on from where it was. */
const LONGEST_STEP_MS = 1000;

/** How far a single step moves the time. */
const SINGLE_STEP_MS = 1000 / 60;

/** Draws whenever the shader or the moment changes, with one frame in flight, and else idles. */
export function drawFrames(store: PanelStore): void {
  let current: { shot: Shot; control: AbortController } | undefined;
  let checked: Shot | undefined;
  let slow: Shot | undefined;
  let isBusy = false;

  const drawIfAffordable = async (shot: Shot, signal: AbortSignal): Promise<void> => {
    const doubt =
      slow?.loaded === shot.loaded ? "slow frame" : doubtOf(shot, checked, store.state.sizeLimit);
    slow = undefined;
    if (doubt) {
      checked = shot;
      // An engine that fails here fails again in the frame, which reports it.
      const sizeLimit = await findSizeLimit(shot, doubt, signal).catch(() => undefined);
      if (sizeLimit) {
        // The next turn wants a smaller shot.
        store.update({ sizeLimit });
        return;
      }
      // One that no longer applies would have each step of a slider tried with scouts.
      if (!shot.limit && store.state.sizeLimit) store.update({ sizeLimit: undefined });
    }
    const start = performance.now();
    await draw(store, shot, signal);
    if (performance.now() - start > SLOWEST_FRAME_MS) slow = shot;
  };

  const catchUp = async (): Promise<void> => {
    isBusy = true;
    let lastTick: number | undefined;
    for (;;) {
      if (isAnimating(store.state)) {
        const tick = await new Promise(requestAnimationFrame);
        if (isAnimating(store.state)) {
          advanceStep(store);
          advanceTime(store, tick - (lastTick ?? tick));
        }
        lastTick = tick;
      } else {
        lastTick = undefined;
        if (store.state.stepsDue > 0 && advanceStep(store)) {
          advanceTime(store, SINGLE_STEP_MS);
          store.update({ stepsDue: store.state.stepsDue - 1 });
        }
      }
      const shot = wantedShot(store.state);
      if (shot && !sameShot(shot, current?.shot)) {
        current?.control.abort();
        current = { shot, control: new AbortController() };
        await drawIfAffordable(shot, current.control.signal);
      } else if (!isAnimating(store.state)) break;
    }
    if (store.state.stepsDue > 0) store.update({ stepsDue: 0 });
    isBusy = false;
  };

  store.watch(
    (state) => [
      state.loaded,
      state.view,
      state.room,
      state.stepping,
      state.stepsDue,
      state.sizeLimit,
    ],
    (loaded) => {
      if (loaded !== current?.shot.loaded) current?.control.abort();
      if (!isBusy) void catchUp();
    },
  );
  destroyUnusedRunners(store);
  keepZoomInPlace(store);
}

/** The same part stays in the middle when the picture is made smaller, or whole again. */
function keepZoomInPlace(store: PanelStore): void {
  let last: Shot | undefined;
  store.watch(
    ({ shown }) => [shown?.shot],
    (shot) => {
      const [from, to, { zoom }] = [last?.moment, shot?.moment, store.state.view];
      last = shot;
      if (!zoom || !from || !to || sameSize(from, to)) return;
      if (!sameSize(from.whole ?? from, to.whole ?? to)) return;
      const [x, y] = zoom.center;
      const center = [(x * to.width) / from.width, (y * to.height) / from.height] as const;
      changeView(store, { zoom: { ...zoom, center } });
    },
  );
}

/** In whole milliseconds, so that the readout is exactly the time that the shader is given. */
function advanceTime(store: PanelStore, elapsed: number): void {
  if (!followsTime(store.state)) return;
  const milliseconds = store.state.view.time * 1000 + Math.min(elapsed, LONGEST_STEP_MS);
  changeView(store, { time: Math.round(milliseconds) / 1000 });
}

/** Only from a step that has been drawn, so that the count is that of the frames which were run. */
function advanceStep(store: PanelStore): boolean {
  const [drawn, wanted] = [store.state.shown?.shot, wantedShot(store.state)];
  if (!drawn || drawn.loaded !== wanted?.loaded || !sameSize(drawn.moment, wanted.moment))
    return false;
  const { width, height, step } = drawn.moment;
  if (step === undefined || step !== wanted.moment.step) return false;
  store.update({ stepping: { loaded: drawn.loaded, width, height, step: step + 1 } });
  return true;
}

async function draw(store: PanelStore, shot: Shot, signal: AbortSignal): Promise<void> {
  const { loaded, moment } = shot;
  const isWanted = (): boolean => !signal.aborted && store.state.loaded === loaded;
  const fail = (error: unknown): void => {
    if (!isWanted()) return;
    store.update({ fault: messageOf(error) });
    changeView(store, { playing: false });
  };
  if (store.state.fault !== undefined) store.update({ fault: undefined });
  // The count must not come back with an earlier size, since the buffers will not.
  if (!moment.step && store.state.stepping) store.update({ stepping: undefined });
  try {
    // The values are read first, so that they reach the screen together with their picture.
    const first = await readShot(store, shot, signal);
    const audience: Audience = {
      show(picture, draft) {
        const { shown } = store.state;
        const answers = shown?.shot === shot ? shown : first;
        if (isWanted()) store.update({ shown: { ...answers, shot, picture, draft } });
      },
      reportCapped(stopped, limit) {
        const loops = [...new Set([...stopped, ...(shot.limit?.loops ?? [])])];
        if (isWanted()) store.update({ capped: { loaded, loops, limit } });
      },
      fail,
    };
    if (isWanted()) await loaded.runner.draw(moment, audience, signal);
  } catch (error) {
    fail(error);
  }
}

/** A runner owns its picture, so it lives until its successor's picture has been shown. */
function destroyUnusedRunners(store: PanelStore): void {
  let used: (Runner | undefined)[] = [];
  store.watch(
    ({ loaded, shown }) => [loaded?.runner, shown?.shot.loaded.runner],
    (...runners) => {
      for (const runner of new Set(used)) if (!runners.includes(runner)) runner?.destroy();
      used = runners;
    },
  );
}
