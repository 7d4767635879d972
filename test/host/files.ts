import * as vscode from "vscode";
import {
  changeFiles,
  closeUnsaved,
  command,
  create,
  expectPreviewOf,
  expectProblems,
  inWorkspace,
  replace,
  show,
} from "./editor";
import { test } from "./runner";
import { NOT_UNIFORM, shader, uniformityError } from "./shaders";

async function previewNew(path: string): Promise<vscode.TextDocument> {
  const { document } = await create(path, shader(NOT_UNIFORM));
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(3));
  return document;
}

test("an untitled document is previewed until it is closed", async () => {
  const content = shader(NOT_UNIFORM);
  const document = await vscode.workspace.openTextDocument({ language: "wgsl", content });
  await show(document);
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(3));
  await closeUnsaved(document);
  await expectProblems(document.uri);
});

test("a .wgsl file is previewed whatever language it has been given", async () => {
  const { document } = await create("claimed.wgsl", shader(NOT_UNIFORM));
  await vscode.languages.setTextDocumentLanguage(document, "plaintext");
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(3));
});

test("the preview follows a rename of its file's folder, while the file is out of sight", async () => {
  const { uri } = await previewNew("old folder/größe #1.wgsl");
  await create("in front.txt", "");
  await changeFiles((edit) => edit.renameFile(inWorkspace("old folder"), inWorkspace("new")));
  await expectProblems(inWorkspace("new/größe #1.wgsl"), uniformityError(3));
  await expectProblems(uri);
});

test("the preview follows a rename of its file", async () => {
  const { uri } = await previewNew("before.wgsl");
  await changeFiles((edit) => edit.renameFile(uri, inWorkspace("after.wgsl")));
  await expectPreviewOf("after.wgsl");
  await expectProblems(inWorkspace("after.wgsl"), uniformityError(3));
  await expectProblems(uri);
});

test("when a file is closed unsaved, the preview goes back to the text on disk", async () => {
  const document = await previewNew("closed.wgsl");
  await replace(document, "@fragment", "\n@fragment");
  await expectProblems(document.uri, uniformityError(4));
  await closeUnsaved(document);
  await expectProblems(document.uri, uniformityError(3));
});

test("a deleted file loses its problems, and the preview goes on to the next shader", async () => {
  await create("keeps the group open.txt", "");
  const { uri } = await previewNew("deleted.wgsl");
  await changeFiles((edit) => edit.deleteFile(uri));
  await expectProblems(uri);
  const { document } = await create("next.wgsl", shader(NOT_UNIFORM));
  await expectProblems(document.uri, uniformityError(3));
});
