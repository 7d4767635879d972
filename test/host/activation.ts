import assert from "node:assert/strict";
import * as vscode from "vscode";
import { readSettings } from "../../src/extension/settings";
import { command, configure, create, eventually, previewTabs } from "./editor";
import { test } from "./runner";
import { shader } from "./shaders";

const extension = vscode.extensions.getExtension("wgsl-lens.wgsl-lens")!;

test("a .wgsl file starts the extension, which registers every command in its manifest", async () => {
  const { document } = await create("start.wgsl", shader());
  assert.equal(document.languageId, "wgsl");
  await eventually(() => assert.ok(extension.isActive));
  const declared = extension.packageJSON.contributes.commands as { command: string }[];
  const registered = await vscode.commands.getCommands();
  assert.deepEqual(
    registered.filter((name) => /^wgslLens\.\w+$/.test(name)).sort(),
    declared.map(({ command }) => command).sort(),
  );
});

test("a setting that is out of range is clamped, and one of the wrong type takes its default", async () => {
  const defaults = readSettings();
  await configure("loopLimit", "many");
  await configure("engine", 7);
  assert.deepEqual(readSettings(), defaults);
  await configure("loopLimit", -5);
  assert.equal(readSettings().loopLimit, 1);
  await configure("loopLimit", 1e30);
  const schema = extension.packageJSON.contributes.configuration.properties["wgslLens.loopLimit"];
  assert.equal(readSettings().loopLimit, schema.maximum);
});

test("with no shader at hand, each command says what it needs", async () => {
  await create("notes.txt", "// @print x");
  for (const name of [
    "openPreview",
    "showProof",
    "showHazards",
    "showDifferences",
    "showInstrumented",
    "removeAllPrints",
  ]) {
    assert.equal(await command(name), "Open a WGSL file first.");
  }
  for (const name of ["print", "removePrint", "assert"]) {
    assert.equal(await command(name), "Put the cursor in a WGSL file first.");
  }
  for (const name of ["savePicture", "saveValue", "saveProof"]) {
    assert.equal(await command(name), "Open the preview first.");
  }
  assert.deepEqual(previewTabs(), []);
});
