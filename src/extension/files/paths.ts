import * as vscode from "vscode";

const ABSOLUTE = /^(\/|[a-z]:[/\\])/i;

/** Where a path in a shader's setting leads. Undefined if it starts from a folder that is not there. */
export function locate(shader: vscode.Uri, path: string): vscode.Uri | undefined {
  if (ABSOLUTE.test(path)) return vscode.Uri.joinPath(rootOf(shader), path);
  return shader.scheme === "untitled" ? undefined : vscode.Uri.joinPath(bare(shader), "..", path);
}

/** The path that `locate` follows to the file. Undefined if it is on another file system. */
export function pathTo(shader: vscode.Uri, file: vscode.Uri): string | undefined {
  const root = rootOf(shader);
  if (root.scheme !== file.scheme || root.authority !== file.authority) return undefined;
  const [from, to] = [shader.path.split("/").slice(1, -1), file.path.split("/").slice(1)];
  const differs = from.findIndex((name, index) => name !== to[index]);
  // With nothing in common, they may be on different drives.
  if (shader.scheme === "untitled" || differs === 0) return file.path;
  const shared = differs < 0 ? from.length : differs;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

function rootOf(shader: vscode.Uri): vscode.Uri {
  const home = shader.scheme === "untitled" ? vscode.workspace.workspaceFolders?.[0]?.uri : shader;
  return bare(home ?? vscode.Uri.file("/")).with({ path: "/" });
}

function bare(uri: vscode.Uri): vscode.Uri {
  return uri.with({ query: "", fragment: "" });
}
