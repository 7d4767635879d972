import assert from "node:assert/strict";
import * as vscode from "vscode";
import { describeLines } from "../../src/extension/value-text";
import { BOOL } from "../../src/ops/types";
import { command, configure, create, eventually, previewTabs, replace } from "./editor";
import { test } from "./runner";
import { ENDLESS_LOOP, shader } from "./shaders";

/** The Markdown of the hover at the end of a line, where its values are shown. */
async function hoverAtEnd(document: vscode.TextDocument, line: number): Promise<string> {
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    "vscode.executeHoverProvider",
    document.uri,
    document.lineAt(line - 1).range.end,
  );
  const parts = hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]);
  return parts.map(({ value }) => value).join("");
}

function expectHover(document: vscode.TextDocument, line: number, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match(await hoverAtEnd(document, line), pattern));
}

test("each line's values are in its hover as code, with their pixel and engine", async () => {
  const body = [
    "let a = array(pos.w * 2.5); // @print a[0]*2*a[0], a",
    "for (var i = 0; i < 3; i++) { } // @print i",
    "if pos.x < 0.0 {",
    "  let never = 1; // @print never",
    "}",
  ];
  const { document } = await create("values.wgsl", shader(...body));
  await command("openPreview");
  await expectHover(document, 3, /```wgsl\na\[0]\*2\*a\[0] = 12\.5\na = \[2\.5]\n```/);
  await expectHover(document, 3, /Pixel \d+, \d+, computed on the GPU\.$/);
  await expectHover(document, 4, /i = 0, 1, 2\n/);
  await expectHover(document, 6, /never = not reached\n/);
  assert.equal(await hoverAtEnd(document, 5), "");
});

test("values go with the first keystroke, and stay away while the file has an error", async () => {
  const { document } = await create("stale.wgsl", shader("let a = 1.5; // @print a"));
  await command("openPreview");
  await expectHover(document, 3, /a = 1\.5\n/);
  await replace(document, "1.5", "oops");
  assert.equal(await hoverAtEnd(document, 3), "");
  await eventually(() => assert.equal(vscode.languages.getDiagnostics(document.uri).length, 1));
  assert.equal(await hoverAtEnd(document, 3), "");
  await replace(document, "oops", "2.5");
  await expectHover(document, 3, /a = 2\.5\n/);
});

test("values can be turned off, and go when the preview is closed", async () => {
  const { document } = await create("off.wgsl", shader("let a = 1.5; // @print a"));
  await command("openPreview");
  await expectHover(document, 3, /a = 1\.5\n/);
  await configure("inlineValues", false);
  await expectHover(document, 3, /^$/);
  await configure("inlineValues", true);
  await expectHover(document, 3, /a = 1\.5\n/);
  await vscode.window.tabGroups.close(previewTabs());
  await expectHover(document, 3, /^$/);
});

test("values say when they come from the CPU, or from after a loop that was stopped", async () => {
  await configure("engine", "cpu");
  await configure("loopLimit", 8);
  const { document } = await create("doubt.wgsl", shader(ENDLESS_LOOP, "let a = 1.5; // @print a"));
  await command("openPreview");
  await expectHover(document, 4, /computed on the CPU\. A loop was stopped here/);
});

test("a line's end puts its caveats first, and is never cut inside a number", () => {
  const long = Array(100).fill("123.456").join(", ");
  const prints = ["a", "b"].map((expression) => ({ file: "", line: 7, expression, type: BOOL }));
  const [{ brief }] = describeLines(prints, {
    pixel: [0, 0],
    engine: "cpu",
    capped: true,
    prints: [
      { brief: "true", full: "true" },
      { brief: long, full: long },
    ],
  });
  assert.match(brief, /^\(a loop was stopped\) \(CPU\) a = true; b = (123\.456, ){2,30}…$/);
});

test("a line's end says which vertices or invocation a value is of, and skips one of nothing", () => {
  const prints = [3, 4, 5].map((line) => ({ file: "", line, expression: "a", type: BOOL }));
  const text = { brief: "true", full: "true" };
  const lines = describeLines(prints, {
    engine: "gpu",
    capped: false,
    prints: [
      { ...text, of: { kind: "vertices", vertices: [4], instance: 2 } },
      null,
      { ...text, of: { kind: "invocation", id: [1, 2, 0] } },
    ],
  });
  assert.deepEqual(
    lines.map(({ brief, origin }) => [brief, origin]),
    [
      ["(vertex 4 of instance 2) a = true", "Vertex 4 of instance 2, computed on the GPU."],
      ["(invocation 1, 2, 0) a = true", "Invocation 1, 2, 0, computed on the GPU."],
    ],
  );
});
