import { Worker } from "node:worker_threads";
import * as vscode from "vscode";
import type { StartThread } from "./thread";

export function nodeThreads(extensionUri: vscode.Uri): StartThread {
  return (receive) => {
    const worker = new Worker(vscode.Uri.joinPath(extensionUri, "dist/debug-worker.js").fsPath);
    worker.on("message", receive);
    worker.on("error", (error: unknown) => {
      receive({ type: "fault", error, isFatal: true });
    });
    return {
      post: (message) => {
        worker.postMessage(message);
      },
      end: () => void worker.terminate(),
    };
  };
}
