import { DebugAdapter } from "../../debugger/adapter";
import { findReach } from "../../debugger/reach";
import { messageOf } from "../../text/diagnostic";
import type { FromThread, ToThread } from "./thread";

/** How long a run goes on before it lets a request such as `pause` in. */
const SLICE_MS = 30;

/** What a debugger's thread does with each message. */
export function serve(send: (message: FromThread) => void): (message: ToThread) => void {
  let breathed = 0;
  const adapter = new DebugAdapter({
    send,
    fault: (error) => {
      send({ type: "fault", error });
    },
    breathe: async () => {
      if (performance.now() - breathed < SLICE_MS) return;
      await new Promise((resolve) => setTimeout(resolve));
      breathed = performance.now();
    },
  });
  return (message) => {
    if (!("question" in message)) {
      void adapter.receive(message);
      return;
    }
    try {
      send({ type: "reach", reach: findReach(message.question) });
    } catch (error) {
      send({ type: "reach", reach: messageOf(error) });
    }
  };
}
