import * as vscode from "vscode";

const EXAMPLES = [
  { label: "Printing", description: "Values in a loop and in a function", name: "ripples" },
  { label: "A mesh", description: "Vertex and fragment stages, with a camera", name: "lit-sphere" },
  {
    label: "A compute shader",
    description: "One invocation for each texel",
    name: "painted-cells",
  },
  { label: "A NaN hunt", description: "Two faults that a GPU may hide", name: "nan-hunt" },
  {
    label: "A proof",
    description: "One assertion that holds, and one that fails",
    name: "proved-vignette",
  },
];

/** Opens an untitled copy, which can be edited freely. With no known name, it asks which. */
export async function openExample(
  extensionUri: vscode.Uri,
  wanted: unknown,
): Promise<vscode.TextDocument | undefined> {
  const named = EXAMPLES.find(({ name }) => name === wanted);
  // The walkthrough names its examples, and must stay in sight to say what to do with them.
  const column = named && isOnWorkbenchPage() ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
  const example =
    named ?? (await vscode.window.showQuickPick(EXAMPLES, { title: "Open an Example" }));
  if (!example) return undefined;
  const uri = vscode.Uri.joinPath(extensionUri, "media", "examples", `${example.name}.wgsl`);
  const content = new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
  const document = await vscode.workspace.openTextDocument({ language: "wgsl", content });
  await vscode.window.showTextDocument(document, column);
  // The walkthrough's steps share this command, so by default one example would tick them all.
  await vscode.commands.executeCommand("setContext", "wgslLens.example", example.name);
  return document;
}

/** The API has no kind of input for VS Code's own pages, such as a walkthrough. */
function isOnWorkbenchPage(): boolean {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  return tab !== undefined && tab.input === undefined;
}
