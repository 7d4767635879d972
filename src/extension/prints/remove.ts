import * as vscode from "vscode";
import type { Source } from "../../dialects/source";
import { planRemoval, planRemovalAt } from "../../prints/remove";
import type { Edit } from "../../text/edits";
import { withoutIcons } from "../../text/plain";
import { Refusal, requireShaderEditor } from "../commands";
import { applyToDocument, sourceOf } from "../document-text";
import { fileName, toSpan } from "../documents";

/** Removes the print at each cursor. Where there is none, it asks which one is meant. */
export async function removePrint(): Promise<void> {
  const { document, selections } = requireShaderEditor();
  const source = requirePrints(document);
  const edits = selections.flatMap((cursor) => planRemovalAt(source, toSpan(document, cursor)));
  if (edits.length > 0) return applyToDocument(document, withoutOverlaps(edits));

  const { version } = document;
  const line = await pickLine(source);
  if (line === undefined) return;
  if (document.version !== version) throw new Refusal("The file has changed. Choose again.");
  await applyToDocument(document, planRemoval(source, line));
}

export function removeAllPrints(document: vscode.TextDocument): Promise<void> {
  return applyToDocument(document, planRemoval(requirePrints(document)));
}

export function hasPrints({ annotations }: Source): boolean {
  return annotations.some(({ kind }) => kind === "print");
}

function requirePrints(document: vscode.TextDocument): Source {
  const source = sourceOf(document);
  if (!hasPrints(source)) throw new Refusal(`${fileName(document.uri)} has no debug prints.`);
  return source;
}

/** Cursors in one comment give edits that overlap, which VS Code rejects. The widest is kept. */
function withoutOverlaps(edits: readonly Edit[]): Edit[] {
  const kept: Edit[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (edit.start >= (kept.at(-1)?.end ?? 0)) kept.push(edit);
  }
  return kept;
}

async function pickLine({ annotations, lines, text }: Source): Promise<number | undefined> {
  const items = annotations
    .filter(({ kind }) => kind === "print")
    .map(({ span }) => {
      const line = lines.lineAt(span.start);
      const label = withoutIcons(text.slice(span.start, span.end));
      return { line, label, description: `line ${line}` };
    });
  const placeHolder = "The cursor's line has no print. Choose the one to remove.";
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.line;
}
