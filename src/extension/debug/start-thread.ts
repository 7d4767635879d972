import * as vscode from "vscode";
import { type NodeProcess, node } from "../node";
import type { FromThread, StartThread } from "./thread";

/** Starts the debugger's workers in the way of this extension host. */
export function threadStarter(extensionUri: vscode.Uri): StartThread {
  const script = vscode.Uri.joinPath(extensionUri, "dist/debug-worker.js");
  return node ? nodeThreads(node, script) : webThreads(script);
}

function nodeThreads(process: NodeProcess, script: vscode.Uri): StartThread {
  return (receive) => {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const worker = new Worker(script.fsPath);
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

function webThreads(script: vscode.Uri): StartThread {
  let url: string | undefined;
  return (receive) => {
    const start = async (): Promise<Worker> => {
      // VS Code refuses to start a worker from the URI of an extension that is on a server.
      const worker = new Worker((url ??= await blobUrlOf(script)));
      worker.onmessage = ({ data }: MessageEvent<FromThread>) => {
        receive(data);
      };
      worker.onerror = ({ message }) => {
        receive({ type: "fault", error: new Error(message), isFatal: true });
      };
      return worker;
    };
    const started = start().catch((error: unknown) => {
      receive({ type: "fault", error, isFatal: true });
      return undefined;
    });
    return {
      post: (message) => void started.then((worker) => worker?.postMessage(message)),
      end: () => void started.then((worker) => worker?.terminate()),
    };
  };
}

async function blobUrlOf(script: vscode.Uri): Promise<string> {
  const bytes = new Uint8Array(await vscode.workspace.fs.readFile(script));
  return URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
}
