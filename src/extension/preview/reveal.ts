import * as vscode from "vscode";
import type { Place } from "../../protocol/panel";
import { editorsOf } from "../documents";

/** Puts the cursor on a place in the shader, in an editor that does not cover the panel. */
export async function revealPlace(
  document: vscode.TextDocument,
  { through, ...start }: Place & { readonly through?: Place },
  panelColumn: vscode.ViewColumn | undefined,
): Promise<void> {
  const positionOf = ({ line, column }: Place): vscode.Position =>
    document.validatePosition(new vscode.Position(line - 1, column - 1));
  const viewColumn =
    editorsOf(document)[0]?.viewColumn ??
    vscode.window.tabGroups.all.find((group) => group.viewColumn !== panelColumn)?.viewColumn ??
    vscode.ViewColumn.Beside;
  const selection = new vscode.Range(positionOf(start), positionOf(through ?? start));
  const preserveFocus = through !== undefined;
  await vscode.window.showTextDocument(document, { viewColumn, selection, preserveFocus });
}
