import * as vscode from "vscode";
import { readSource } from "../dialects/source";
import { filesNamed } from "../shader/settings";
import { type Analysis, analyzeRequest } from "./analysis";
import { isShader, sameUri } from "./documents";
import { NamedFiles } from "./files/named-files";
import { onDidChangeSetting, readSettings } from "./settings";
import type { Views } from "./views";

const TYPING_PAUSE_MS = 150;

/** The current analysis of each open shader, made when it is first asked for. */
export class Analyses implements vscode.Disposable {
  private readonly cache = new Map<vscode.TextDocument, { version: number; analysis: Analysis }>();
  private readonly timers = new Map<vscode.TextDocument, ReturnType<typeof setTimeout>>();
  private readonly expired = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly settled = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly files = new NamedFiles();
  private readonly subscriptions: vscode.Disposable;

  /** Whatever came of the document's last analysis is now stale, and must not be shown. */
  readonly onDidExpire = this.expired.event;
  /** The document has stopped changing, so it is worth analysing again. */
  readonly onDidSettle = this.settled.event;

  constructor(private readonly views: Views) {
    const expireWhere = (applies: (document: vscode.TextDocument) => boolean): void => {
      for (const document of [...this.cache.keys()].filter(applies)) this.expire(document, 0);
    };
    this.subscriptions = vscode.Disposable.from(
      this.expired,
      this.settled,
      this.files,
      this.files.onDidChange((document) => {
        this.expire(document, 0);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        // Saving fires this too. A change of line endings moves offsets, but lists no changes.
        const isSame = this.cache.get(document)?.version === document.version;
        if (isShader(document) && !isSame) this.expire(document, TYPING_PAUSE_MS);
      }),
      vscode.workspace.onDidCloseTextDocument((document) => {
        // A change of language fires this too.
        if (!document.isClosed) return;
        this.forget(document);
        this.files.forget(document);
      }),
      views.onDidChangeRequest((uri) => {
        expireWhere((document) => sameUri(document.uri, uri));
      }),
      onDidChangeSetting("loopLimit", () => {
        expireWhere(() => true);
      }),
    );
  }

  /** The same object until it expires. */
  of(document: vscode.TextDocument): Analysis {
    const cached = this.cache.get(document);
    if (cached?.version === document.version) return cached.analysis;
    this.cache.delete(document);
    let analysis = this.analyze(document);
    if (analysis.program && !analysis.isWaiting) this.views.yieldToFile(document.uri, analysis);
    if (this.views.get(document.uri).options !== analysis.request.options) {
      analysis = this.analyze(document);
    }
    if (document.isClosed) this.files.forget(document);
    else this.cache.set(document, { version: document.version, analysis });
    return analysis;
  }

  dispose(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.subscriptions.dispose();
  }

  private analyze(document: vscode.TextDocument): Analysis {
    const [file, text] = [document.uri.toString(), document.getText()];
    const { entry, options } = this.views.get(document.uri);
    const files = this.files.of(document, filesNamed(readSource(file, text), { options }));
    const { loopLimit } = readSettings();
    const analysis = analyzeRequest({ file, text, entry, options, files, loopLimit });
    return files ? analysis : { ...analysis, isWaiting: true };
  }

  private expire(document: vscode.TextDocument, pause: number): void {
    this.forget(document);
    const settle = (): void => {
      this.timers.delete(document);
      this.settled.fire(document);
    };
    this.timers.set(document, setTimeout(settle, pause));
    this.expired.fire(document);
  }

  private forget(document: vscode.TextDocument): void {
    clearTimeout(this.timers.get(document));
    this.timers.delete(document);
    this.cache.delete(document);
  }
}
