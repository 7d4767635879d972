import * as vscode from "vscode";
import { writtenFiles } from "../dialects/places";
import type { Gathered } from "../shader/gather";
import type { ShaderRequest } from "../shader/prepare";
import { type Analysis, analyzeRequest } from "./analysis";
import { isShader, sameUri } from "./documents";
import { recordFault } from "./faults";
import { LinkedFiles } from "./files/linked-files";
import { NamedFiles } from "./files/named-files";
import { surroundingsOf } from "./files/surroundings";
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
  private readonly linked = new LinkedFiles();
  /** The files of each shader. An error may hide some, so they are only let go when there is none. */
  private readonly members = new WeakMap<vscode.TextDocument, ReadonlySet<string>>();
  private readonly subscriptions: vscode.Disposable;

  /** Whatever came of the document's last analysis is now stale, and must not be shown. */
  readonly onDidExpire = this.expired.event;
  /** The document has stopped changing, so it is worth analysing again. */
  readonly onDidSettle = this.settled.event;

  constructor(private readonly views: Views) {
    const expireWhere = (applies: (document: vscode.TextDocument) => boolean): void => {
      for (const document of [...this.cache.keys()].filter(applies)) this.expire(document, 0);
    };
    const expireAll = (): void => {
      expireWhere(() => true);
    };
    this.subscriptions = vscode.Disposable.from(
      this.expired,
      this.settled,
      this.files,
      this.linked,
      this.linked.onDidChange(({ document, isTyping }) => {
        this.expire(document, isTyping ? TYPING_PAUSE_MS : 0);
      }),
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
        this.forgetFiles(document);
      }),
      views.onDidChangeRequest((uri) => {
        expireWhere((document) => sameUri(document.uri, uri));
      }),
      views.onDidResize((uri) => {
        // A text with an error may have its size written into it too.
        const isSized = (own: vscode.TextDocument): boolean => {
          const shader = this.cache.get(own)?.analysis.shader;
          return !shader || shader.scene.size !== undefined;
        };
        expireWhere((document) => sameUri(document.uri, uri) && isSized(document));
      }),
      onDidChangeSetting("loopLimit", expireAll),
      onDidChangeSetting("folders", expireAll),
      onDidChangeSetting("libraries", expireAll),
      vscode.workspace.onDidChangeWorkspaceFolders(expireAll),
      vscode.workspace.onDidGrantWorkspaceTrust(expireAll),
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
    if (document.isClosed) this.forgetFiles(document);
    else this.cache.set(document, { version: document.version, analysis });
    return analysis;
  }

  /** As `of`, once every file that it needs has been read. */
  async whenRead(document: vscode.TextDocument): Promise<Analysis> {
    for (;;) {
      const analysis = this.of(document);
      if (!analysis.isWaiting || document.isClosed) return analysis;
      await new Promise<void>((resolve) => {
        const done = (): void => {
          listeners.dispose();
          resolve();
        };
        const listeners = vscode.Disposable.from(
          this.onDidSettle(done),
          vscode.workspace.onDidCloseTextDocument(done),
        );
      });
    }
  }

  /** Whether the shader includes or imports that other file. */
  bringsIn(shader: vscode.TextDocument, file: vscode.Uri): boolean {
    return !sameUri(shader.uri, file) && this.members.get(shader)?.has(file.toString()) === true;
  }

  dispose(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.subscriptions.dispose();
  }

  private analyze(document: vscode.TextDocument): Analysis {
    const [file, text] = [document.uri.toString(), document.getText()];
    const { entry, options, size } = this.views.get(document.uri);
    const [{ loopLimit }, surroundings] = [readSettings(), surroundingsOf(document.uri)];
    const { request, source, named, isWaiting } = this.gather(document, {
      file,
      text,
      entry,
      options,
      loopLimit,
      surroundings: size === "fit" ? surroundings : { ...surroundings, size },
    });
    const files = this.files.of(document, named);
    const analysis = analyzeRequest({ ...request, files }, source);
    const before = analysis.program && !isWaiting ? [] : (this.members.get(document) ?? []);
    const members = writtenFiles(analysis.source).map((own) => own.file);
    this.members.set(document, new Set([...before, ...members]));
    return files && !isWaiting ? analysis : { ...analysis, isWaiting: true };
  }

  /** After a bug in linking, the file is analysed alone. */
  private gather(
    document: vscode.TextDocument,
    request: ShaderRequest,
  ): Omit<Gathered, "source"> & { source?: Gathered["source"]; isWaiting: boolean } {
    try {
      return this.linked.gather(document, request);
    } catch (error) {
      recordFault(error);
      return { request, named: [], isWaiting: false };
    }
  }

  private forgetFiles(document: vscode.TextDocument): void {
    this.files.forget(document);
    this.linked.forget(document);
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
