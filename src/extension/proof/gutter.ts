import * as vscode from "vscode";
import type { VerdictRemark } from "../../protocol/proofs";
import type { Location } from "../../text/lines";
import { rangeAt } from "../documents";

/** The first that a line has is shown. `safe` is a hazard that is proved absent. */
const ICONS = ["refuted", "unknown", "proved", "safe"] as const;
type Icon = (typeof ICONS)[number];

/** One icon for each line with a verdict. */
export class Gutter implements vscode.Disposable {
  private readonly types: ReadonlyMap<Icon, vscode.TextEditorDecorationType>;

  constructor(extensionUri: vscode.Uri) {
    const typeOf = (icon: Icon): vscode.TextEditorDecorationType =>
      vscode.window.createTextEditorDecorationType({
        gutterIconPath: vscode.Uri.joinPath(extensionUri, `media/gutter/${icon}.svg`),
      });
    this.types = new Map(ICONS.map((icon) => [icon, typeOf(icon)]));
  }

  decorate(editor: vscode.TextEditor, verdicts: readonly (VerdictRemark & Location)[]): void {
    const taken = new Set<number>();
    for (const [icon, type] of this.types) {
      const ranges = verdicts.flatMap((own) => {
        const { start } = rangeAt(own);
        if (iconOf(own) !== icon || taken.has(start.line)) return [];
        taken.add(start.line);
        return new vscode.Range(start, start);
      });
      editor.setDecorations(type, ranges);
    }
  }

  dispose(): void {
    for (const type of this.types.values()) type.dispose();
  }
}

/** Nearly every line could overflow, so being proved not to earns no mark. */
export function iconOf({ kind, verdict }: VerdictRemark): Icon | undefined {
  if (verdict !== "proved" || kind === "assert") return verdict;
  return kind === "overflow" ? undefined : "safe";
}
