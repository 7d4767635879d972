import assert from "node:assert/strict";
import * as vscode from "vscode";
import { instrument } from "../../src/instrument/instrument";
import { prepare } from "../../src/shader/prepare";
import {
  command,
  configure,
  create,
  eventually,
  expectPreviewOf,
  problemsIn,
  replace,
} from "./editor";
import { test } from "./runner";
import { shader } from "./shaders";

async function showInstrumented(): Promise<vscode.TextDocument> {
  assert.equal(await command("showInstrumented"), undefined);
  return eventually(() => {
    const document = vscode.window.activeTextEditor?.document;
    assert.equal(document?.uri.scheme, "wgsl-lens");
    return document;
  });
}

function instrumentedText(document: vscode.TextDocument): string {
  const { shader } = prepare({ file: document.uri.toString(), text: document.getText() });
  return instrument(shader!).main.text;
}

test("the instrumented shader opens as read-only WGSL, and keeps up with the file", async () => {
  const { document } = await create("50% grey #2.wgsl", shader("let a = 1.5; // @print a"));
  const shown = await showInstrumented();
  assert.equal(shown.languageId, "wgsl");
  await vscode.commands.executeCommand("type", { text: "typed" });
  assert.equal(shown.getText(), instrumentedText(document));

  await replace(document, "1.5", "oops");
  await eventually(() => assert.match(shown.getText(), /^\/\/ .*\n\/\/ Line 3: .*oops.*\n$/));
  await replace(document, "oops", "2.5");
  await eventually(() => assert.equal(shown.getText(), instrumentedText(document)));
});

test("the instrumented shader is never itself previewed, diagnosed or printed in", async () => {
  await configure("diagnostics", "always");
  const { document } = await create("itself.wgsl", shader("// @print absent"));
  await command("openPreview");
  const shown = await showInstrumented();
  assert.equal(await command("print"), "Put the cursor in a WGSL file first.");
  assert.equal(await command("openPreview", shown.uri), "Open a WGSL file first.");
  await expectPreviewOf("itself.wgsl");
  assert.equal(problemsIn(document.uri).length, 1);
  assert.deepEqual(problemsIn(shown.uri), []);
});
