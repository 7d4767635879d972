import type { PrintInfo } from "../prints/print";
import type { Rectangle } from "../scene/scene";
import type { Diagnostic } from "../text/diagnostic";

export interface Exported {
  readonly text: string;
  readonly entry: string;
  readonly prints: readonly ExportedPrint[];
  /** No pixel outside this is changed. Absent in the squeeze encoding. */
  readonly label?: Rectangle;
  /** Lines on how to read the result, which its opening comment has too. */
  readonly notes: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ExportedPrint extends PrintInfo {
  readonly trust: "exact" | "estimated" | "unknown";
}
