import * as vscode from "vscode";
import { folderOf, isInside } from "../../dialects/paths";
import { listFolder, savedText } from "./read";
import { watch, watchOutside } from "./watch";

interface Entry<T> {
  /** Absent until it has been fetched once. */
  value?: T;
  /** Counts fetches, so that a slow one cannot undo a later one. */
  turn: number;
}

/** The texts and listings that linking has asked for, each fetched once and again when it changes. */
export class DiskCache implements vscode.Disposable {
  private readonly texts = new Map<string, Entry<string | null>>();
  private readonly folders = new Map<string, Entry<readonly string[]>>();
  /** By folder. The workspace is watched as a whole, and these are outside it. */
  private readonly watchers = new Map<string, vscode.Disposable>();
  private pending = 0;

  private readonly subscriptions = vscode.Disposable.from(
    watch("**", (uri) => {
      this.refresh(uri.toString());
    }),
    // What was refused is now unknown, so a debug session that asked for the trust waits for it.
    vscode.workspace.onDidGrantWorkspaceTrust(() => {
      this.texts.clear();
      this.folders.clear();
    }),
    // It is about to be read from the disk again, which a watcher may be slow to report.
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      this.refresh(uri.toString());
    }),
  );

  /** `onDidFetch` is called when all that was being fetched has come. */
  constructor(private readonly onDidFetch: () => void) {}

  /** Null if there is none that may be read, and undefined until that is known. */
  text(path: string): string | null | undefined {
    if (!this.texts.has(path)) this.fetch(this.texts, path, savedText);
    return this.texts.get(path)?.value;
  }

  folder(path: string): readonly string[] | undefined {
    if (!this.folders.has(path)) this.fetch(this.folders, path, readFolder);
    return this.folders.get(path)?.value;
  }

  /** Forgets every other path. Outside the workspace, only the folders of `watched` are watched. */
  keepOnly(paths: ReadonlySet<string>, watched: readonly string[]): void {
    for (const entries of [this.texts, this.folders])
      for (const path of entries.keys()) if (!paths.has(path)) entries.delete(path);
    const folders = new Set(watched.map(folderOf));
    for (const [folder, watcher] of this.watchers) {
      if (folders.has(folder)) continue;
      watcher.dispose();
      this.watchers.delete(folder);
    }
    for (const folder of folders) {
      if (this.watchers.has(folder)) continue;
      const watcher = watchOutside(folder, (changed) => {
        this.refresh(changed.toString());
      });
      if (watcher) this.watchers.set(folder, watcher);
    }
  }

  dispose(): void {
    this.keepOnly(new Set(), []);
    this.subscriptions.dispose();
  }

  /** A folder that comes or goes is reported alone, without the files in it. */
  private refresh(changed: string): void {
    for (const path of this.texts.keys())
      if (isInside(changed, path)) this.fetch(this.texts, path, savedText);
    for (const path of this.folders.keys()) {
      if (isInside(changed, path) || path === folderOf(changed))
        this.fetch(this.folders, path, readFolder);
    }
  }

  private fetch<T>(
    entries: Map<string, Entry<T>>,
    path: string,
    read: (path: string) => Promise<T>,
  ): void {
    const entry = entries.get(path) ?? { turn: 0 };
    entries.set(path, entry);
    const turn = ++entry.turn;
    this.pending++;
    void read(path).then((value) => {
      if (turn === entry.turn) entry.value = value;
      if (--this.pending === 0) this.onDidFetch();
    });
  }
}

function readFolder(path: string): Promise<readonly string[]> {
  return listFolder(vscode.Uri.parse(path), vscode.workspace.isTrusted);
}
