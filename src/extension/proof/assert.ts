import * as vscode from "vscode";
import { planAssertion } from "../../prints/add-assertion";
import type { ShaderRequest } from "../../shader/prepare";
import { orRefuse } from "../commands";
import { applyToDocument } from "../document-text";
import { toRange, toSpan } from "../documents";
import { linkSelection } from "../prints/linked";

/** Asserts something of the value at the cursor, and selects what is only suggested. */
export async function addAssertion(
  editor: vscode.TextEditor,
  request: ShaderRequest,
): Promise<void> {
  const { document } = editor;
  const span = toSpan(document, editor.selection);
  const edit = orRefuse(() =>
    planAssertion(...linkSelection(request, document.getText(), span, "asserted")),
  );
  await applyToDocument(document, [edit]);
  if (edit.suggestion) {
    const { start, end } = edit.suggestion;
    const range = toRange(document, { start: edit.start + start, end: edit.start + end });
    editor.selection = new vscode.Selection(range.start, range.end);
  }
}
