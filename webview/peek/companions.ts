import type { PeekMessage } from "../../src/protocol/peeks";
import { messageOf } from "../../src/text/diagnostic";
import type { Loaded, PanelStore } from "../state";

/** A peek's job on the engine of the shown one, whose kept buffers it starts from. */
export interface Companion {
  readonly id: number;
  readonly base: Loaded;
  readonly loaded: Loaded;
}

export interface Peeking {
  /** The newest that the host has asked for. */
  readonly asked?: PeekMessage;
  readonly companion?: Companion;
}

/** Compiles each peek of one purpose, and skips those that were overtaken. */
export function loadCompanions(
  store: PanelStore,
  key: "hoverPeek" | "cursorPeek",
  fail: (id: number, reason: string) => void,
): void {
  let tried: { asked?: PeekMessage; base?: Loaded } = {};
  let isBusy = false;

  const catchUp = async (): Promise<void> => {
    isBusy = true;
    for (;;) {
      const { loaded: base, [key]: { asked } = {} } = store.state;
      if (!asked?.job || base?.revision !== asked.revision) break;
      if (asked === tried.asked && base === tried.base) break;
      tried = { asked, base };
      const { id, job } = asked;
      try {
        // A worker knows a job by its revision, and no message has a negative one.
        const { runner, diagnostics } = await base.engine.load(job, -id, base.runner);
        if (!runner) throw new Error(diagnostics.find((own) => own.severity === "error")?.message);
        const companion = { id, base, loaded: { ...base, job, runner } };
        if (store.state[key]?.asked === asked) store.update({ [key]: { asked, companion } });
        else runner.destroy();
      } catch (error) {
        fail(id, messageOf(error));
      }
    }
    isBusy = false;
  };
  store.watch(
    (state) => [state[key]?.asked, state.loaded],
    () => {
      if (!isBusy) void catchUp();
    },
  );

  let used: Companion | undefined;
  store.watch(
    (state) => [state[key]?.companion],
    (companion) => {
      used?.loaded.runner.destroy();
      used = companion;
    },
  );
}
