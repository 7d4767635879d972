import * as vscode from "vscode";
import type { Location } from "../text/lines";
import type { Span } from "../text/span";

/** The scheme of the read-only documents that show instrumented text. */
export const INSTRUMENTED_SCHEME = "wgsl-lens";

export const SHADERS: vscode.DocumentSelector = [
  { language: "wgsl" },
  { pattern: "**/*.{wgsl,wesl}" },
];

/** The name counts as well as the language, since another extension may have claimed `.wgsl`. */
export function isShader({ uri, languageId }: vscode.TextDocument): boolean {
  if (uri.scheme === INSTRUMENTED_SCHEME) return false;
  return languageId === "wgsl" || /\.w[eg]sl$/.test(uri.path);
}

export function activeShaderEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isShader(editor.document) ? editor : undefined;
}

export function editorsOf(document: vscode.TextDocument): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
}

/** Undefined for a file that cannot be read, or an untitled document that has been closed. */
export async function findDocument(uri: vscode.Uri): Promise<vscode.TextDocument | undefined> {
  const open = vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));
  // Opening an untitled document would make a new, empty one.
  if (open || uri.scheme === "untitled") return open;
  try {
    return await vscode.workspace.openTextDocument(uri);
  } catch {
    return undefined;
  }
}

export function sameUri(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.toString() === b.toString();
}

/** Where a file is after a rename of it or of a folder above it. Undefined if it did not move. */
export function renamedUri(
  uri: vscode.Uri,
  renames: vscode.FileRenameEvent["files"],
): vscode.Uri | undefined {
  const rename = renames.find(({ oldUri }) => isWithin(uri, oldUri));
  return rename?.newUri.with({
    path: rename.newUri.path + uri.path.slice(rename.oldUri.path.length),
  });
}

export function isWithin(uri: vscode.Uri, fileOrFolder: vscode.Uri): boolean {
  return `${uri.toString()}/`.startsWith(`${fileOrFolder.toString()}/`);
}

export function fileName({ path }: vscode.Uri): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function toRange(
  document: vscode.TextDocument,
  { start, end }: Pick<Span, "start" | "end">,
): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

/** A place's file need not be open, so it goes by lines and columns. */
export function rangeAt({ line, column, endLine, endColumn }: Location): vscode.Range {
  return new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1);
}

export function toSpan(document: vscode.TextDocument, { start, end }: vscode.Range): Span {
  const file = document.uri.toString();
  return { file, start: document.offsetAt(start), end: document.offsetAt(end) };
}
