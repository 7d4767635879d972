import assert from "node:assert/strict";
import * as vscode from "vscode";
import {
  command,
  create,
  eventually,
  expectPreviewOf,
  expectProblems,
  find,
  problemsIn,
  replace,
} from "./editor";
import { test } from "./runner";
import { shader } from "./shaders";

function fixesAt({ uri }: vscode.TextDocument, range: vscode.Range): Thenable<vscode.CodeAction[]> {
  return vscode.commands.executeCommand(
    "vscode.executeCodeActionProvider",
    uri,
    range,
    "quickfix",
    9,
  );
}

test("an assertion is drafted with its suggestion selected, and is then checked", async () => {
  const editor = await create("assert.wgsl", shader("let shift = pos.x - 4.0;"));
  const { document } = editor;
  editor.selection = find(document, "sh|ift");
  assert.equal(await command("assert"), undefined);
  assert.equal(document.getText(), shader("let shift = pos.x - 4.0; // @assert shift >= 0.0"));
  assert.equal(document.getText(editor.selection), ">= 0.0");
  await expectPreviewOf("assert.wgsl");
  await expectProblems(
    document.uri,
    /^error \d+:\d+ `shift >= 0.0` is false at pixel [0-3], \d+\. Checked .* over all \d+×\d+ pixels/,
  );

  await replace(document, ">= 0.0", "> -4.0");
  await expectProblems(document.uri);
});

test("what cannot be asserted is refused, and the file is left alone", async () => {
  const text = shader("let turn = mat2x2f(pos.xy, pos.yx);");
  const editor = await create("assert-matrix.wgsl", text);
  editor.selection = find(editor.document, "tu|rn");
  assert.match((await command("assert")) ?? "", /`turn` is mat2x2f/);
  assert.equal(editor.document.getText(), text);
});

test("a quick fix allows a refuted hazard, and leaves the line's others", async () => {
  const line = "let odd = sqrt(pos.x - 2.0) + 1.0 / (pos.y - 0.5);";
  const { document } = await create("allow.wgsl", shader(`${line} // meant`));
  await command("showProof");
  await expectProblems(
    document.uri,
    /^warning .* is outside its domain/,
    /^warning .* divides by zero/,
  );
  const ours = async () =>
    (await fixesAt(document, find(document, "sq|rt"))).filter(({ title }) =>
      title.includes("@allow"),
    );
  const fixes = await ours();
  assert.deepEqual(fixes.map(({ title }) => title).sort(), [
    "Add @allow divide-by-zero to this line",
    "Add @allow domain to this line",
  ]);
  await vscode.workspace.applyEdit(fixes.find(({ title }) => title.includes("domain"))!.edit!);
  assert.equal(document.getText(), shader(`${line} // meant @allow domain`));
  await expectProblems(document.uri, /divides by zero/);

  await vscode.workspace.applyEdit((await ours())[0].edit!);
  assert.equal(document.getText(), shader(`${line} // meant @allow domain, divide-by-zero`));
  await expectProblems(document.uri);
});

test("a branch that no pixel takes has a hint, which an edit takes away at once", async () => {
  const { document } = await create("hint.wgsl", shader("if pos.x < 0.0 { discard; }"));
  await command("showProof");
  await expectProblems(
    document.uri,
    /^hint .* no pixel takes this branch\. .* over all \d+×\d+ pixels/,
  );
  await replace(document, "< 0.0", "< 9.0");
  await eventually(() => assert.deepEqual(problemsIn(document.uri), []));
});
