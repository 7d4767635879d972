import * as vscode from "vscode";
import { editorsOf } from "../documents";

/** Puts the cursor on a place in the shader, in an editor that does not cover the panel. */
export async function revealPlace(
  document: vscode.TextDocument,
  { line, column }: { readonly line: number; readonly column: number },
  panelColumn: vscode.ViewColumn | undefined,
): Promise<void> {
  const place = document.validatePosition(new vscode.Position(line - 1, column - 1));
  const viewColumn =
    editorsOf(document)[0]?.viewColumn ??
    vscode.window.tabGroups.all.find((group) => group.viewColumn !== panelColumn)?.viewColumn ??
    vscode.ViewColumn.Beside;
  const selection = new vscode.Range(place, place);
  await vscode.window.showTextDocument(document, { viewColumn, selection });
}
