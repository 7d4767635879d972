import * as vscode from "vscode";
import { sameUri } from "../documents";
import { pathTo } from "../files/paths";
import { listFolder, readNamed } from "../files/read";

const MOST_FILES = 200;
const NOT_SOURCE = /^(\..*|target|node_modules)$/;

/** The shaders up to two folders down from a shader's own, and one down from the folder above. */
export async function nearbyShaders(shader: vscode.Uri): Promise<{ path: string; text: string }[]> {
  const { isTrusted } = vscode.workspace;
  if (shader.scheme === "untitled") return [];
  const own = vscode.Uri.joinPath(shader, "..");
  const above = vscode.Uri.joinPath(own, "..");
  const found = [
    ...(await shadersUnder(own, 2)),
    ...(vscode.workspace.getWorkspaceFolder(above) ? await shadersUnder(above, 1, own) : []),
  ];
  const others = found.filter((uri) => !sameUri(uri, shader)).slice(0, MOST_FILES);
  const read = others.map(async (uri) => {
    const [path, text] = [pathTo(shader, uri), await textOf(uri, isTrusted)];
    return path === undefined || text === undefined ? [] : [{ path, text }];
  });
  return (await Promise.all(read)).flat();
}

async function shadersUnder(
  folder: vscode.Uri,
  depth: number,
  except?: vscode.Uri,
): Promise<vscode.Uri[]> {
  const entries = await listFolder(folder, vscode.workspace.isTrusted);
  const files: vscode.Uri[] = [];
  const deeper: Promise<vscode.Uri[]>[] = [];
  for (const entry of entries) {
    const name = entry.replace(/\/$/, "");
    const uri = vscode.Uri.joinPath(folder, name);
    const isSearched = depth > 0 && !NOT_SOURCE.test(name) && !(except && sameUri(uri, except));
    if (entry.endsWith(".wgsl")) files.push(uri);
    else if (entry.endsWith("/") && isSearched) deeper.push(shadersUnder(uri, depth - 1));
  }
  return [...files, ...(await Promise.all(deeper)).flat()];
}

async function textOf(uri: vscode.Uri, isTrusted: boolean): Promise<string | undefined> {
  const open = vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));
  if (open) return open.getText();
  const found = await readNamed(uri, isTrusted);
  return "bytes" in found ? new TextDecoder().decode(found.bytes) : undefined;
}
