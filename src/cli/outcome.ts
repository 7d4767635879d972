import { problemText } from "../headless/shader-file";
import type { Json } from "../scene/json";
import type { Problem } from "../text/diagnostic";

/** What a command has to say, both for programs and for people. */
export interface Outcome {
  readonly json: Readonly<Record<string, Json | undefined>>;
  readonly lines: readonly string[];
  /** Set if no input's value went into it, so that guesses are not worth a mention. */
  readonly restsOnNoInput?: boolean;
  /** The inputs that were taken over a range, so that no guess at them counts. */
  readonly ranged?: readonly string[];
}

export interface Result extends Outcome {
  readonly problems: readonly Problem[];
  readonly status: number;
}

/** Results go to standard output. For people, diagnostics go to standard error. */
export function finish({ json, lines, problems, status }: Result, asJson: boolean): void {
  process.exitCode = status;
  if (asJson) {
    console.log(JSON.stringify({ ...json, diagnostics: problems }));
    return;
  }
  for (const problem of problems) console.error(problemText(problem));
  if (lines.length > 0) console.log(lines.join("\n"));
}

/** A result that is only an error, with no place in the file. */
export function failure(file: string, message: string, status: number): Result {
  const place = { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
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
