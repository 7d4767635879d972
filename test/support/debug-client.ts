import type { DebugProtocol } from "@vscode/debugprotocol";
import type { TraceLimits } from "../../src/cpu/trace/tracer";
import { DebugAdapter, type Outgoing } from "../../src/debugger/adapter";
import { nameOf } from "../../src/dialects/paths";
import type { DebugTarget, Launch } from "../../src/protocol/debug";
import type { ShaderRequest } from "../../src/shader/prepare";

export const FILE = "main.wgsl";
export const MOMENT = { width: 64, height: 64, time: 0 };

export function launchOf(
  shader: string | ShaderRequest,
  target: Partial<DebugTarget> = { subject: { pixel: [4, 6] } },
): Launch {
  const request = typeof shader === "string" ? { file: FILE, text: shader } : shader;
  return { request, moment: MOMENT, ...target };
}

type Breakpoint = number | DebugProtocol.SourceBreakpoint;

/** Talks to an adapter as an editor would, and keeps a transcript. */
export class DebugClient {
  readonly transcript: string[] = [];
  readonly events: DebugProtocol.Event[] = [];
  private readonly responses = new Map<number, DebugProtocol.Response>();
  private readonly adapter: DebugAdapter;
  private seq = 0;

  constructor(limits?: TraceLimits) {
    const send = (message: Outgoing): void => {
      if ("event" in message) this.events.push(message);
      else this.responses.set(message.request_seq, message);
      this.transcript.push(...linesOf(message));
    };
    const fault = (error: unknown): never => {
      throw error;
    };
    this.adapter = new DebugAdapter({ send, fault, breathe: () => Promise.resolve() }, limits);
  }

  async send(command: string, args?: object): Promise<DebugProtocol.Response> {
    const seq = ++this.seq;
    this.transcript.push(`> ${command} ${args ? brief(args) : ""}`.trim());
    await this.adapter.receive({ type: "request", seq, command, arguments: args });
    return this.responses.get(seq)!;
  }

  /** The body of the response, which must be a success. */
  async ask(command: string, args?: object): Promise<DebugProtocol.Response["body"]> {
    const { success, message, body } = await this.send(command, args);
    if (!success) throw new Error(message);
    return body;
  }

  async start(
    launch: Launch,
    breakpoints: Breakpoint[] = [],
    filters: string[] = [],
  ): Promise<void> {
    this.list(launch.request.text, nameOf(launch.request.file));
    await this.ask("launch", launch);
    if (breakpoints.length > 0) await this.setBreakpoints(breakpoints, launch.request.file);
    if (filters.length > 0) await this.ask("setExceptionBreakpoints", { filters });
    await this.ask("configurationDone");
    await this.stack();
  }

  list(text: string, name: string): void {
    const numbered = text
      .split("\n")
      .map((line, index) => `${String(index + 1).padStart(3)} | ${line}`.trimEnd());
    this.transcript.push(`# ${name}`, ...numbered);
  }

  setBreakpoints(breakpoints: Breakpoint[], path = FILE): Promise<unknown> {
    const all = breakpoints.map((own) => (typeof own === "number" ? { line: own } : own));
    return this.ask("setBreakpoints", { source: { path }, breakpoints: all });
  }

  /** Makes each move, and asks where it led. */
  async move(...commands: string[]): Promise<void> {
    for (const command of commands) {
      await this.ask(command);
      await this.stack();
    }
  }

  async stack(): Promise<DebugProtocol.StackFrame[]> {
    return (await this.ask("stackTrace")).stackFrames;
  }

  async variables(variablesReference: number, more = {}): Promise<DebugProtocol.Variable[]> {
    return (await this.ask("variables", { variablesReference, ...more })).variables;
  }

  /** The rows of each scope of a frame, or of those that are named. */
  async look(frameId = 1, ...names: string[]): Promise<Record<string, DebugProtocol.Variable[]>> {
    const seen: Record<string, DebugProtocol.Variable[]> = {};
    for (const { name, variablesReference } of (await this.ask("scopes", { frameId })).scopes)
      if (names.length === 0 || names.includes(name))
        seen[name] = await this.variables(variablesReference);
    return seen;
  }

  async evaluate(expression: string, more = {}): Promise<string> {
    const { body, message } = await this.send("evaluate", { expression, ...more });
    return body?.result ?? message;
  }

  get stop(): DebugProtocol.StoppedEvent["body"] {
    return this.events.findLast(({ event }) => event === "stopped")!.body;
  }
}

/** JSON without its quotes on names, and without the shader's text, which is listed above. */
function brief(value: unknown): string {
  const dropped = [
    "request",
    "files",
    "fingerprint",
    "threadId",
    "allThreadsStopped",
    "allThreadsContinued",
  ];
  const json = JSON.stringify(value, (key, own) => (dropped.includes(key) ? undefined : own), 1);
  return json
    .replace(/^(\s*)"(\w+)":/gm, "$1$2:")
    .replace(/([[{])\n\s*|\n\s*([\]}])/g, "$1$2")
    .replace(/\n\s*/g, " ");
}

function linesOf(message: Outgoing): string[] {
  if ("event" in message) {
    const { event, body } = message;
    if (event === "output") return [`    ! output (${body.category}) ${body.output.trimEnd()}`];
    return [`    ! ${event} ${body ? brief(body) : ""}`.trimEnd()];
  }
  const { success, body = {}, command } = message;
  if (!success) return [`    refused: ${message.message}`];
  return (RENDERERS[command]?.(body) ?? (brief(body) === "{}" ? [] : [brief(body)])).map(
    (line) => `    ${line}`,
  );
}

const reference = (own: { variablesReference: number; indexedVariables?: number }): string =>
  (own.variablesReference ? `  #${own.variablesReference}` : "") +
  (own.indexedVariables ? ` of ${own.indexedVariables}` : "");

const RENDERERS: Record<string, (body: DebugProtocol.Response["body"]) => string[]> = {
  stackTrace: ({ stackFrames }: DebugProtocol.StackTraceResponse["body"]) =>
    stackFrames.map(
      ({ name, source, line, column }) => `${name} at ${source?.name}:${line}:${column}`,
    ),
  scopes: ({ scopes }: DebugProtocol.ScopesResponse["body"]) => [
    scopes.map((scope) => `${scope.name} #${scope.variablesReference}`).join(", "),
  ],
  variables: ({ variables }: DebugProtocol.VariablesResponse["body"]) =>
    variables.map(
      (own) => `${own.name}${own.type ? `: ${own.type}` : ""} = ${own.value}${reference(own)}`,
    ),
  evaluate: (body) => [`${body.type ? `${body.type} ` : ""}${body.result}${reference(body)}`],
  setBreakpoints: ({ breakpoints }) => breakpoints.map(brief),
  inlineValues: ({ values }) =>
    values.map(({ line, text }: Record<string, string>) => `line ${line}: ${text}`),
};
