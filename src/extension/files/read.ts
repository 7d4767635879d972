import * as vscode from "vscode";
import { type Files, textOf } from "../../assets/file";
import { CONFINED } from "../../dialects/linker";
import { messageOf } from "../../text/diagnostic";
import { LIMITS, pastLimit } from "../../text/limits";

export type Found = Files[string];

/** Never rejects: why a file cannot be had is what the user is told. */
export async function readNamed(uri: vscode.Uri, isTrusted: boolean): Promise<Found> {
  try {
    if (!isTrusted && !(await isInWorkspace(uri))) return { error: CONFINED };
    const { type, size } = await vscode.workspace.fs.stat(uri);
    if (!(type & vscode.FileType.File)) return { error: "It is not a file." };
    if (size > LIMITS.namedFile.most) return { error: pastLimit("It", LIMITS.namedFile) };
    // Node hands over a Buffer, which would travel to the panel as a list of numbers.
    const bytes = new Uint8Array(await vscode.workspace.fs.readFile(uri));
    return { id: crypto.randomUUID(), bytes };
  } catch (error) {
    const isMissing = error instanceof vscode.FileSystemError && error.code === "FileNotFound";
    return { error: isMissing ? "There is no such file." : messageOf(error) };
  }
}

/** Null if there is none that may be read. */
export async function savedText(path: string): Promise<string | null> {
  const found = await readNamed(vscode.Uri.parse(path), vscode.workspace.isTrusted);
  return "bytes" in found ? textOf(found) : null;
}

/** What a file's editor holds, saved or not. */
export function openText(path: string): string | undefined {
  const open = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === path);
  return open && !open.isClosed ? open.getText() : undefined;
}

/** The names in a folder as a `Reader` gives them. Never rejects. */
export async function listFolder(uri: vscode.Uri, isTrusted: boolean): Promise<string[]> {
  try {
    if (!isTrusted && !(await isInWorkspace(uri))) return [];
    const entries = await vscode.workspace.fs.readDirectory(uri);
    return entries
      .map(([name, type]) => (type === vscode.FileType.Directory ? `${name}/` : name))
      .sort();
  } catch {
    return [];
  }
}

/** A link inside the workspace may lead anywhere. */
async function isInWorkspace(uri: vscode.Uri): Promise<boolean> {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  if (!folder) return false;
  const { length } = folder.uri.path;
  for (let step = uri; step.path.length > length; step = vscode.Uri.joinPath(step, "..")) {
    if ((await vscode.workspace.fs.stat(step)).type & vscode.FileType.SymbolicLink) return false;
  }
  return true;
}
