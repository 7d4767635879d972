import * as vscode from "vscode";
import { blankComments } from "../text/comments";
import { Refusal, requireShaderEditor } from "./commands";
import { SHADERS, findDocument, isShader } from "./documents";
import { onDidChangeSetting, readSettings } from "./settings";

interface Found {
  readonly name: string;
  readonly start: number;
}

/** What a lens passes to its command. */
interface Target {
  readonly uri: vscode.Uri;
  readonly name: string;
}

/** A function's name, and all that stands between it and the declaration before. */
const FUNCTION = /(?<=^|[;{}])([^;{}]*?)\bfn\s+(\p{XID_Continue}+)/gu;
const STAGE = /@\s*(?:vertex|fragment|compute)\b/;

/** Puts "Preview function" above each function that is no entry point. */
export function registerFunctionLenses(): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const provideCodeLenses = (document: vscode.TextDocument): vscode.CodeLens[] => {
    if (!isShader(document) || !readSettings().functionCodeLens) return [];
    return functionsIn(document).map(({ name, start }) => {
      const position = document.positionAt(start);
      return new vscode.CodeLens(new vscode.Range(position, position), {
        title: "Preview function",
        tooltip: `Draw what ${name} returns`,
        command: "wgslLens.previewFunction",
        arguments: [{ uri: document.uri, name } satisfies Target],
      });
    });
  };
  return vscode.Disposable.from(
    changed,
    onDidChangeSetting("functionCodeLens", () => {
      changed.fire();
    }),
    vscode.languages.registerCodeLensProvider(SHADERS, {
      provideCodeLenses,
      onDidChangeCodeLenses: changed.event,
    }),
  );
}

/** The function that a lens named, or else one that the user picks. Undefined if they pick none. */
export async function chooseFunction(
  argument: unknown,
): Promise<[vscode.TextDocument, string] | undefined> {
  if (isTarget(argument)) {
    const document = await findDocument(argument.uri);
    if (!document) throw new Refusal("That file is no longer there.");
    return [document, argument.name];
  }
  const { document, selection } = requireShaderEditor();
  const found = functionsIn(document);
  if (found.length === 0) throw new Refusal("This file has no function besides its entry points.");
  const cursor = document.offsetAt(document.lineAt(selection.active).range.end);
  const nearest = found.filter(({ start }) => start <= cursor).slice(-1);
  const names = new Set([...nearest, ...found].map(({ name }) => name));
  const name = await vscode.window.showQuickPick([...names], {
    placeHolder: "Function to preview",
  });
  return name === undefined ? undefined : [document, name];
}

function isTarget(value: unknown): value is Target {
  const { uri, name } = (value ?? {}) as Partial<Target>;
  return uri instanceof vscode.Uri && typeof name === "string";
}

/** By the text alone, so that lenses cost no analysis and stay in place while it has an error. */
function functionsIn(document: vscode.TextDocument): Found[] {
  return [...blankComments(document.getText()).matchAll(FUNCTION)].flatMap(
    ({ 1: before = "", 2: name = "", index }) =>
      STAGE.test(before) ? [] : { name, start: index + before.length },
  );
}
