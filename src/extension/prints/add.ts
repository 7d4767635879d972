import type * as vscode from "vscode";
import { SourceError } from "../../text/diagnostic";
import { Refusal, requireShaderEditor } from "../commands";
import { toSpan } from "../documents";
import { applyToDocument } from "./apply";
import { planPrints } from "./plan";

/** Prints the value at each cursor, and gives the document. If one has no value, none is printed. */
export async function addPrints(): Promise<vscode.TextDocument> {
  const { document, selections } = requireShaderEditor();
  const spans = selections.map((selection) => toSpan(document, selection));
  try {
    await applyToDocument(document, planPrints(document.getText(), spans));
  } catch (error) {
    throw error instanceof SourceError ? new Refusal(error.message) : error;
  }
  return document;
}
