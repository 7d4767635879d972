import assert from "node:assert/strict";
import * as vscode from "vscode";
import { command, create, eventually, expectPreviewOf, find, previewTabs } from "./editor";
import { test } from "./runner";
import { shader } from "./shaders";

interface Case {
  name: "print" | "removePrint" | "removeAllPrints";
  before: string[];
  cursors: string[];
  after: string[];
  lineEnd?: string;
}

let files = 0;

async function openAt(text: string, cursors: string[]): Promise<vscode.TextDocument> {
  const editor = await create(`print-${++files}.wgsl`, text);
  editor.selections = cursors.map((cursor) => find(editor.document, cursor));
  return editor.document;
}

/** The command makes this change, and one undo takes all of it back. */
async function check({ name, before, cursors, after, lineEnd = "\n" }: Case): Promise<void> {
  const textOf = (body: string[]) => shader(...body).replaceAll("\n", lineEnd);
  const document = await openAt(textOf(before), cursors);
  assert.equal(await command(name), undefined);
  assert.equal(document.getText(), textOf(after));
  await vscode.commands.executeCommand("undo");
  await eventually(() => assert.equal(document.getText(), textOf(before)));
}

test("printing a name annotates its line and opens the preview", async () => {
  await check({
    name: "print",
    before: ["let glow = pos.x * 2.0;"],
    cursors: ["gl|ow"],
    after: ["let glow = pos.x * 2.0; // @print glow"],
  });
  await expectPreviewOf(`print-${files}.wgsl`);
});

test("printing a selection prints that expression", () =>
  check({
    name: "print",
    before: ["let glow = length(pos.xy) * 2.0; // bright"],
    cursors: ["«length(pos.xy)» *"],
    after: ["let glow = length(pos.xy) * 2.0; // bright @print length(pos.xy)"],
  }));

test("a print on a line of its own takes the file's CRLF", () =>
  check({
    name: "print",
    lineEnd: "\r\n",
    before: ["var x = pos.x;", "x = x * 2.0;"],
    cursors: ["x = |x *"],
    after: ["var x = pos.x;", "// @print x", "x = x * 2.0;"],
  }));

test("several cursors print in one edit, and share a comment on one line", () =>
  check({
    name: "print",
    before: ["var x = pos.x;", "let y = pos.y;", "x = x * y;", "let z = x + y;"],
    cursors: ["x + |y", "let |z", "|x = x *", "x = |x *", "x * |y", "let z|"],
    after: [
      "var x = pos.x;",
      "let y = pos.y;",
      "// @print x",
      "x = x * y; // @print x, y",
      "let z = x + y; // @print z, y",
    ],
  }));

test("printing a value that is printed already only opens the preview", async () => {
  const document = await openAt(shader("let a = pos.x; // @print a"), ["let |a"]);
  assert.equal(await command("print"), undefined);
  assert.equal(document.isDirty, false);
  await expectPreviewOf(`print-${files}.wgsl`);
});

test("where there is no value, or the file has an error, printing says so and changes nothing", async () => {
  const sound = await openAt(shader("let a = pos.x;"), ["@frag|ment"]);
  assert.equal(await command("print"), "Put the cursor on a name, or select an expression.");
  const broken = await openAt(shader("let a = pos.x;", "let b = nothing;"), ["let |a"]);
  assert.match((await command("print")) ?? "", /the file has an error\. Line 4: .*nothing/);
  assert.deepEqual([sound.isDirty, broken.isDirty, previewTabs()], [false, false, []]);
});

test("removing takes the listed value under the cursor, or the prints on the cursor's line", () =>
  check({
    name: "removePrint",
    before: ["let a = pos.x; // @print a, pos.y", "let b = a; // @print b", "// @print a + b"],
    cursors: ["pos.|y", "|let b", "let b = |a"],
    after: ["let a = pos.x; // @print a", "let b = a;", "// @print a + b"],
  }));

test("removing from a line with no print asks which one is meant", async () => {
  const document = await openAt(shader("let a = pos.x; // @print a"), ["|return"]);
  const done = command("removePrint");
  await eventually(async () => {
    await vscode.commands.executeCommand("workbench.action.acceptSelectedQuickOpenItem");
    assert.equal(document.getText(), shader("let a = pos.x;"));
  });
  assert.equal(await done, undefined);
  assert.match((await command("removePrint")) ?? "", /has no debug prints/);
});

test("removing all prints keeps other comments, even in a file with an error", () =>
  check({
    name: "removeAllPrints",
    lineEnd: "\r\n",
    before: ["let a = pos.x; // left @print a", "// @print a", "let b = oops; // @print"],
    cursors: ["|return"],
    after: ["let a = pos.x; // left", "let b = oops;"],
  }));
