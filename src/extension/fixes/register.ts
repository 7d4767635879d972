import * as vscode from "vscode";
import type { Analyses } from "../analyses";
import { SHADERS, fileName } from "../documents";
import { MARKER_SOURCE } from "../markers";
import { includeLine, planIncludes } from "./includes";
import { nearbyShaders } from "./nearby";
import { planSupply } from "./supply";
import { undeclaredName } from "./undeclared";

const { QuickFix } = vscode.CodeActionKind;

/** Offers ways to declare a name that the shader's host program would have declared. */
export function registerUndeclaredFixes(analyses: Analyses): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, _, { diagnostics }) {
      const marker = diagnostics.find((own) => own.source === MARKER_SOURCE && undeclaredName(own));
      const name = marker && undeclaredName(marker);
      if (!name) return [];
      const { text } = analyses.of(document).source;
      const paths = planIncludes(text, name, await nearbyShaders(document.uri));
      const fixes = [
        ...paths.flatMap((path) => {
          const edit = including(document, path);
          return edit ? fix(`Add @include "${path}", which declares ${name}`, edit) : [];
        }),
        ...(await supplyFixes(document, text, name)),
      ];
      for (const action of fixes) action.diagnostics = [marker];
      return fixes;
    },
  };
  return vscode.languages.registerCodeActionsProvider(SHADERS, provider, {
    providedCodeActionKinds: [QuickFix],
  });
}

async function supplyFixes(
  document: vscode.TextDocument,
  text: string,
  name: string,
): Promise<vscode.CodeAction[]> {
  const supply = planSupply(text, name);
  if (!supply) return [];
  const { uri } = document;
  const names = supply.names.join(", ");
  const last = document.lineAt(document.lineCount - 1);
  const here = new vscode.WorkspaceEdit();
  here.insert(uri, last.range.end, `${last.text ? "\n" : ""}\n${supply.declarations}`);
  const declaring = fix(`Declare ${names} in this file`, here);

  // A host that declares these itself would reject the file if it did too.
  const path = `${fileName(uri).replace(/\.\w+$/, "")}.inputs.wgsl`;
  const beside = vscode.Uri.joinPath(uri, "..", path);
  const apart = including(document, path);
  if (!apart || uri.scheme === "untitled" || (await exists(beside))) return [declaring];
  apart.createFile(beside);
  apart.insert(beside, new vscode.Position(0, 0), supply.declarations);
  return [fix(`Supply ${names} from a new ${path}`, apart), declaring];
}

/** After the includes that it has, so that their order holds. */
function including(document: vscode.TextDocument, path: string): vscode.WorkspaceEdit | undefined {
  const text = includeLine(path);
  if (!text) return undefined;
  let line = 0;
  while (line + 1 < document.lineCount && /^\s*\/\/\s*@include\b/.test(document.lineAt(line).text))
    line++;
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, new vscode.Position(line, 0), text);
  return edit;
}

function fix(title: string, edit: vscode.WorkspaceEdit): vscode.CodeAction {
  return Object.assign(new vscode.CodeAction(title, QuickFix), { edit });
}

function exists(uri: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}
