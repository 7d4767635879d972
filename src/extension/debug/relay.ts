import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { asAssignment } from "../../debugger/inputs";
import { type Events, type Requests, debugText } from "../../debugger/messages";
import { UsageError } from "../../headless/errors";
import type { DebugTarget, Launch } from "../../protocol/debug";
import { messageOf } from "../../text/diagnostic";
import { Refusal } from "../commands";
import { recordFault } from "../faults";
import { type Launches, type Plan, readFilesOf, uriOf } from "./launches";
import type { FromThread, StartThread, Thread } from "./thread";
import { watchTraced } from "./traced-texts";

export interface RelayListener {
  /** It has traced, been outdated, stopped or ended. */
  changed(relay: Relay): void;
  assigned(uri: vscode.Uri, changes: Events["assigned"]["changes"]): void;
}

/**
 * The inline adapter. It passes the protocol to and from a thread, and adds what takes an editor:
 * a shader's text, and news of edits to it.
 */
export class Relay extends vscode.Disposable implements vscode.DebugAdapter {
  private readonly sent = new vscode.EventEmitter<vscode.DebugProtocolMessage>();
  readonly onDidSendMessage = this.sent.event;
  plan?: Plan;
  traced?: Events["traced"];
  isOutdated = false;
  isOver = false;
  private readonly thread: Thread;
  /** Our own requests count down, so that none has the number of one of VS Code's. */
  private readonly asked = new Map<number, (response: DebugProtocol.Response) => void>();
  private lastAsked = 0;
  /** Requests go on in order, though some must first wait for files. */
  private turn: Promise<unknown> = Promise.resolve();
  private configuration = "";
  private retargets = 0;
  private watching?: vscode.Disposable;

  constructor(
    readonly session: vscode.DebugSession,
    startThread: StartThread,
    private readonly launches: Launches,
    private readonly listener: RelayListener,
  ) {
    super(() => {
      this.end();
      this.sent.dispose();
    });
    this.thread = startThread((message) => {
      this.hear(message);
    });
  }

  handleMessage(message: vscode.DebugProtocolMessage): void {
    const request = message as DebugProtocol.Request;
    if (request.command === "disconnect") {
      // The thread may be in the midst of a long recording.
      this.end();
      this.respond(request);
    } else {
      this.inTurn(() => this.forward(request)).catch((error: unknown) => {
        const isRefusal = error instanceof Refusal || error instanceof UsageError;
        this.respond(request, isRefusal ? error.message : recordFault(error));
      });
    }
  }

  /** Gives the body of the response. It rejects with a Refusal. */
  ask<Command extends keyof Requests>(command: Command, args: Requests[Command]): Promise<unknown> {
    const seq = --this.lastAsked;
    return new Promise((resolve, reject) => {
      this.asked.set(seq, ({ success, body, message }) => {
        if (success) resolve(body);
        else reject(new Refusal(message));
      });
      if (this.isOver) this.dropAsked();
      else this.thread.post({ type: "request", seq, command, arguments: args });
    });
  }

