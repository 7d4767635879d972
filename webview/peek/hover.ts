import type { PeekMessage, PeekedMessage } from "../../src/protocol/peeks";
import { isStale } from "../derived";
import { post } from "../host";
import type { PanelStore } from "../state";
import { loadCompanions } from "./companions";
import { subjectOfPeek } from "./inquiry";

/** Answers each hover in the editor once, about the shot that is on the screen. */
export function answerHovers(store: PanelStore): (message: PeekMessage) => void {
  const reply = (id: number, answer?: PeekedMessage["answer"]): void => {
    post({ kind: "peeked", id, answer });
    if (store.state.hoverPeek?.asked?.id === id) store.update({ hoverPeek: undefined });
  };
  loadCompanions(store, "hoverPeek", (id, failure) => {
    reply(id, { failure });
  });
  store.watch(
    (state) => {
      const isHopeless = (state.problem ?? state.fault) !== undefined || isStale(state);
      return [state.hoverPeek?.asked, state.shown?.peeked, isHopeless];
    },
    (asked, peeked, isHopeless) => {
      if (asked && isHopeless) reply(asked.id);
      else if (asked && asked.id === peeked?.id) reply(asked.id, peeked.answer);
    },
  );
  return (asked) => {
    if (asked.job && subjectOfPeek(store.state, asked.job)) store.update({ hoverPeek: { asked } });
    else {
      store.update({ hoverPeek: undefined });
      reply(asked.id);
    }
  };
}
