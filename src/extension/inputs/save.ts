import type * as vscode from "vscode";
import { countSettings } from "../../protocol/panel-inputs";
import { messageOf } from "../../text/diagnostic";
import { Refusal } from "../commands";
import { applyToDocument } from "../document-text";
import { fileName } from "../documents";
import type { Shaders } from "../preview/conversation";
import { type SavePlan, planSave } from "./save-plan";

/** Moves what the Inputs panel has set into the file, as `@set` lines. */
export async function saveInputs(
  document: vscode.TextDocument,
  { analyses, views }: Shaders,
): Promise<void> {
  const analysis = analyses.of(document);
  const { request, shader, isWaiting } = analysis;
  if (!shader || isWaiting) {
    throw new Refusal(`Inputs can be saved once ${fileName(document.uri)} can be previewed.`);
  }
  let plan: SavePlan;
  try {
    plan = planSave(request, { ...analysis, shader }, views.get(document.uri));
  } catch (error) {
    throw error instanceof RangeError ? new Refusal(messageOf(error)) : error;
  }
  if (countSettings(plan.changes) === 0) {
    throw new Refusal("The Inputs panel has set nothing that this shader takes.");
  }
  await applyToDocument(document, plan.edits);
  views.revise(document.uri, plan.changes);
}