  /** Traces something else in the same shader, with the same breakpoints. Of several, the last wins. */
  retarget(target: DebugTarget): Promise<void> {
    const own = ++this.retargets;
    return this.inTurn(async () => {
      if (!this.plan || own !== this.retargets) return;
      // The preview has every input but those that a configuration fixes.
      const isFixed = "inputs" in this.session.configuration;
      const inputs = isFixed ? this.plan.target.inputs : undefined;
      const plan = { uri: this.plan.uri, target: { ...target, inputs } };
      await this.ask("restart", { arguments: await this.launches.launch(plan) });
      this.plan = plan;
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => undefined);
    return done;
  }

  private async forward(request: DebugProtocol.Request): Promise<void> {
    const given = request.arguments as
      { source?: DebugProtocol.Source; arguments?: vscode.DebugConfiguration } | undefined;
    if (request.command === "launch") {
      this.launch(request, await this.launchOf(this.session.configuration));
      return;
    }
    let args: unknown = given;
    if (request.command === "restart")
      args = { arguments: await this.launchOf(given?.arguments ?? this.session.configuration) };
    else if (request.command === "evaluate")
      args = await this.withFiles(request.arguments as DebugProtocol.EvaluateArguments);
    else if (given?.source?.path !== undefined)
      args = { ...given, source: { path: uriOf(given.source.path).toString() } };
    this.thread.post({ ...request, arguments: args });
  }

  /** It is answered at once, since VS Code has no session to show or to stop until then. */
  private launch(request: DebugProtocol.Request, launch: Launch): void {
    const progressId = "recording";
    this.respond(request);
    this.emit("progressStart", { progressId, title: "Recording the trace" });
    this.ask("launch", launch).then(
      () => {
        this.emit("progressEnd", { progressId });
      },
      (error: unknown) => {
        this.emit("progressEnd", { progressId });
        this.giveUp(messageOf(error));
      },
    );
  }

  private giveUp(reason: string): void {
    this.emit("output", { category: "important", output: `${debugText(reason)}\n` });
    this.emit("terminated");
  }

  private emit(event: string, body?: unknown): void {
    this.sent.fire({ type: "event", seq: 0, event, body });
  }

  /** A restart stays with the present pixel and inputs, unless the configuration has been changed. */
  private async launchOf(configuration: vscode.DebugConfiguration): Promise<Launch> {
    const own = Object.entries(configuration).filter(([name]) => !name.startsWith("__"));
    const text = JSON.stringify(own.filter(([name]) => name !== "noDebug").sort());
    if (!this.plan || text !== this.configuration)
      this.plan = this.launches.plan(configuration, this.session.workspaceFolder?.uri);
    this.configuration = text;
    return this.launches.launch(this.plan);
  }

  private hear(message: FromThread): void {
    if (this.isOver || "reach" in message) return;
    if ("error" in message) {
      const reason = recordFault(message.error);
      if (message.isFatal) this.giveUp(`The debugger has stopped. ${reason}`);
    } else if ("request_seq" in message && message.request_seq < 0) {
      this.asked.get(message.request_seq)?.(message);
      this.asked.delete(message.request_seq);
    } else if ("event" in message && message.event === "traced") {
      [this.traced, this.isOutdated] = [message.body as Events["traced"], false];
      this.listener.changed(this);
      this.watching?.dispose();
      this.watching = watchTraced(this.traced.files, () => {
        this.outdate();
      });
    } else if ("event" in message && message.event === "assigned") {
      this.keepAssignment(message.body as Events["assigned"]);
    } else this.sent.fire(message);
  }

  private keepAssignment({ assignment, changes }: Events["assigned"]): void {
    if (!this.plan) return;
    const { uri, target } = this.plan;
    this.plan = {
      ...this.plan,
      target: { ...target, inputs: [...(target.inputs ?? []), assignment] },
    };
    this.listener.assigned(uri, changes);
  }

  /** An assignment in the console may name a file. */
  private async withFiles(args: DebugProtocol.EvaluateArguments): Promise<Requests["evaluate"]> {
    const assignment = args.context === "repl" ? asAssignment(args.expression) : undefined;
    if (!assignment || !this.plan) return args;
    return { ...args, files: await readFilesOf(this.plan.uri, [assignment]) };
  }

  private outdate(): void {
    if (this.isOutdated || this.isOver) return;
    this.isOutdated = true;
    this.ask("outdate", {}).catch(() => undefined);
    this.listener.changed(this);
  }

  private respond({ seq, command }: DebugProtocol.Request, refusal?: string): void {
    const outcome = { success: refusal === undefined, message: refusal && debugText(refusal) };
    this.sent.fire({ type: "response", seq: 0, request_seq: seq, command, ...outcome });
  }

  private end(): void {
    if (this.isOver) return;
    this.isOver = true;
    this.watching?.dispose();
    this.thread.end();
    this.dropAsked();
    this.listener.changed(this);
  }

  private dropAsked(): void {
    const gone = { type: "response", seq: 0, request_seq: 0, command: "", success: true, body: {} };
    for (const settle of this.asked.values()) settle(gone);
    this.asked.clear();
  }
}
