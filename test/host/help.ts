import assert from "node:assert/strict";
import * as vscode from "vscode";
import { create, eventually, expectPreviewOf, find } from "./editor";
import { test } from "./runner";
import { shader } from "./shaders";

const { executeCommand } = vscode.commands;
const UNIFORMS = "struct U { scale: f32 }\n@group(0) @binding(0) var<uniform> u: U;\n";

/** Each of our suggestions, as `the text that it replaces > its label`. */
async function suggestions(document: vscode.TextDocument, marked: string): Promise<string[]> {
  const at = [document.uri, find(document, marked).start];
  const { items } = await executeCommand<vscode.CompletionList>(
    "vscode.executeCompletionItemProvider",
    ...at,
  );
  return items
    .filter(({ kind }) => kind !== vscode.CompletionItemKind.Text)
    .map(({ label, range }) => {
      const replaced = range instanceof vscode.Range ? range : range?.replacing;
      return `${document.getText(replaced)} > ${label}`;
    });
}

test("annotations, hazard kinds and inputs are completed, in line comments only", async () => {
  const lines = [
    "let a = u.scale; // half @pr",
    "// @allow index, div",
    "// @range u.s",
    "/* @se */",
  ];
  const { document } = await create("help.wgsl", UNIFORMS + shader(lines.join("\n")));
  const keywords = await eventually(async () => {
    const found = await suggestions(document, "@pr|");
    assert.equal(found.length, 7);
    return found;
  });
  assert.ok(keywords.includes("@pr > @print"));
  assert.ok((await suggestions(document, "div|")).includes("div > divide-by-zero"));
  assert.deepEqual(await suggestions(document, "@range u.s|"), ["u.s > u.scale"]);
  assert.deepEqual(await suggestions(document, "@se|"), []);
  assert.deepEqual(await suggestions(document, "@gr|oup"), []);
});

test("hovering an annotation's keyword says what it does", async () => {
  const { document } = await create("explained.wgsl", shader("let a = 1.0; // @assert a > 0.5"));
  const hovers = (marked: string) =>
    executeCommand<vscode.Hover[]>(
      "vscode.executeHoverProvider",
      document.uri,
      find(document, marked).start,
    );
  const [{ contents }] = await hovers("@ass|ert");
  assert.match((contents[0] as vscode.MarkdownString).value, /holds whenever control gets here/);
  assert.deepEqual(await hovers("0|.5"), []);
});

test("each step of the walkthrough has its page, and opens its example and a preview beside it", async () => {
  const { packageJSON, extensionUri } = vscode.extensions.getExtension("wgsl-lens.wgsl-lens")!;
  const { steps } = packageJSON.contributes.walkthroughs[0];
  assert.equal(steps.length, 4);
  const { tabGroups } = vscode.window;
  await executeCommand("workbench.action.openWalkthrough", "wgsl-lens.wgsl-lens#start");
  await eventually(() => assert.ok(tabGroups.activeTabGroup.activeTab));
  for (const { description, media } of steps) {
    await vscode.workspace.fs.stat(vscode.Uri.joinPath(extensionUri, media.markdown));
    const [, name, query] = /command:([\w.]+)\?([^)]+)/.exec(description)!;
    await executeCommand("workbench.action.focusFirstEditorGroup");
    await eventually(() => assert.equal(tabGroups.activeTabGroup.viewColumn, 1));
    await executeCommand(name, ...JSON.parse(decodeURIComponent(query)));
    const { document } = vscode.window.visibleTextEditors.find(
      ({ viewColumn }) => viewColumn === 2,
    )!;
    assert.match(document.getText(), /@fragment/);
    await expectPreviewOf(document.uri.path);
    assert.deepEqual(
      tabGroups.all.map(({ activeTab }) => activeTab?.input?.constructor),
      [undefined, vscode.TabInputText, vscode.TabInputWebview],
    );
  }
});
