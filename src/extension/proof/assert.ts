import * as vscode from "vscode";
import { analyze } from "../../language/analyze";
import { type PlannedAssertion, planAssertion } from "../../prints/add-assertion";
import { SourceError } from "../../text/diagnostic";
import { Refusal, requireShaderEditor } from "../commands";
import { toRange, toSpan } from "../documents";
import { applyToDocument } from "../prints/apply";
import { sourceOf } from "../prints/remove";

/** Asserts something of the value at the cursor, selects what is only suggested, and gives the document. */
export async function addAssertion(): Promise<vscode.TextDocument> {
  const editor = requireShaderEditor();
  const { document } = editor;
  const edit = plan(document, editor.selection);
  await applyToDocument(document, [edit]);
  if (edit.suggestion) {
    const { start, end } = edit.suggestion;
    const range = toRange(document, { start: edit.start + start, end: edit.start + end });
    editor.selection = new vscode.Selection(range.start, range.end);
  }
  return document;
}

function plan(document: vscode.TextDocument, selection: vscode.Selection): PlannedAssertion {
  const source = sourceOf(document);
  const { program } = analyze(source.file, source.text);
  if (!program) throw new Refusal("Nothing can be asserted while the file has an error.");
  try {
    return planAssertion(program, source, toSpan(document, selection));
  } catch (error) {
    throw error instanceof SourceError ? new Refusal(error.message) : error;
  }
}
