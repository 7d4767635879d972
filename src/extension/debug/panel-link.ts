import * as vscode from "vscode";
import type { ReachQuestion } from "../../debugger/messages";
import { nameOf } from "../../dialects/paths";
import type { DebugTarget, Debugging, FromDebugPanel, ToDebugPanel } from "../../protocol/debug";
import { recordFault } from "../faults";
import type { Relay } from "./relay";
import type { StartThread, Thread } from "./thread";

/** Keeps the preview told of the session that is being looked at. */
export class PanelLink implements vscode.Disposable {
  /** Set while a page is listening. */
  private post?: (message: ToDebugPanel) => void;
  private relay?: Relay;
  private frameId?: number;
  private debugging?: Debugging;
  private traced?: Relay["traced"];
  private serial = 0;
  private isShading = false;
  private waiting: ((answer: Extract<FromDebugPanel, { kind: "debugTarget" }>) => void)[] = [];
  /** The statement whose pixels are shown or being found, on a thread of its own. */
  private shading?: { readonly key: string; readonly thread: Thread };
  private turn = 0;

  constructor(private readonly startThread: StartThread) {}

  /** With nothing, the page has gone. */
  connect(post: ((message: ToDebugPanel) => void) | undefined): void {
    this.post = post;
    this.answer({ kind: "debugTarget" });
    this.show(this.relay, this.frameId);
  }

  /** What the preview shows of this file now. */
  ask(uri: vscode.Uri): Promise<DebugTarget | undefined> {
    return new Promise((resolve) => {
      this.waiting.push((answer) => {
        resolve(answer.uri === uri.toString() ? answer.target : undefined);
      });
      if (this.post) this.post({ kind: "askDebugTarget" });
      else this.answer({ kind: "debugTarget" });
    });
  }

  receive(message: Exclude<FromDebugPanel, { kind: "debug" }>): void {
    if (message.kind === "debugTarget") this.answer(message);
    else if (message.kind === "debugColor")
      this.relay?.ask("compareColor", message.drawn).catch(recordFault);
    else {
      this.isShading = message.isShading;
      this.show(this.relay, this.frameId);
    }
  }

  /** With no frame, the session is not stopped. */
  show(relay: Relay | undefined, frameId: number | undefined): void {
    [this.relay, this.frameId] = [relay, frameId];
    const [{ traced, plan, isOutdated } = {}, { isShading }] = [relay, this];
    if (traced !== this.traced) {
      this.stopShading();
      const { subject, moment, fingerprint } = traced ?? {};
      this.debugging = plan &&
        subject &&
        moment && {
          ...{ subject, moment, fingerprint: fingerprint ?? "", isShading },
          ...{ uri: plan.uri.toString(), serial: ++this.serial },
        };
    }
    this.traced = traced;
    if (isOutdated || !isShading || !this.post) this.stopShading();
    this.tell({ isShading, isOutdated });
    const turn = ++this.turn;
    if (!relay || frameId === undefined || isOutdated || !this.post) return;
    relay.ask("reachQuestion", { frameId }).then(
      (body) => {
        if (turn === this.turn) this.shade((body as { question?: ReachQuestion }).question);
      },
      () => undefined,
    );
  }

  dispose(): void {
    this.stopShading();
  }

  private shade(question: ReachQuestion | undefined): void {
    const key = String(question?.start);
    if (key === this.shading?.key) return;
    this.stopShading();
    const isOwn = question?.file === this.debugging?.uri;
    const place =
      question && (isOwn ? `line ${question.line}` : `${nameOf(question.file)}:${question.line}`);
    this.tell({ place });
    if (!question || !this.isShading) return;
    const thread = this.startThread((message) => {
      if (this.shading?.thread !== thread) return;
      if ("reach" in message) this.tell({ reach: message.reach });
      else if ("error" in message) this.tell({ reach: recordFault(message.error) });
      thread.end();
    });
    this.shading = { key, thread };
    thread.post({ type: "reach", question });
  }

  private stopShading(): void {
    this.shading?.thread.end();
    this.shading = undefined;
    this.debugging &&= { ...this.debugging, reach: undefined };
  }

  private tell(changes: Partial<Debugging>): void {
    this.debugging &&= { ...this.debugging, ...changes };
    this.post?.({ kind: "debugging", debugging: this.debugging });
  }

  private answer(message: Extract<FromDebugPanel, { kind: "debugTarget" }>): void {
    for (const settle of this.waiting.splice(0)) settle(message);
  }
}
