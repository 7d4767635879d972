import { problemText } from "../headless/shader-file";
import type { Json } from "../scene/json";
import type { Problem } from "../text/diagnostic";
import { withoutControls } from "../text/plain";

/** What a command has to say, both for programs and for people. */
export interface Outcome {
  readonly json: Readonly<Record<string, Json | undefined>>;
  readonly lines: readonly string[];
  /** A shader that is the result. It is written as it is, and is `wgsl` in JSON. */
  readonly wgsl?: string;
  /** Set if no input's value went into it, so that guesses are not worth a mention. */
  readonly restsOnNoInput?: boolean;
  /** The inputs that were taken over a range, so that no guess at them counts. */
  readonly ranged?: readonly string[];
}

/** JSON gives every problem a place, so one with none is at its file's start. Text leaves that out. */
type Complaint = Problem & { readonly isUnplaced?: true };

export interface Result extends Outcome {
  readonly problems: readonly Complaint[];
  readonly status: number;
}

/** Results go to standard output. For people, diagnostics go to standard error. */
export function finish(result: Result, asJson: boolean): void {
  const { json, lines, wgsl, problems, status } = result;
  process.exitCode = status;
  if (asJson) {
    const diagnostics = problems.map((problem) => ({ ...problem, isUnplaced: undefined }));
    console.log(withoutControls(JSON.stringify({ ...json, wgsl, diagnostics })));
    return;
  }
  for (const problem of problems) console.error(withoutControls(complaintText(problem)));
  if (lines.length > 0) console.log(withoutControls(lines.join("\n")));
  if (wgsl) process.stdout.write(process.stdout.isTTY ? withoutControls(wgsl) : wgsl);
}

function complaintText(problem: Complaint): string {
  const { file, severity, message, isUnplaced } = problem;
  return isUnplaced ? `${file}: ${severity}: ${message}` : problemText(problem);
}

/** A result that is only an error, with no place in the file. */
export function failure(file: string, message: string, status: number): Result {
  const place = { file, line: 1, column: 1, endLine: 1, endColumn: 1, isUnplaced: true } as const;
  return { json: {}, lines: [], problems: [{ severity: "error", ...place, message }], status };
}

/** Pads each column but the last to its widest cell. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  return rows.map((row) =>
    row
      .map((cell, column) => (column < row.length - 1 ? cell.padEnd(widths[column] ?? 0) : cell))
      .join("  "),
  );
}
