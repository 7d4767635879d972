import * as vscode from "vscode";
import { type Source, readSource } from "../dialects/source";
import type { Edit } from "../text/edits";
import { Refusal } from "./commands";
import { fileName, toRange } from "./documents";

/** The document alone, with nothing that it brings in. */
export function sourceOf(document: vscode.TextDocument): Source {
  return readSource(document.uri.toString(), document.getText());
}

/** One step on the undo stack. VS Code gives inserted lines the document's own line endings. */
export async function applyToDocument(
  document: vscode.TextDocument,
  edits: readonly Edit[],
): Promise<void> {
  if (edits.length === 0) return;
  const change = new vscode.WorkspaceEdit();
  for (const edit of edits) change.replace(document.uri, toRange(document, edit), edit.text);
  if (!(await vscode.workspace.applyEdit(change))) {
    throw new Refusal(`${fileName(document.uri)} could not be edited. It may be read-only.`);
  }
}
