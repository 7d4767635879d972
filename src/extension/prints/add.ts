import type * as vscode from "vscode";
import type { ShaderRequest } from "../../shader/prepare";
import { SourceError } from "../../text/diagnostic";
import { Refusal } from "../commands";
import { toSpan } from "../documents";
import { applyToDocument } from "./apply";
import { planPrints } from "./plan";

/** Prints the value at each cursor. If one has no value, none is printed. */
export async function addPrints(
  { document, selections }: vscode.TextEditor,
  request: ShaderRequest,
): Promise<void> {
  const spans = selections.map((selection) => toSpan(document, selection));
  try {
    await applyToDocument(document, planPrints(request, document.getText(), spans));
  } catch (error) {
    throw error instanceof SourceError ? new Refusal(error.message) : error;
  }
}
