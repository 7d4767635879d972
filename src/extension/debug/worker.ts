import { node } from "../node";
import { serve } from "./serve";
import type { ToThread } from "./thread";

const port = node?.getBuiltinModule("node:worker_threads").parentPort;
const receive = serve((message) => {
  (port ?? self).postMessage(message);
});

if (port) port.on("message", receive);
else
  self.onmessage = ({ data }: MessageEvent<ToThread>) => {
    receive(data);
  };
