import * as vscode from "vscode";
import { type InputChanges, countSettings, withChanges } from "../protocol/panel-inputs";
import { INITIAL_VIEW, type ViewState } from "../protocol/state";
import type { Prepared } from "../shader/prepare";
import { isWithin, renamedUri } from "./documents";
import { superseded } from "./inputs/superseded";
import { type SavedInputs, readSavedInputs } from "./saved-state";

const KEY_START = "inputs ";

interface Kept extends Pick<SavedInputs, "seen"> {
  readonly view: ViewState;
}

/**
 * How each file is being looked at. It outlives the panel, and follows a file that is renamed.
 * What the Inputs panel has set outlives the window too, and the file, whose deletion may be undone.
 */
export class Views implements vscode.Disposable {
  private readonly byUri = new Map<string, Kept>();
  private readonly requestChanged = new vscode.EventEmitter<vscode.Uri>();
  private readonly resized = new vscode.EventEmitter<vscode.Uri>();
  private readonly revised = new vscode.EventEmitter<{ uri: vscode.Uri; changes: InputChanges }>();
  /** The entry point or an option is another, so the shader must be prepared again. */
  readonly onDidChangeRequest = this.requestChanged.event;
  readonly onDidResize = this.resized.event;
  /** The host has changed inputs, and a page that shows them has yet to hear. */
  readonly onDidRevise = this.revised.event;

  private readonly subscriptions = vscode.Disposable.from(
    this.requestChanged,
    this.resized,
    this.revised,
    // The editor shows the new name before it reports the rename, so the view must be there first.
    vscode.workspace.onWillRenameFiles(({ files }) => {
      for (const [uri, kept] of [...this.byUri]) {
        const renamed = renamedUri(vscode.Uri.parse(uri), files);
        if (renamed) this.keep(renamed, kept);
      }
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri } of files) this.forget(oldUri);
    }),
    // Saving an untitled document makes another, while the first is still open with its text.
    vscode.workspace.onDidSaveTextDocument((saved) => {
      if (toSaved(this.keptOf(saved.uri))) return;
      const source = vscode.workspace.textDocuments.find(
        (own) =>
          own.isUntitled && this.byUri.has(own.uri.toString()) && bareText(own) === bareText(saved),
      );
      if (source) this.keep(saved.uri, this.keptOf(source.uri));
    }),
    // The next untitled document takes the same name.
    vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled, isClosed }) => {
      if (isUntitled && isClosed) this.forget(uri);
    }),
  );

  constructor(private readonly storage: vscode.Memento) {
    for (const key of storage.keys().filter((own) => own.startsWith(KEY_START))) {
      const saved = readSavedInputs(storage.get(key));
      if (!saved) continue;
      const view = { ...INITIAL_VIEW, ...saved.inputs };
      this.byUri.set(key.slice(KEY_START.length), { view, seen: saved.seen });
    }
  }

  get(uri: vscode.Uri): ViewState {
    return this.keptOf(uri).view;
  }

  set(uri: vscode.Uri, view: ViewState): void {
    this.keep(uri, { ...this.keptOf(uri), view });
  }

  revise(uri: vscode.Uri, changes: InputChanges): void {
    if (countSettings(changes) === 0) return;
    this.set(uri, withChanges(this.get(uri), changes));
    this.revised.fire({ uri, changes });
    // A page lets go of a value only with the next shader, even if no text has changed.
    this.requestChanged.fire(uri);
  }

  /** Lets each `@set` that is new since the last call win over the panel. */
  yieldToFile(uri: vscode.Uri, prepared: Prepared): void {
    const { view, seen: before } = this.keptOf(uri);
    const { changes, seen } = superseded(prepared, view, before);
    this.keep(uri, { view, seen });
    this.revise(uri, changes);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private keptOf(uri: vscode.Uri): Kept {
    return this.byUri.get(uri.toString()) ?? { view: INITIAL_VIEW, seen: [] };
  }

  private keep(uri: vscode.Uri, kept: Kept): void {
    const before = this.keptOf(uri);
    this.byUri.set(uri.toString(), kept);
    const saved = toSaved(kept);
    if (!sameJson(saved, toSaved(before)))
      void this.storage.update(KEY_START + uri.toString(), saved);
    const [{ entry, options }, old] = [kept.view, before.view];
    if (entry !== old.entry || !sameJson(options, old.options)) this.requestChanged.fire(uri);
    else if (!sameJson(kept.view.size, old.size)) this.resized.fire(uri);
  }

  private forget(fileOrFolder: vscode.Uri): void {
    for (const uri of this.byUri.keys()) {
      if (!isWithin(vscode.Uri.parse(uri), fileOrFolder)) continue;
      this.byUri.delete(uri);
      void this.storage.update(KEY_START + uri, undefined);
    }
  }
}

function toSaved({ view: { values, options, camera }, seen }: Kept): SavedInputs | undefined {
  const inputs = { values, options, camera };
  return countSettings(inputs) > 0 ? { version: 1, inputs, seen } : undefined;
}

/** Saving may trim lines, or add a last one. */
function bareText(document: vscode.TextDocument): string {
  return document.getText().replace(/\s+/g, "");
}

function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
