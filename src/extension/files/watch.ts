import * as vscode from "vscode";

export function watch(
  pattern: vscode.GlobPattern,
  listener: (uri: vscode.Uri) => void,
): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  watcher.onDidCreate(listener);
  watcher.onDidChange(listener);
  watcher.onDidDelete(listener);
  return watcher;
}

/** A folder's own files, unless it is in the workspace, which `**` watches as a whole. */
export function watchOutside(
  folder: string,
  listener: (uri: vscode.Uri) => void,
): vscode.Disposable | undefined {
  const uri = vscode.Uri.parse(folder);
  if (vscode.workspace.getWorkspaceFolder(uri)) return undefined;
  return watch(new vscode.RelativePattern(uri, "*"), listener);
}
