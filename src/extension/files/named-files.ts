import * as vscode from "vscode";
import type { Files } from "../../assets/file";
import { isWithin } from "../documents";
import { locate } from "./paths";
import { type Found, readNamed } from "./read";
import { watch, watchOutside } from "./watch";

const NO_FOLDER = { error: "This shader has not been saved, so it has no folder to look in." };

/** The files that shaders' settings name, each read once and then again when it changes. */
export class NamedFiles implements vscode.Disposable {
  private readonly files = new Map<string, WatchedFile>();
  private readonly named = new Map<vscode.TextDocument, readonly WatchedFile[]>();
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  /** A file that this shader names has been read. */
  readonly onDidChange = this.changed.event;

  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    // A folder that comes or goes is reported alone, without the files in it.
    watch("**", (uri) => {
      for (const file of this.files.values()) if (isWithin(file.uri, uri)) void file.read();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => {
      for (const file of this.files.values()) {
        file.found = undefined;
        void file.read();
      }
    }),
  );

  /** Undefined until all have been read. They are kept until the shader names others. */
  of(document: vscode.TextDocument, paths: readonly string[]): Files | undefined {
    const files = paths.map((path) => {
      const uri = locate(document.uri, path);
      return uri && this.fileAt(uri);
    });
    this.named.set(
      document,
      files.filter((file) => file !== undefined),
    );
    this.dropUnnamed();
    const found = paths.flatMap((path, index) => {
      const own = files[index] ? files[index].found : NO_FOLDER;
      return own ? [[path, own] as const] : [];
    });
    return found.length === paths.length ? Object.fromEntries(found) : undefined;
  }

  forget(document: vscode.TextDocument): void {
    this.named.delete(document);
    this.dropUnnamed();
  }

  dispose(): void {
    this.named.clear();
    this.dropUnnamed();
    this.subscriptions.dispose();
  }

  private fileAt(uri: vscode.Uri): WatchedFile {
    const file: WatchedFile =
      this.files.get(uri.toString()) ??
      new WatchedFile(uri, () => {
        for (const [document, files] of [...this.named]) {
          if (files.includes(file)) this.changed.fire(document);
        }
      });
    this.files.set(uri.toString(), file);
    return file;
  }

  private dropUnnamed(): void {
    const wanted = new Set([...this.named.values()].flat());
    for (const [key, file] of this.files) {
      if (wanted.has(file)) continue;
      file.dispose();
      this.files.delete(key);
    }
  }
}

class WatchedFile implements vscode.Disposable {
  found?: Found;
  /** Counts readings, so that a slow one cannot undo a later one. */
  private turn = 0;
  private watcher?: vscode.Disposable;

  constructor(
    readonly uri: vscode.Uri,
    private readonly onDidRead: () => void,
  ) {
    void this.read();
  }

  async read(): Promise<void> {
    const [{ uri }, { isTrusted }] = [this, vscode.workspace];
    // A name is no pattern, so its folder is watched.
    if (isTrusted) {
      this.watcher ??= watchOutside(vscode.Uri.joinPath(uri, "..").toString(), (changed) => {
        if (isWithin(uri, changed)) void this.read();
      });
    }
    const turn = ++this.turn;
    const found = await readNamed(uri, isTrusted);
    if (turn !== this.turn) return;
    this.found = found;
    this.onDidRead();
  }

  dispose(): void {
    this.turn++;
    this.watcher?.dispose();
  }
}
