import assert from "node:assert/strict";
import * as vscode from "vscode";
import { readSavedPanel } from "../../src/extension/saved-state";
import { INITIAL_VIEW } from "../../src/protocol/state";
import {
  command,
  create,
  eventually,
  expectPreviewOf,
  expectProblems,
  previewTabs,
  problemsIn,
  replace,
  show,
} from "./editor";
import { test } from "./runner";
import { NOT_UNIFORM, shader, uniformityError } from "./shaders";

test("one preview opens beside the file, and the file keeps the focus", async () => {
  const { document } = await create("beside.wgsl", shader(NOT_UNIFORM));
  await command("openPreview");
  await command("openPreview", document.uri);
  await command("showProof");
  await expectProblems(document.uri, uniformityError(3));
  await expectPreviewOf("beside.wgsl");
  assert.equal(previewTabs()[0].group.viewColumn, vscode.ViewColumn.Two);
  assert.equal(vscode.window.activeTextEditor?.document, document);
});

test("the preview follows the active shader, and stays when another kind of file is shown", async () => {
  const first = await create("first.wgsl", shader(NOT_UNIFORM));
  await command("openPreview");
  await expectProblems(first.document.uri, uniformityError(3));
  const second = await create("second.wgsl", shader("", NOT_UNIFORM));
  await expectProblems(second.document.uri, uniformityError(4));
  await expectProblems(first.document.uri);
  await create("other.txt", "");
  await expectPreviewOf("second.wgsl");
});

test("while the user types, no problem is ever shown against a text that has changed", async () => {
  const { document } = await create("typing.wgsl", shader(NOT_UNIFORM));
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(3));
  const misplaced: string[] = [];
  const watcher = vscode.workspace.onDidChangeTextDocument(() =>
    queueMicrotask(() => misplaced.push(...problemsIn(document.uri))),
  );
  const lateWatcher = vscode.languages.onDidChangeDiagnostics(() => {
    for (const { range } of vscode.languages.getDiagnostics(document.uri)) {
      if (!document.getText(range).startsWith("dpdx")) misplaced.push(`line ${range.start.line}`);
    }
  });
  for (let edit = 0; edit < 100; edit++) await replace(document, "@fragment", "\n@fragment");
  await expectProblems(document.uri, uniformityError(103));
  vscode.Disposable.from(watcher, lateWatcher).dispose();
  assert.deepEqual(misplaced, []);
});

test("a hidden preview catches up when it is shown again", async () => {
  const { document } = await create("hidden.wgsl", shader(NOT_UNIFORM));
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(3));
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(), {
    viewColumn: 2,
  });
  await eventually(() => assert.equal(previewTabs()[0].isActive, false));
  await replace(document, "@fragment", "\n@fragment");
  await expectProblems(document.uri);
  await show(document);
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(4));
  await expectPreviewOf("hidden.wgsl");
});

test("closing the preview takes its problems away, and it can be opened again", async () => {
  const { document } = await create("again.wgsl", shader(NOT_UNIFORM));
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(3));
  await vscode.window.tabGroups.close(previewTabs());
  await expectProblems(document.uri);
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(3));
});

test("a saved panel keeps the parts that are sound, and one of another version is not read", () => {
  const view = { ...INITIAL_VIEW, time: 2.5, pinned: [4, 6], size: { width: 64, height: 32 } };
  const saved = { version: 1, uri: "file:///a.wgsl", view };
  assert.deepEqual(readSavedPanel(saved), saved);
  const damaged = { ...view, size: { width: 1e9, height: 1 }, zoom: 3, playing: null, extra: 1 };
  assert.deepEqual(readSavedPanel({ ...saved, view: damaged })?.view, { ...view, size: "fit" });
  assert.equal(readSavedPanel({ ...saved, version: 2 }), undefined);
  assert.equal(readSavedPanel(null), undefined);
});
