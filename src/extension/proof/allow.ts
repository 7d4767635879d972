import * as vscode from "vscode";
import { atLineEnd } from "../../prints/write";
import { sourceOf } from "../document-text";
import { SHADERS, toRange } from "../documents";
import type { ProofMarks } from "./marks";

/** Offers `@allow` for each hazard of the line that is not proved absent. */
export function registerAllowFixes(marks: ProofMarks): vscode.Disposable {
  const { QuickFix } = vscode.CodeActionKind;
  const provider: vscode.CodeActionProvider = {
    provideCodeActions: (document, { start: { line } }, { diagnostics }) =>
      marks
        .verdictsOn(document, line)
        .filter(({ kind, verdict }) => kind !== "assert" && verdict !== "proved")
        .map(({ kind }) => {
          const edit = atLineEnd(sourceOf(document), line + 1, kind, "allow");
          const fix = new vscode.CodeAction(`Add @allow ${kind} to this line`, QuickFix);
          fix.diagnostics = diagnostics.filter(({ code }) => code === kind);
          fix.edit = new vscode.WorkspaceEdit();
          fix.edit.replace(document.uri, toRange(document, edit), edit.text);
          return fix;
        }),
  };
  return vscode.languages.registerCodeActionsProvider(SHADERS, provider, {
    providedCodeActionKinds: [QuickFix],
  });
}
