import * as vscode from "vscode";
import { INITIAL_VIEW, type ViewState } from "../protocol/state";
import { isWithin, renamedUri } from "./documents";

/** How each file is being looked at. It outlives the panel, and follows a file that is renamed. */
export class Views implements vscode.Disposable {
  private readonly byUri = new Map<string, ViewState>();
  private readonly entryChanged = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChangeEntry = this.entryChanged.event;

  private readonly subscriptions = vscode.Disposable.from(
    this.entryChanged,
    // The editor shows the new name before it reports the rename, so the view must be there first.
    vscode.workspace.onWillRenameFiles(({ files }) => {
      for (const [uri, view] of [...this.byUri]) {
        const renamed = renamedUri(vscode.Uri.parse(uri), files);
        if (renamed) this.set(renamed, view);
      }
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri } of files) this.forget(oldUri);
    }),
    vscode.workspace.onDidDeleteFiles(({ files }) => {
      for (const uri of files) this.forget(uri);
    }),
    // The next untitled document takes the same name.
    vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled, isClosed }) => {
      if (isUntitled && isClosed) this.forget(uri);
    }),
  );

  get(uri: vscode.Uri): ViewState {
    return this.byUri.get(uri.toString()) ?? INITIAL_VIEW;
  }

  set(uri: vscode.Uri, view: ViewState): void {
    const { entry } = this.get(uri);
    this.byUri.set(uri.toString(), view);
    if (view.entry !== entry) this.entryChanged.fire(uri);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private forget(fileOrFolder: vscode.Uri): void {
    for (const uri of this.byUri.keys()) {
      if (isWithin(vscode.Uri.parse(uri), fileOrFolder)) this.byUri.delete(uri);
    }
  }
}
