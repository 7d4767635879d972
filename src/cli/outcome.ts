import type { Json } from "../scene/json";
import type { Problem } from "../text/diagnostic";

/** What a command has to say, both for programs and for people. */
export interface Outcome {
  readonly json: Readonly<Record<string, Json | undefined>>;
  readonly lines: readonly string[];
}

/** The call is at fault, and not the shader. It ends in status 2. */
export class UsageError extends Error {}

/** The shader cannot be run, and its diagnostics already say why. It ends in status 1. */
export class ShaderError extends Error {}

/** Results go to standard output. For people, diagnostics go to standard error. */
export function writeOutcome(
  outcome: Outcome,
  problems: readonly Problem[],
  asJson: boolean,
): void {
  if (asJson) {
    console.log(JSON.stringify({ ...outcome.json, diagnostics: problems }));
    return;
  }
  for (const { file, line, column, severity, message } of problems) {
    console.error(`${file}:${line}:${column}: ${severity}: ${message}`);
  }
  for (const line of outcome.lines) console.log(line);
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
