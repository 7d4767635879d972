import assert from "node:assert/strict";
import { Worker } from "node:worker_threads";
import * as vscode from "vscode";
import { Views } from "../../src/extension/views";
import { INITIAL_VIEW } from "../../src/protocol/state";
import {
  changeFiles,
  command,
  create,
  eventually,
  expectPreviewOf,
  expectProblems,
  inWorkspace,
  newStorage,
  show,
} from "./editor";
import { test } from "./runner";
import { NOT_UNIFORM, shader, uniformityError } from "./shaders";

const values = { gain: { type: "f32", components: [0x3e800000] } };

/** Sets an input of the file, does something to it, and gives what the next window would find. */
async function savedAfter(uri: vscode.Uri, act: () => Promise<unknown>): Promise<string[]> {
  const storage = newStorage();
  const views = new Views(storage);
  views.set(uri, { ...INITIAL_VIEW, values });
  await act().finally(() => views.dispose());
  const next = new Views(storage);
  next.dispose();
  return storage.keys().map((key) => {
    const own = vscode.Uri.parse(key.replace("inputs ", ""));
    assert.deepEqual(next.get(own).values, values);
    return vscode.workspace.asRelativePath(own);
  });
}

test("saved inputs follow a rename of their file or folder, and outlast its deletion", async () => {
  const { document } = await create("inputs here/a.wgsl", shader());
  const saved = await savedAfter(document.uri, async () => {
    await changeFiles((edit) => edit.renameFile(document.uri, inWorkspace("inputs here/b.wgsl")));
    await changeFiles((edit) => edit.renameFile(inWorkspace("inputs here"), inWorkspace("there")));
    await changeFiles((edit) => edit.deleteFile(inWorkspace("there/b.wgsl")));
  });
  assert.deepEqual(saved, ["there/b.wgsl"]);
});

test("saved inputs follow an untitled shader into its file, though saving adds a line", async () => {
  const uri = inWorkspace("first saved.wgsl").with({ scheme: "untitled", authority: "" });
  const editor = await show(uri);
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), shader().trimEnd()));
  const files = vscode.workspace.getConfiguration("files");
  await files.update("insertFinalNewline", true, true);
  const saved = await savedAfter(uri, async () => {
    await vscode.commands.executeCommand("workbench.action.files.save");
    await eventually(() => assert.ok(editor.document.isClosed));
  }).finally(() => files.update("insertFinalNewline", undefined, true));
  assert.deepEqual(saved, ["first saved.wgsl"]);
});

test("a panel that an earlier extension host left gives way to the new one", async () => {
  await create("left.wgsl", shader());
  const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  vscode.window.createWebviewPanel("wgslLens.preview", "Preview earlier.wgsl", beside);
  await expectPreviewOf("earlier.wgsl");
  await command("openPreview");
  await expectPreviewOf("left.wgsl");
});

test("an included file that is renamed or deleted is named, and the preview recovers with it", async () => {
  const [part, other] = [inWorkspace("part.wgsl"), inWorkspace("other part.wgsl")];
  await create("part.wgsl", "const K = 1.0;");
  const { document } = await create(
    "whole.wgsl",
    `// @include "part.wgsl"\n${shader(NOT_UNIFORM, "_ = K;")}`,
  );
  const expectMissing = () =>
    eventually(() => {
      const [first] = vscode.languages
        .getDiagnostics(document.uri)
        .filter(({ range }) => range.start.line === 0);
      assert.match(first.message, /part\.wgsl/);
    });
  await command("openPreview");
  await expectProblems(document.uri, uniformityError(4));
  await changeFiles((edit) => edit.renameFile(part, other));
  await expectMissing();
  await changeFiles((edit) => edit.renameFile(other, part));
  await expectProblems(document.uri, uniformityError(4));
  await changeFiles((edit) => edit.deleteFile(part));
  await expectMissing();
});

test("when the debugger's worker crashes, the session ends and says why, and another can start", async () => {
  await create("crash.wgsl", shader());
  const said: string[] = [];
  const tracker = vscode.debug.registerDebugAdapterTrackerFactory("wgsl-lens", {
    createDebugAdapterTracker: () => ({
      onDidSendMessage: ({ event, body }) => said.push(event === "output" ? body.output : event),
    }),
  });
  const start = async () => {
    said.length = 0;
    await command("debug");
    await eventually(() => assert.ok(said.includes("stopped")));
  };
  const ended = () => eventually(() => assert.equal(vscode.debug.activeDebugSession, undefined));
  const real: unknown = Reflect.get(Worker.prototype, "postMessage");
  try {
    await start();
    // Given null in place of a step, the worker dies of an uncaught error.
    Worker.prototype.postMessage = new Proxy(real as Worker["postMessage"], {
      apply: (post, worker, [message]) =>
        post.call(worker, message.command === "next" ? null : message),
    });
    void vscode.debug
      .activeDebugSession!.customRequest("next", { threadId: 1 })
      .then(undefined, String);
    await ended();
    assert.match(said.join(), /The debugger has stopped.*bug of its own/);
    await start();
  } finally {
    Reflect.set(Worker.prototype, "postMessage", real);
    tracker.dispose();
    await vscode.debug.stopDebugging();
    await ended();
  }
});
