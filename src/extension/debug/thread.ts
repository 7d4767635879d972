import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Outgoing } from "../../debugger/adapter";
import type { ReachQuestion } from "../../debugger/messages";
import type { Reach } from "../../protocol/debug";

export type ToThread =
  DebugProtocol.Request | { readonly type: "reach"; readonly question: ReachQuestion };

export type FromThread =
  | Outgoing
  /** Or else why it is not known. */
  | { readonly type: "reach"; readonly reach: Reach | string }
  /** An exception that is our fault. After a fatal one the thread is gone. */
  | { readonly type: "fault"; readonly error: unknown; readonly isFatal?: boolean };

/** A worker that runs `serve`. Ending it cancels whatever it is doing. */
export interface Thread {
  post(message: ToThread): void;
  end(): void;
}

/** Each platform starts a worker in its own way. */
export type StartThread = (receive: (message: FromThread) => void) => Thread;
