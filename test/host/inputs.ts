import assert from "node:assert/strict";
import { symlink, writeFile } from "node:fs/promises";
import * as vscode from "vscode";
import { locate, pathTo } from "../../src/extension/files/paths";
import { readNamed } from "../../src/extension/files/read";
import { command, configure, create, expectProblems, inWorkspace, show } from "./editor";
import { test } from "./runner";
import { shader } from "./shaders";

const naming = (path: string) =>
  `// @set gain = "${path}"\n@group(0) @binding(0) var<uniform> gain: f32;\n${shader("_ = gain;")}`;

const write = (uri: vscode.Uri, text: string) =>
  vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));

test("a named file is read from the shader's folder, and again when it comes, changes or goes", async () => {
  await configure("diagnostics", "always");
  const data = inWorkspace("named/data [1]/gain.json");
  const { document } = await create("named/reads.wgsl", naming("data [1]/gain.json"));
  const missing = /^warning 1:4 Cannot set `gain`.*no such file/;
  await expectProblems(document.uri, missing);
  await write(data, "true");
  await expectProblems(document.uri, /^warning 1:4 Cannot set `gain`.*Expected f32/);
  await write(data, "2.5");
  await expectProblems(document.uri);
  await vscode.workspace.fs.delete(inWorkspace("named/data [1]"), { recursive: true });
  await expectProblems(document.uri, missing);
});

test("a named file outside the workspace is watched too", async () => {
  const data = inWorkspace("../outside.json");
  await write(data, "true");
  const { document } = await create("outside.wgsl", naming("../outside.json"));
  await command("openPreview");
  await expectProblems(document.uri, /Expected f32/);
  // A new watcher takes a moment to start, and says nothing when it has.
  const writer = setInterval(() => void writeFile(data.fsPath, "1"), 500);
  await expectProblems(document.uri).finally(() => clearInterval(writer));
});

test("an untitled shader is told that it has no folder", async () => {
  const content = naming("gain.json");
  const document = await vscode.workspace.openTextDocument({ language: "wgsl", content });
  await show(document);
  await command("openPreview");
  await expectProblems(document.uri, /Cannot set `gain`.*no folder/);
});

test("an untrusted workspace has no file read from outside it, even through a link", async () => {
  const [inside, outside] = [inWorkspace("trust/in.json"), inWorkspace("../shaders-too/out.json")];
  await write(inside, "1");
  await write(outside, "1");
  await symlink(outside.fsPath, inWorkspace("trust/link.json").fsPath);
  await symlink(inWorkspace("../shaders-too").fsPath, inWorkspace("trust/folder").fsPath);
  const isRead = async (uri: vscode.Uri, trusted: boolean) =>
    "bytes" in (await readNamed(uri, trusted));
  assert.ok(await isRead(inside, false));
  for (const uri of [
    outside,
    inWorkspace("trust/link.json"),
    inWorkspace("trust/folder/out.json"),
  ]) {
    assert.deepEqual([await isRead(uri, false), await isRead(uri, true)], [false, true], uri.path);
  }
  assert.deepEqual(await readNamed(inWorkspace("trust"), true), { error: "It is not a file." });
});

test("a picked file gets a path that leads back to it", () => {
  const own = inWorkspace("a/b/shader.wgsl");
  const untitled = vscode.Uri.parse("untitled:Untitled-1");
  for (const path of ["x.png", "c/x #1.png", "../x.png", "../../d/b/x.png"]) {
    const file = vscode.Uri.joinPath(own, "..", path);
    assert.equal(pathTo(own, file), path);
    for (const from of [own, untitled])
      assert.equal(locate(from, pathTo(from, file)!)?.toString(), file.toString());
  }
  assert.equal(pathTo(own, vscode.Uri.parse("other:/x.png")), undefined);
});

test("an error in a borrowed vertex stage lands in the user's own text", async () => {
  const vertex = `@group(0) @binding(0) var<storage, read_write> n: u32;
@vertex fn other() -> @builtin(position) vec4f { n = 1; return vec4f(); }`;
  await write(inWorkspace("vertex.wgsl"), vertex);
  const { document } = await create(
    "borrows.wgsl",
    `// @set scene:vertex = "vertex.wgsl"\n${shader()}`,
  );
  await command("openPreview");
  await expectProblems(document.uri, /^(error 3:4|warning 1:4) /);
});

test("with nothing set in the panel, saving says so", async () => {
  await create("nothing.wgsl", shader());
  assert.match((await command("saveInputs")) ?? "", /has set nothing/);
});
