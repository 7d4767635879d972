import * as vscode from "vscode";
import type { Disk } from "../../dialects/reader";
import { type Gathered, gather } from "../../shader/gather";
import type { ShaderRequest } from "../../shader/prepare";
import { DiskCache } from "./disk-cache";
import { openText } from "./read";

/** What one shader's last link was given. It is waiting if some of that was not yet known. */
interface Given extends Disk {
  readonly isWaiting: boolean;
}

/** The files that shaders include and import. One that is open is read from its editor. */
export class LinkedFiles implements vscode.Disposable {
  private readonly given = new Map<vscode.TextDocument, Given>();
  private readonly changed = new vscode.EventEmitter<{
    document: vscode.TextDocument;
    isTyping: boolean;
  }>();
  /** This shader would now be given something else. */
  readonly onDidChange = this.changed.event;
  private readonly cache = new DiskCache(() => {
    for (const [document, given] of [...this.given]) {
      // It may never be asked for again, and must not then hold up `dropUnused`.
      if (given.isWaiting) this.given.delete(document);
      if (given.isWaiting || this.differs(given)) this.changed.fire({ document, isTyping: false });
    }
  });

  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    this.cache,
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      this.compare(document.uri.toString(), true);
    }),
    ...[vscode.workspace.onDidOpenTextDocument, vscode.workspace.onDidCloseTextDocument].map(
      (event) =>
        event(({ uri }) => {
          this.compare(uri.toString(), false);
        }),
    ),
  );

  /** While it is waiting, a change will follow. */
  gather(document: vscode.TextDocument, request: ShaderRequest): Gathered & { isWaiting: boolean } {
    const unknown: string[] = [];
    const known = <T>(path: string, value: T | undefined): T | undefined => {
      if (value === undefined) unknown.push(path);
      return value;
    };
    const gathered = gather(request, {
      read: (path) => known(path, this.textAt(path)) ?? undefined,
      list: (path) => known(path, this.cache.folder(path)) ?? [],
    });
    const isWaiting = unknown.length > 0;
    this.given.set(document, { texts: {}, folders: {}, ...gathered.request.disk, isWaiting });
    this.dropUnused();
    return { ...gathered, isWaiting };
  }

  forget(document: vscode.TextDocument): void {
    this.given.delete(document);
    this.dropUnused();
  }

  dispose(): void {
    this.given.clear();
    this.subscriptions.dispose();
  }

  /** The disk is asked first, since it decides whether the file may be read at all. */
  private textAt(path: string): string | null | undefined {
    const saved = this.cache.text(path);
    return typeof saved === "string" ? (openText(path) ?? saved) : saved;
  }

  private differs({ texts, folders }: Disk): boolean {
    return (
      Object.entries(texts).some(([path, text]) => this.textAt(path) !== text) ||
      Object.entries(folders).some(
        ([path, names]) => this.cache.folder(path)?.join() !== names.join(),
      )
    );
  }

  private compare(path: string, isTyping: boolean): void {
    for (const [document, { texts }] of [...this.given]) {
      const isChanged = Object.hasOwn(texts, path) && texts[path] !== this.textAt(path);
      if (isChanged) this.changed.fire({ document, isTyping });
    }
  }

  /** Not while any waits: it may yet come back to a path, and would then wait for ever. */
  private dropUnused(): void {
    const all = [...this.given];
    if (all.some(([, { isWaiting }]) => isWaiting)) return;
    const paths = all.flatMap(([, { texts, folders }]) => Object.keys({ ...texts, ...folders }));
    const watched = all.flatMap(([{ uri }, { texts }]) => {
      const found = Object.keys(texts).filter((path) => texts[path] !== null);
      const mayComeBeside =
        Object.keys(texts).length > 0 && uri.scheme !== "untitled" && vscode.workspace.isTrusted;
      return mayComeBeside ? [...found, uri.toString()] : found;
    });
    this.cache.keepOnly(new Set(paths), watched);
  }
}
