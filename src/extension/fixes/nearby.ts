import * as vscode from "vscode";
import { isSourceFolder } from "../../dialects/nearby";
import { sameUri } from "../documents";
import { pathTo } from "../files/paths";
import { listFolder, openText, savedText } from "../files/read";

const MOST_FILES = 200;

/** The shaders up to two folders down from a shader's own, and one down from the folder above. */
export async function nearbyShaders(shader: vscode.Uri): Promise<{ path: string; text: string }[]> {
  if (shader.scheme === "untitled") return [];
  const own = vscode.Uri.joinPath(shader, "..");
  const above = vscode.Uri.joinPath(own, "..");
  const found = [
    ...(await shadersUnder(own, 2)),
    ...(vscode.workspace.getWorkspaceFolder(above) ? await shadersUnder(above, 1, own) : []),
  ];
  const others = found.filter((uri) => !sameUri(uri, shader)).slice(0, MOST_FILES);
  const read = others.map(async (uri) => {
    const [path, text] = [
      pathTo(shader, uri),
      openText(uri.toString()) ?? (await savedText(uri.toString())),
    ];
    return path === undefined || text === null ? [] : [{ path, text }];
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
    const isSearched = depth > 0 && isSourceFolder(entry) && !(except && sameUri(uri, except));
    if (entry.endsWith(".wgsl")) files.push(uri);
    else if (isSearched) deeper.push(shadersUnder(uri, depth - 1));
  }
  return [...files, ...(await Promise.all(deeper)).flat()];
}
