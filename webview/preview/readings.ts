import { messageOf } from "../../src/text/diagnostic";
import { sameShot, wantedShot } from "../derived";
import type { Answers, PanelState, PanelStore, Shot, Shown } from "../state";
import { type Ask, INQUIRIES } from "./inquiries";

type Name = keyof Answers;
export type Answered = Answers & Pick<Shown, "asked">;

const NAMES = Object.keys(INQUIRIES) as Name[];

/** A value can take as long as a whole frame, so nothing waits for one that is no longer chosen. */
let valueChoice = new AbortController();

/** Keeps the shown values at the chosen pixel, invocation and pages. */
export function followInquiries(store: PanelStore): void {
  store.watch(
    ({ view: { value } }) => [value?.print.expression, value?.pass, value?.part],
    () => {
      valueChoice.abort();
      valueChoice = new AbortController();
    },
  );
  for (const name of NAMES) follow(store, name);
}

/** All that is wanted of a shot which is about to be drawn. */
export async function readShot(
  store: PanelStore,
  shot: Shot,
  signal: AbortSignal,
): Promise<Answered> {
  const results = await Promise.all(
    NAMES.map(async (name) => {
      const [inquiry, own] = [INQUIRIES[name](store.state, shot), signalFor(name, signal)];
      const answer = await inquiry?.answer(async (question) =>
        own.aborted ? undefined : question(shot.loaded.runner, own),
      );
      return { name, answer, key: answer || !own.aborted ? inquiry?.key : undefined };
    }),
  );
  return {
    ...Object.fromEntries(results.map(({ name, answer }) => [name, answer])),
    asked: Object.fromEntries(results.map(({ name, key }) => [name, key])),
  };
}

function signalFor(name: Name, signal: AbortSignal): AbortSignal {
  return name === "value" ? AbortSignal.any([signal, valueChoice.signal]) : signal;
}

/** One question is out at a time. An answer about a picture that has gone is dropped. */
function follow(store: PanelStore, name: Name): void {
  let asking: { shot: Shot; control: AbortController } | undefined;

  const setAnswer = (shot: Shot, key: string | undefined, answer: Answers[Name]): void => {
    const { shown } = store.state;
    if (shown?.shot !== shot) return;
    store.update({ shown: { ...shown, [name]: answer, asked: { ...shown.asked, [name]: key } } });
  };

  const catchUp = async (): Promise<void> => {
    for (let { shown } = store.state; shown; { shown } = store.state) {
      const { shot } = shown;
      const inquiry = INQUIRIES[name](store.state, shot);
      if (inquiry?.key === shown.asked[name] || !canAsk(store.state, shot)) break;
      asking = { shot, control: new AbortController() };
      const signal = signalFor(name, asking.control.signal);
      const isWanted = (): boolean => !signal.aborted && canAsk(store.state, shot);
      const ask: Ask = async (question) =>
        isWanted() ? question(shot.loaded.runner, signal) : undefined;
      try {
        const answer = await inquiry?.answer(ask);
        if (answer || isWanted()) setAnswer(shot, inquiry?.key, answer);
      } catch (error) {
        if (store.state.shown?.shot !== shot) continue;
        setAnswer(shot, inquiry?.key, undefined);
        store.update({ fault: messageOf(error) });
      }
    }
    asking = undefined;
  };

  store.watch(
    (state) => {
      const shot = state.shown?.shot;
      return [shot, shot && INQUIRIES[name](state, shot)?.key, shot && canAsk(state, shot)];
    },
    (shot) => {
      if (!asking) void catchUp();
      else if (asking.shot !== shot) asking.control.abort();
    },
  );
}

/** A question runs the frame again, so one about an earlier frame would undo what a scene keeps. */
function canAsk(state: PanelState, shot: Shot): boolean {
  return !shot.loaded.job.instrumented.scene.keeps || sameShot(shot, wantedShot(state));
}
