import type * as vscode from "vscode";
import type { ShaderRequest } from "../../shader/prepare";
import { orRefuse } from "../commands";
import { applyToDocument } from "../document-text";
import { toSpan } from "../documents";
import { planPrints } from "./plan";

/** Prints the value at each cursor. If one has no value, none is printed. */
export async function addPrints(
  { document, selections }: vscode.TextEditor,
  request: ShaderRequest,
): Promise<void> {
  const spans = selections.map((selection) => toSpan(document, selection));
  const edits = orRefuse(() => planPrints(request, document.getText(), spans));
  await applyToDocument(document, edits);
}
