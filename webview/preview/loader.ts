import type { Job, ShaderMessage } from "../../src/protocol/panel";
import { SourceError, messageOf } from "../../src/text/diagnostic";
import type { Engine, Loading } from "../engine/engine";
import { post } from "../host";
import type { PanelStore, Trouble } from "../state";
import { troubleAt } from "../trouble";

type Outcome = Loading & Pick<Trouble, "isFault">;

/** Hands the newest text to the engine, one at a time, and skips those that were overtaken. */
export function loadShaders(store: PanelStore): void {
  let tried: { engine?: Engine; message?: ShaderMessage } = {};
  let lastGood: ShaderMessage | undefined;
  let isBusy = false;

  const catchUp = async (): Promise<void> => {
    isBusy = true;
    for (;;) {
      const { engine, latest, problem } = store.state;
      if (!engine || !latest || (engine === tried.engine && latest === tried.message)) break;
      // A new engine has no stale picture to keep until it has been given the last good text.
      const earlier =
        engine !== tried.engine && problem && lastGood?.uri === latest.uri && lastGood;
      tried = { engine, message: earlier || latest };
      await load(store, engine, earlier || latest);
      lastGood = store.state.loaded?.message ?? lastGood;
    }
    isBusy = false;
  };

  store.watch(
    ({ engine, latest }) => [engine, latest],
    () => {
      if (!isBusy) void catchUp();
    },
  );
}

async function load(store: PanelStore, engine: Engine, message: ShaderMessage): Promise<void> {
  const { job, revision } = message;
  if (!job) {
    const { problem } = message;
    const placed =
      problem && "file" in problem
        ? { ...problem, isElsewhere: problem.file !== message.uri }
        : problem;
    store.update({ problem: placed ?? { message: "There is nothing to draw." } });
    return;
  }
  const isWanted = (): boolean =>
    store.state.engine === engine && store.state.latest?.uri === message.uri;
  const isNewest = (): boolean => isWanted() && store.state.latest === message;
  const { runner, diagnostics, isFault }: Outcome = await engine
    .load(job, revision)
    .catch((error: unknown) => failedLoading(job, error));
  if (isNewest()) {
    post({ kind: "compiled", revision, engine: engine.name, diagnostics });
    const error = diagnostics.find(({ severity }) => severity === "error");
    store.update({ problem: error && { ...troubleAt(job, error), isFault }, fault: undefined });
  }
  if (runner && isWanted()) store.update({ loaded: { message, revision, job, engine, runner } });
  else runner?.destroy();
}

/** A failure with no place of its own lands on the entry point, so that Problems can show it. */
function failedLoading({ instrumented }: Job, error: unknown): Outcome {
  const [message, span] =
    error instanceof SourceError
      ? [error.message, error.span]
      : [`The engine failed: ${messageOf(error)}`, instrumented.entrySpan];
  return {
    diagnostics: [{ severity: "error", message, span }],
    isFault: !(error instanceof SourceError),
  };
}
