import * as vscode from "vscode";
import type { PeekMessage, PeekedMessage } from "../../protocol/peeks";
import { DEBUG_TYPE } from "../debug/launches";
import { SHADERS } from "../documents";
import type { Run } from "../preview/run";
import { hoverText } from "./hover-text";
import { holds, planPeek, requestAt, requestAtCursor } from "./plan";

/** A held arrow key should not compile every line that it passes. */
const CURSOR_PAUSE_MS = 60;

/** Asks the panel for values that no annotation prints: the one under the pointer, and the cursor's. */
export class Peeks implements vscode.Disposable {
  private run?: Run;
  private isFollowing = false;
  private lastId = 0;
  private waiting?: { readonly id: number; resolve(answer: PeekedMessage["answer"]): void };
  /** What the panel was last told of the cursor, in this run. */
  private followed?: string;
  /** A click in the panel leaves no active editor, and the cursor is still where it was. */
  private editor = vscode.window.activeTextEditor;
  private timer?: ReturnType<typeof setTimeout>;

  private readonly subscriptions = vscode.Disposable.from(
    vscode.languages.registerHoverProvider(SHADERS, {
      provideHover: (document, position, token) => this.hoverAt(document, position, token),
    }),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      this.moveTo(textEditor);
    }),
    vscode.window.onDidChangeActiveTextEditor((editor) => {
      if (editor) this.moveTo(editor);
    }),
  );

  constructor(private readonly post: (message: PeekMessage) => void) {}

  /** There is no run from the moment that the panel's shader is out of date. */
  setRun(run: Run | undefined): void {
    this.settle(undefined);
    [this.run, this.followed] = [run, undefined];
    this.sendCursor();
  }

  setFollowing(isFollowing: boolean): void {
    if (isFollowing === this.isFollowing) return;
    [this.isFollowing, this.followed] = [isFollowing, undefined];
    this.sendCursor();
  }

  accept({ id, answer }: PeekedMessage): void {
    if (id === this.waiting?.id) this.settle(answer);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.setRun(undefined);
    this.subscriptions.dispose();
  }

  private async hoverAt(
    document: vscode.TextDocument,
    position: vscode.Position,
    token: vscode.CancellationToken,
  ): Promise<vscode.Hover | undefined> {
    const { run } = this;
    if (!run || isDebuggerStopped()) return undefined;
    const selection = vscode.window.visibleTextEditors
      .flatMap((editor) => (editor.document === document ? editor.selections : []))
      .find((own) => !own.isEmpty && own.contains(position));
    const point = new vscode.Range(position, position);
    const request =
      (selection && requestAt(run.analysis, document, selection)) ??
      requestAt(run.analysis, document, point);
    const peek = request && planPeek(run.analysis, document, request);
    if (!peek) return undefined;

    this.settle(undefined);
    const message = {
      kind: "peek",
      purpose: "hover",
      id: ++this.lastId,
      revision: run.revision,
    } as const;
    const cancelling = token.onCancellationRequested(() => {
      if (this.waiting?.id === message.id) this.post(message);
    });
    const answer = await new Promise<PeekedMessage["answer"]>((resolve) => {
      this.waiting = { id: message.id, resolve };
      this.post({ ...message, job: peek.job });
    });
    cancelling.dispose();
    return answer && new vscode.Hover(hoverText(peek.print, answer), peek.range);
  }

  private settle(answer: PeekedMessage["answer"]): void {
    this.waiting?.resolve(answer);
    this.waiting = undefined;
  }

  private moveTo(editor: vscode.TextEditor): void {
    if (vscode.languages.match(SHADERS, editor.document) === 0) return;
    this.editor = editor;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.sendCursor();
    }, CURSOR_PAUSE_MS);
  }

  private sendCursor(): void {
    const { run } = this;
    if (!run?.analysis.shader || !this.isFollowing) return;
    const { analysis, revision } = run;
    const editor = [this.editor, ...vscode.window.visibleTextEditors].find(
      (own) => own && holds(analysis.source, own.document),
    );
    const request = editor && requestAtCursor(analysis, editor);
    const key = JSON.stringify(request ?? null);
    if (key === this.followed) return;
    this.followed = key;
    const job = request && planPeek(analysis, editor.document, request)?.job;
    this.post({ kind: "peek", purpose: "cursor", id: ++this.lastId, revision, job });
  }
}

/** The debugger has a hover of its own, about the step that it is stopped at. */
function isDebuggerStopped(): boolean {
  const item = vscode.debug.activeStackItem;
  return item instanceof vscode.DebugStackFrame && item.session.type === DEBUG_TYPE;
}
