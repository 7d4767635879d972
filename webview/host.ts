import type { FromPanel, ToPanel } from "../src/protocol/panel";
import type { SavedPanel, ViewState } from "../src/protocol/state";

const api = acquireVsCodeApi<SavedPanel>();

export function post(message: FromPanel): void {
  api.postMessage(message);
}

export function listen(receive: (message: ToPanel) => void): void {
  addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
    receive(data);
  });
}

/** With the host, for when this page is rebuilt, and with VS Code, for when the window is. */
export function saveView(uri: string, view: ViewState): void {
  api.setState({ version: 1, uri, view });
  post({ kind: "view", uri, view });
}
