import * as vscode from "vscode";
import { type PlannedAssertion, planAssertion } from "../../prints/add-assertion";
import type { ShaderRequest } from "../../shader/prepare";
import { SourceError } from "../../text/diagnostic";
import { Refusal } from "../commands";
import { toRange, toSpan } from "../documents";
import { applyToDocument } from "../prints/apply";
import { linkSelection } from "../prints/linked";

/** Asserts something of the value at the cursor, and selects what is only suggested. */
export async function addAssertion(
  editor: vscode.TextEditor,
  request: ShaderRequest,
): Promise<void> {
  const { document } = editor;
  const edit = plan(editor, request);
  await applyToDocument(document, [edit]);
  if (edit.suggestion) {
    const { start, end } = edit.suggestion;
    const range = toRange(document, { start: edit.start + start, end: edit.start + end });
    editor.selection = new vscode.Selection(range.start, range.end);
  }
}

function plan(
  { document, selection }: vscode.TextEditor,
  request: ShaderRequest,
): PlannedAssertion {
  const span = toSpan(document, selection);
  try {
    return planAssertion(...linkSelection(request, document.getText(), span, "asserted"));
  } catch (error) {
    throw error instanceof SourceError ? new Refusal(error.message) : error;
  }
}
