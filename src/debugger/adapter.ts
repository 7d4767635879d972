import type { DebugProtocol } from "@vscode/debugprotocol";
import type { TraceLimits } from "../cpu/trace/tracer";
import { UsageError } from "../headless/errors";
import { SourceError, messageOf } from "../text/diagnostic";
import { type Answer, HANDLERS } from "./handlers";
import { type Requests, debugText } from "./messages";
import { Session } from "./session";

/** These do not wait for a long run to end by itself. */
const INTERRUPTING: readonly string[] = ["pause", "restart", "outdate", "disconnect"];

export type Outgoing = DebugProtocol.Response | DebugProtocol.Event;

/** All that the adapter needs of the thread that it runs on. */
export interface Port {
  send(message: Outgoing): void;
  /** Lets requests that are waiting come in. */
  breathe(): Promise<void>;
  /** Told of an exception that is our fault and not the shader's. */
  fault(error: unknown): void;
}

/** The Debug Adapter Protocol over a trace. Requests are answered in turn, and a run can be paused. */
export class DebugAdapter {
  private readonly session: Session;
  private turn = Promise.resolve();
  private seq = 0;

  constructor(
    private readonly port: Port,
    limits?: TraceLimits,
  ) {
    this.session = new Session((event, body) => {
      port.send({ type: "event", seq: ++this.seq, event, body });
    }, limits);
  }

  /** Settles once the request, and any run that it started, is over. */
  receive(request: DebugProtocol.Request): Promise<void> {
    if (INTERRUPTING.includes(request.command)) this.session.isPauseWanted = true;
    return (this.turn = this.turn.then(() => this.serve(request)));
  }

  private async serve({ seq, command, arguments: args }: DebugProtocol.Request): Promise<void> {
    const { port, session } = this;
    const respond = (
      outcome: Pick<DebugProtocol.Response, "success" | "body" | "message">,
    ): void => {
      port.send({ type: "response", seq: ++this.seq, request_seq: seq, command, ...outcome });
    };
    if (INTERRUPTING.includes(command)) session.isPauseWanted = false;
    let answer: Answer;
    try {
      if (!isKnown(command)) throw new UsageError(`\`${command}\` is not supported.`);
      answer = answerTo(command, session, (args ?? {}) as never);
    } catch (error) {
      respond({ success: false, message: debugText(this.explain(error)) });
      return;
    }
    respond({ success: true, body: answer.body });
    try {
      while (answer.work?.next().done === false) await port.breathe();
    } catch (error) {
      session.say(this.explain(error), "important");
      session.emit("terminated");
    }
  }

  private explain(error: unknown): string {
    if (error instanceof UsageError || error instanceof SourceError) return error.message;
    this.port.fault(error);
    return `WGSL Lens hit a bug of its own: ${messageOf(error)}`;
  }
}

function isKnown(command: string): command is keyof Requests {
  return Object.hasOwn(HANDLERS, command);
}

function answerTo<Command extends keyof Requests>(
  command: Command,
  session: Session,
  args: Requests[Command],
): Answer {
  return HANDLERS[command](session, args);
}
