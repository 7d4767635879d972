import * as vscode from "vscode";
import { isInside, joinPath } from "../../dialects/paths";
import type { Surroundings } from "../../dialects/reader";
import { node } from "../node";

/** What the workspace and its settings say of a shader. Their paths start from its workspace folder. */
export function surroundingsOf(shader: vscode.Uri): Surroundings {
  const { workspaceFolders = [], isTrusted } = vscode.workspace;
  const isUntitled = shader.scheme === "untitled";
  const own = isUntitled ? workspaceFolders[0] : vscode.workspace.getWorkspaceFolder(shader);
  const home = (own?.uri ?? vscode.Uri.joinPath(shader, "..")).toString();
  const section = vscode.workspace.getConfiguration("wgslLens", own?.uri ?? shader);
  const pathsIn = (list: unknown): string[] =>
    (Array.isArray(list) ? list : []).flatMap((path) =>
      typeof path === "string" ? joinPath(home, path) : [],
    );
  // A folder's settings come after those of the folders that hold it.
  const folders = entriesOf(section.get("folders"))
    .map(([folder, given]): FolderSettings => ({
      path: joinPath(home, folder),
      ...Object.fromEntries(entriesOf(given)),
    }))
    .filter(({ path }) => isInside(path, isUntitled ? home : shader.toString()))
    .sort((a, b) => a.path.length - b.path.length);
  const defines = folders
    .flatMap(({ define }) => entriesOf(define))
    .map(([name, value]) => [name, String(value)] as const);
  return {
    ...(isUntitled && own && { workingFolder: home }),
    workspace: workspaceFolders.map(({ uri }) => uri.toString()),
    libraries: pathsIn(section.get("libraries")),
    includes: folders.flatMap(({ include }) => pathsIn(include)),
    defines: Object.fromEntries(defines),
    cargoHome: cargoHome()?.toString(),
    isConfined: !isTrusted,
  };
}

interface FolderSettings {
  readonly path: string;
  readonly include?: unknown;
  readonly define?: unknown;
}

/** VS Code underlines a value that breaks the manifest's schema, but still hands it over. */
function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

function cargoHome(): vscode.Uri | undefined {
  const { CARGO_HOME, HOME, USERPROFILE } = node?.env ?? {};
  const [home, path] = CARGO_HOME ? [CARGO_HOME, "."] : [HOME ?? USERPROFILE, ".cargo"];
  return home ? vscode.Uri.joinPath(vscode.Uri.file(home), path) : undefined;
}
