import assert from "node:assert/strict";
import * as vscode from "vscode";
import { listFolder } from "../../src/extension/files/read";
import {
  closeUnsaved,
  command,
  configure,
  create,
  eventually,
  expectPreviewOf,
  expectProblems,
  find,
  inWorkspace,
  replace,
  show,
} from "./editor";
import { test } from "./runner";

const calling = (top: string, call: string) =>
  `${top}\n@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {\n  return vec4f(${call});\n}`;

async function write(path: string, text: string): Promise<vscode.Uri> {
  await vscode.workspace.fs.writeFile(inWorkspace(path), new TextEncoder().encode(text));
  return inWorkspace(path);
}

test("an included file's problems are its own, and follow its edits, saved or not", async () => {
  const { document } = await create(
    "my parts/m.wgsl",
    calling('// @include "größe (1).wgsl"', "f()"),
  );
  await command("openPreview");
  await expectProblems(document.uri, /^error 1:4 Cannot include/);
  const other = await write(
    "my parts/größe (1).wgsl",
    "\uFEFF/* 🎨 */ fn f() -> f32 { return nope; }\r\n",
  );
  await expectProblems(other, /^error 1:33 `nope` is not declared/);
  await expectProblems(document.uri);

  const editor = await show(other);
  await replace(editor.document, "nope", "1.0");
  await expectProblems(other);
  await expectPreviewOf("m.wgsl");
  await closeUnsaved(editor.document);
  await expectProblems(other, /^error 1:33 `nope`/);
});

test("the GPU compiler's error is at the imported file's line", async () => {
  const other = await write(
    "uniform/slope.wesl",
    "fn f(x: f32) -> f32 {\n  if x > 1.0 { return dpdx(x); }\n  return x;\n}",
  );
  await create("uniform/m.wesl", calling("import package::slope::f;", "f(pos.x)"));
  await command("openPreview");
  await expectProblems(other, /^error 2:23 .*uniform control flow/s);
});

test("an assertion is added in an imported file that needs the shader's names", async () => {
  const other = await write(
    "asserting/a.wgsl",
    "fn f() -> f32 {\n  let v = K;\n  return v; // @print nope\n}",
  );
  await create("asserting/m.wgsl", calling('const K = 1.0; // @include "a.wgsl"', "f()"));
  await command("openPreview");
  await expectProblems(other, /^warning 3/);
  const editor = await show(other);
  editor.selection = find(editor.document, "let |v");
  assert.equal(await command("assert"), undefined);
  await eventually(() =>
    assert.equal(editor.document.lineAt(1).text, "  let v = K; // @assert v >= 0.0"),
  );
  await expectPreviewOf("m.wgsl");
});

test("settings supply a folder's prelude and values, and serve an untitled shader", async () => {
  await write("hosted/prelude.wgsl", "const P = 1.0;");
  const { document } = await create("hosted/m.wgsl", calling("// @print nope", "P * {N}"));
  await command("openPreview");
  await expectProblems(document.uri, /`\{N\}` is for the host/);
  try {
    await configure("folders", { hosted: { include: ["hosted/prelude.wgsl"], define: { N: 2 } } });
    await expectProblems(document.uri, /^warning 1:11 `nope`/);
  } finally {
    await configure("folders", undefined);
  }

  const content = calling('// @print nope @include "hosted/prelude.wgsl"', "P");
  const untitled = await vscode.workspace.openTextDocument({ language: "wgsl", content });
  await show(untitled);
  await expectProblems(untitled.uri, /^warning 1:11 `nope`/);
});

test("an untrusted workspace has no folder listed outside it", async () => {
  await write("../listed/a.wgsl", "");
  await write("listed/a.wgsl", "");
  assert.deepEqual(await listFolder(inWorkspace("listed"), false), ["a.wgsl"]);
  assert.deepEqual(await listFolder(inWorkspace("../listed"), false), []);
  assert.deepEqual(await listFolder(inWorkspace("../listed"), true), ["a.wgsl"]);
});
