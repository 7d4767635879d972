import type { FromPanel, Job, Posted, ToPanel } from "../src/protocol/panel";
import { Unpacker } from "../src/protocol/parcel";
import type { SavedPanel, ViewState } from "../src/protocol/state";

const api = acquireVsCodeApi<SavedPanel>();

export function post(message: FromPanel): void {
  api.postMessage(message);
}

export function listen(receive: (message: ToPanel) => void): void {
  const unpacker = new Unpacker();
  addEventListener("message", ({ data }: MessageEvent<Posted>) => {
    if (data.kind !== "shader" && data.kind !== "peek") {
      receive(data);
      return;
    }
    const job = data.job && (unpacker.unpack(data.job) as Job | undefined);
    // One that was meant for the page before this is sent again, in answer to `ready`.
    if (job || !data.job) receive({ ...data, job });
  });
}

/** With the host, for when this page is rebuilt, and with VS Code, for when the window is. */
export function saveView(uri: string, view: ViewState): void {
  api.setState({ version: 1, uri, view });
  post({ kind: "view", uri, view });
}
