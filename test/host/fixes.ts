import assert from "node:assert/strict";
import * as vscode from "vscode";
import { command, create, expectProblems, find, inWorkspace } from "./editor";
import { test } from "./runner";
import { shader } from "./shaders";

/** The quick fixes that are offered on a name, once it has its error. */
async function fixesFor(document: vscode.TextDocument, name: string): Promise<vscode.CodeAction[]> {
  await command("openPreview");
  await expectProblems(document.uri, new RegExp(`^error .*\`${name}\` is not declared`));
  const where = [document.uri, find(document, name)];
  return vscode.commands.executeCommand(
    "vscode.executeCodeActionProvider",
    ...where,
    "quickfix",
    9,
  );
}

const titlesOf = (fixes: vscode.CodeAction[]) => fixes.map(({ title }) => title);

test("a quick fix includes the nearby file that declares a name", async () => {
  const library = new TextEncoder().encode("fn ripple(x: f32) -> f32 { return sin(x); }\n");
  await vscode.workspace.fs.writeFile(inWorkspace("fixes/my lib/waves.wgsl"), library);
  const text = shader("let a = ripple(pos.x); // @print absent");
  const { document } = await create("fixes/sea/includes.wgsl", text);
  const fixes = await fixesFor(document, "ripple");
  assert.deepEqual(titlesOf(fixes), ['Add @include "../my lib/waves.wgsl", which declares ripple']);
  assert.ok(await vscode.workspace.applyEdit(fixes[0].edit!));
  assert.equal(document.getText(), `// @include "../my lib/waves.wgsl"\n${text}`);
  // A print is looked at only once the text is sound.
  await expectProblems(document.uri, /^warning .*`absent`/);
});

test("a quick fix supplies well-known inputs, from a file beside the shader or in it", async () => {
  const text = shader("let a = iTime * iResolution.x; // @print absent");
  for (const [index, name] of ["apart", "within"].entries()) {
    const { document } = await create(`fixes-${name}/shaders/toy.wgsl`, text);
    const fixes = await fixesFor(document, "iTime");
    assert.deepEqual(titlesOf(fixes), [
      "Supply iTime, iResolution from a new toy.inputs.wgsl",
      "Declare iTime, iResolution in this file",
    ]);
    assert.ok(await vscode.workspace.applyEdit(fixes[index].edit!));
    await expectProblems(document.uri, /^warning .*`absent`/);
    assert.equal(document.getText().includes("var<uniform> iTime: f32;"), name === "within");
  }
});
