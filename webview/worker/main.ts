import type { FromWorker, Task, ToWorker } from "../../src/protocol/worker";
import { SourceError, messageOf } from "../../src/text/diagnostic";
import { stepsOf } from "./tasks";

/** How long a task works before it looks for a cancel. */
const SLICE_MS = 12;

let running: AbortController | undefined;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "cancel") running?.abort();
  else {
    running = new AbortController();
    void perform(data.task, running.signal).then(send);
  }
});

async function perform(task: Task, signal: AbortSignal): Promise<FromWorker> {
  try {
    let sliceStart = performance.now();
    for (const part of stepsOf(task)) {
      if (part) send({ kind: "part", part });
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await readMessages();
      if (signal.aborted) break;
      sliceStart = performance.now();
    }
    return { kind: "ended" };
  } catch (error) {
    const span = error instanceof SourceError ? error.span : undefined;
    return { kind: "failed", message: messageOf(error), span };
  }
}

function send(message: FromWorker): void {
  postMessage(message);
}

const loopback = new MessageChannel();

/** Takes a turn of the event loop, without the 4 ms that a timer would cost. */
function readMessages(): Promise<unknown> {
  return new Promise((resolve) => {
    loopback.port1.onmessage = resolve;
    loopback.port2.postMessage(null);
  });
}
