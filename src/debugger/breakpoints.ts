import type { DebugProtocol } from "@vscode/debugprotocol";
import { nameOf } from "../dialects/paths";
import { writtenFiles } from "../dialects/places";
import { UsageError } from "../headless/errors";
import { SourceError } from "../text/diagnostic";
import { pointAt } from "./break-sites";
import { Breakpoint } from "./breakpoint";
import type { Debuggee } from "./debuggee";
import type { Expressions } from "./expressions";
import { type Origin, clientRange } from "./sources";

interface Wanted {
  readonly id: number;
  readonly asked: DebugProtocol.SourceBreakpoint;
  placed?: Breakpoint;
}

/** What breakpoints are placed in. */
export interface Ground {
  readonly debuggee: Debuggee;
  readonly expressions: Expressions;
  readonly origin: Origin;
}

/** The client's breakpoints, which outlive any one trace. */
export class Breakpoints {
  /** The ids of the exception filters that are on. */
  filters: readonly string[] = [];
  private readonly byFile = new Map<string, readonly Wanted[]>();
  private lastId = 0;

  get placed(): Breakpoint[] {
    return [...this.byFile.values()].flat().flatMap(({ placed }) => placed ?? []);
  }

  set(
    file: string,
    asked: readonly DebugProtocol.SourceBreakpoint[],
    ground: Ground | undefined,
  ): DebugProtocol.Breakpoint[] {
    const wanted = asked.map((own) => ({ id: ++this.lastId, asked: own }));
    this.byFile.set(file, wanted);
    return wanted.map((own) => place(file, own, ground));
  }

  /** Places them all in a new trace, and gives what has become of each. */
  moveTo(ground: Ground): DebugProtocol.Breakpoint[] {
    return [...this.byFile].flatMap(([file, all]) => all.map((own) => place(file, own, ground)));
  }

  /** After an edit their lines mean nothing, so the client must send them again. */
  clear(): void {
    this.byFile.clear();
  }
}

function place(file: string, wanted: Wanted, ground: Ground | undefined): DebugProtocol.Breakpoint {
  const { id, asked } = wanted;
  const refused = (message: string): DebugProtocol.Breakpoint => ({ id, verified: false, message });
  wanted.placed = undefined;
  if (!ground) return refused("Restart to trace the edited text.");
  const { debuggee, expressions, origin } = ground;
  const { source } = debuggee.shader;
  if (!writtenFiles(source).some((own) => own.file === file))
    return refused(`This file is not part of ${nameOf(source.file)}.`);
  const column = asked.column === undefined ? undefined : asked.column + 1 - origin.column;
  const point = pointAt(debuggee, file, asked.line + 1 - origin.line, column);
  if (typeof point === "string") return refused(point);
  try {
    wanted.placed = new Breakpoint(id, point, asked, debuggee.trace, expressions);
  } catch (error) {
    if (error instanceof SourceError || error instanceof UsageError) return refused(error.message);
    throw error;
  }
  const range = clientRange(point.place, origin);
  return { id, verified: true, line: range.line, ...(column && { column: range.column }) };
}
