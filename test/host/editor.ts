import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";

const PATIENCE_MS = 45_000;
const SETTINGS = ["engine", "loopLimit", "inlineValues", "diagnostics"];

/** Repeats the assertions until they hold, since the editor and the webview answer in their own time. */
export async function eventually<T>(check: () => T | PromiseLike<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

export function inWorkspace(path: string): vscode.Uri {
  return vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, path);
}

export async function show(target: vscode.Uri | vscode.TextDocument): Promise<vscode.TextEditor> {
  const document =
    target instanceof vscode.Uri ? await vscode.workspace.openTextDocument(target) : target;
  const editor = await vscode.window.showTextDocument(document, { viewColumn: 1, preview: false });
  await eventually(() => assert.equal(vscode.window.activeTextEditor?.document, document));
  return editor;
}

/** Writes a file into the scratch workspace, and shows it. */
export async function create(path: string, text: string): Promise<vscode.TextEditor> {
  await vscode.workspace.fs.writeFile(inWorkspace(path), new TextEncoder().encode(text));
  return show(inWorkspace(path));
}

/** Gives the command's reason if it refuses. */
export async function command(name: string, uri?: vscode.Uri): Promise<string | undefined> {
  return vscode.commands.executeCommand(`wgslLens.${name}`, uri);
}

export async function configure(name: string, value: unknown): Promise<void> {
  await vscode.workspace.getConfiguration("wgslLens").update(name, value, true);
}

/** The range of `text` in the document. Within it, a `|` marks a cursor and `«»` a selection. */
export function find(document: vscode.TextDocument, marked: string): vscode.Selection {
  const text = marked.replace(/[|«»]/g, "");
  const base = document.getText().indexOf(text);
  assert.notEqual(base, -1, `No "${text}" in the document.`);
  const start = Math.max(0, marked.search(/[|«]/));
  const end = marked.includes("»") ? marked.indexOf("»") - 1 : text.length;
  const at = (offset: number) => document.positionAt(base + offset);
  return new vscode.Selection(at(start), at(marked.includes("|") ? start : end));
}

export async function replace(document: vscode.TextDocument, old: string, text: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, find(document, old), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export async function changeFiles(change: (edit: vscode.WorkspaceEdit) => void): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  change(edit);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

/** The API gives a workspace's storage only to the extension that owns it. */
export function newStorage(): vscode.Memento {
  const stored = new Map<string, unknown>();
  return {
    keys: () => [...stored.keys()].filter((key) => stored.get(key) !== undefined),
    get: <T>(key: string) => stored.get(key) as T,
    update: (key, value) => Promise.resolve(void stored.set(key, value)),
  };
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

export function previewTabs(): vscode.Tab[] {
  return allTabs().filter(({ input }) => input instanceof vscode.TabInputWebview);
}

export function expectPreviewOf(name: string): Promise<void> {
  const labels = () => previewTabs().map(({ label }) => label);
  return eventually(() => assert.deepEqual(labels(), [`Preview ${name}`]));
}

/** Waits until the file's problems, each as `severity line:column message`, are just these. */
export function expectProblems(uri: vscode.Uri, ...patterns: RegExp[]): Promise<void> {
  return eventually(() => {
    const problems = problemsIn(uri);
    assert.equal(problems.length, patterns.length, `The problems are: ${problems.join("\n")}`);
    patterns.forEach((pattern, index) => assert.match(problems[index], pattern));
  });
}

export function problemsIn(uri: vscode.Uri): string[] {
  return vscode.languages.getDiagnostics(uri).map(({ severity, range: { start }, message }) => {
    const place = `${start.line + 1}:${start.character + 1}`;
    return `${vscode.DiagnosticSeverity[severity].toLowerCase()} ${place} ${message}`;
  });
}

export async function closeUnsaved(document: vscode.TextDocument): Promise<void> {
  await show(document);
  await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
}

/** Leaves no editor, panel or setting for the next test. */
export async function resetEditor(): Promise<void> {
  for (const document of vscode.workspace.textDocuments) {
    if (document.isDirty) await closeUnsaved(document);
  }
  await vscode.commands.executeCommand("workbench.action.closeAllEditors");
  await eventually(() => assert.deepEqual(allTabs(), []));
  for (const name of SETTINGS) {
    const changed = vscode.workspace.getConfiguration("wgslLens").inspect(name)?.globalValue;
    if (changed !== undefined) await configure(name, undefined);
  }
}
