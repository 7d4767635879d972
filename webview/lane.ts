import type { FromWorker, PartOf, Subject, Task, TaskName, ToWorker } from "../src/protocol/worker";
import { SourceError } from "../src/text/diagnostic";
import type { Shot } from "./state";

/** A worker hears of a cancel only between runs. One that takes longer than this is ended. */
const CANCEL_PATIENCE_MS = 250;

let workerUrl: Promise<string> | undefined;

/** One worker, started when it is first needed, which does its tasks in turn. */
export class Lane {
  private worker?: Worker;
  private lastTurn: Promise<unknown> = Promise.resolve();

  /** No part is handed over once `signal` is aborted. Rejects with a SourceError on a refusal. */
  run<Name extends TaskName>(
    task: Task<Name>,
    receive: (part: PartOf<Name>) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const turn = this.lastTurn.then(async () => {
      const url = await (workerUrl ??= fetchWorker());
      if (!signal.aborted)
        await this.perform((this.worker ??= new Worker(url)), task, receive, signal);
    });
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }

  /** For a task with one part. There is none if it was aborted. */
  async ask<Name extends TaskName>(
    task: Task<Name>,
    signal: AbortSignal,
  ): Promise<PartOf<Name> | undefined> {
    let answer: PartOf<Name> | undefined;
    await this.run(task, (part) => (answer = part), signal);
    return answer;
  }

  /** Ends the worker when its tasks have ended. A later task starts another. */
  rest(): void {
    this.lastTurn = this.lastTurn.then(() => {
      this.terminate();
    });
  }

  private perform<Name extends TaskName>(
    worker: Worker,
    task: Task<Name>,
    receive: (part: PartOf<Name>) => void,
    signal: AbortSignal,
  ): Promise<void> {
    return new Promise((resolve, reject) => {
      let deadline: number | undefined;
      const end = (error?: Error): void => {
        clearTimeout(deadline);
        signal.removeEventListener("abort", cancel);
        worker.onmessage = worker.onerror = null;
        if (error && !signal.aborted) reject(error);
        else resolve();
      };
      const cancel = (): void => {
        worker.postMessage({ kind: "cancel" } satisfies ToWorker);
        deadline = setTimeout(() => {
          this.terminate();
          end();
        }, CANCEL_PATIENCE_MS);
      };
      signal.addEventListener("abort", cancel);
      // A worker that could not start has no message.
      worker.onerror = ({ message = "It could not be started." }: Partial<ErrorEvent>) => {
        this.terminate();
        end(new Error(`A worker stopped. ${message}`));
      };
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "ended") end();
        else if (data.kind === "failed") {
          end(data.span ? new SourceError(data.message, data.span) : new Error(data.message));
        } else if (!signal.aborted) receive(data.part);
      };
      worker.postMessage({ kind: "run", task } satisfies ToWorker);
    });
  }

  private terminate(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}

export function subjectOf({ loaded }: Shot): Subject {
  return { revision: loaded.revision, request: loaded.job.request };
}

/** A webview may start a worker only from a blob. */
async function fetchWorker(): Promise<string> {
  try {
    const response = await fetch(document.body.dataset.worker ?? "");
    if (!response.ok) throw new Error(`The worker could not be loaded (${response.status}).`);
    return URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" }));
  } catch (error) {
    workerUrl = undefined;
    throw error;
  }
}
