import assert from "node:assert/strict";
import * as vscode from "vscode";
import {
  command,
  configure,
  create,
  expectProblems,
  inWorkspace,
  problemsIn,
  replace,
  show,
} from "./editor";
import { test } from "./runner";
import { ENDLESS_LOOP, NOT_UNIFORM, loopStopped, shader, uniformityError } from "./shaders";

test("by default only the previewed file has problems, and with `always` every open one", async () => {
  const bystander = await create("bystander.wgsl", shader("let t = iTime;"));
  const previewed = await create("previewed.wgsl", shader("let t = iMouse;"));
  await command("openPreview");
  await expectProblems(previewed.document.uri, /^error 3:11 .*iMouse/);
  assert.deepEqual(problemsIn(bystander.document.uri), []);

  await configure("diagnostics", "always");
  await expectProblems(bystander.document.uri, /^error 3:11 .*iTime/);
  await vscode.window.tabGroups.close(vscode.window.tabGroups.all[0].tabs[0]);
  await expectProblems(bystander.document.uri);
});

test("an error is on its own column after CRLF, tabs and emoji, and goes when it is mended", async () => {
  const text = shader("\t/* 🙂 */ let a = nothing;").replaceAll("\n", "\r\n");
  const { document } = await create("columns.wgsl", `\ufeff${text}`);
  await command("openPreview");
  await expectProblems(document.uri, /^error 3:21 .*nothing/);
  assert.equal(document.getText(vscode.languages.getDiagnostics(document.uri)[0].range), "nothing");
  await replace(document, "nothing;", "1.0; // @print absent");
  await expectProblems(document.uri, /^warning 3:36 .*absent/);
});

test("a file that cannot be drawn says why, but only while it is previewed", async () => {
  await configure("diagnostics", "always");
  const library = await create("library.wgsl", "fn one() -> f32 { return 1.0; }\n");
  await command("openPreview");
  await expectProblems(library.document.uri, /^warning 1:1 There is nothing to run/);
  await create("drawn.wgsl", shader());
  await expectProblems(library.document.uri);
});

test("the GPU compiler's error is on the user's own line, whatever was injected before it", async () => {
  const body = ["var a = pos.x; // @print a", "while a > 9.0 { a /= 2.0; } // @print", NOT_UNIFORM];
  const { document } = await create("injected.wgsl", shader(...body));
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(5));
  const [{ relatedInformation = [] }] = vscode.languages.getDiagnostics(document.uri);
  const noted = relatedInformation.map(({ location }) => document.getText(location.range));
  assert.ok(noted.includes("pos"), `The notes are on: ${noted.join(", ")}`);
});

test("an endless loop is stopped and marked, at the limit in the settings", async () => {
  await configure("loopLimit", 100);
  const { document } = await show(inWorkspace("faults/endless-loop.wgsl"));
  await command("openPreview");
  await expectProblems(document.uri, /^warning 5:5 This loop was stopped.* 100 passes/);
  await configure("loopLimit", 200);
  await expectProblems(document.uri, /^warning 5:5 This loop was stopped.* 200 passes/);
  await replace(document, "x += 0.0;", "x *= 0.5; // @print absent");
  await expectProblems(document.uri, /^warning 6:\d+ .*absent/);
});

test("choosing the CPU engine replaces what the GPU said", async () => {
  await configure("loopLimit", 8);
  const { document } = await create("engines.wgsl", shader(NOT_UNIFORM, ENDLESS_LOOP));
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(3));
  await configure("engine", "cpu");
  await expectProblems(document.uri, loopStopped(4, "8"));
});
