import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as vscode from "vscode";
import { Analyses } from "../../src/extension/analyses";
import { Views } from "../../src/extension/views";
import {
  command,
  create,
  eventually,
  expectProblems,
  newStorage,
  previewTabs,
  replace,
} from "./editor";
import { test } from "./runner";
import { NOT_UNIFORM, shader, uniformityError } from "./shaders";

const EDITS = Number(process.env.LEAK_EDITS ?? 30);

/** Each edit names other files, outside the workspace, so that each needs a watcher of its own. */
const named = (edit: number) => `"../leak-${edit}/gain.json"`;
const TEXT = `// @set gain = ${named(0)}\n@group(0) @binding(0) var<uniform> gain: f32;\n`;

/** Lists the listeners, watchers and the like that are made through the API and not yet disposed. */
async function counting(use: (living: () => string[]) => Promise<void>): Promise<void> {
  const living = new Map<object, string>();
  const repairs = [vscode.workspace, vscode.window, vscode.languages].flatMap((owner) =>
    Object.entries(Object.getOwnPropertyDescriptors(owner)).flatMap(([name, { value: real }]) => {
      if (!/^(on|create|register)/.test(name) || typeof real !== "function") return [];
      Reflect.set(owner, name, (...values: unknown[]) => {
        const made = real(...values);
        const dispose = made.dispose.bind(made);
        living.set(made, name);
        made.dispose = () => (living.delete(made), dispose());
        return made;
      });
      return () => Reflect.set(owner, name, real);
    }),
  );
  await use(() => [...living.values()].sort()).finally(() => repairs.forEach((repair) => repair()));
}

test("edits leave the host's watchers and listeners flat, and no earlier analysis is kept", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage: () => void = runInNewContext("gc");
  const { document } = await create("leaks.wgsl", TEXT + shader("_ = gain;"));
  await counting(async (living) => {
    const views = new Views(newStorage());
    const analyses = new Analyses(views);
    const made: WeakRef<object>[] = [];
    const note = async () =>
      void made.push(new WeakRef((await analyses.whenRead(document)).request));
    await note();
    const before = living();
    assert.ok(before.includes("createFileSystemWatcher"));
    for (let edit = 0; edit < EDITS; edit++) {
      await replace(document, named(edit), named(edit + 1));
      await note();
    }
    assert.deepEqual(living(), before);
    await eventually(() => {
      collectGarbage();
      assert.equal(made.filter((own) => own.deref()).length, 1);
    });
    vscode.Disposable.from(analyses, views).dispose();
    assert.deepEqual(living(), []);
  });
});

test("a preview adds no listener for an edit, and leaves none behind when it is closed", async () => {
  const { document } = await create("closing.wgsl", shader(NOT_UNIFORM));
  await counting(async (living) => {
    const listeners = () => living().filter((name) => name !== "createWebviewPanel");
    await command("openPreview");
    await expectProblems(document.uri, uniformityError(3));
    const before = listeners();
    assert.notDeepEqual(before, []);
    for (let line = 4; line < 7; line++) {
      await replace(document, "@fragment", "\n@fragment");
      await expectProblems(document.uri, uniformityError(line));
    }
    assert.deepEqual(listeners(), before);
    await vscode.window.tabGroups.close(previewTabs());
    await eventually(() => assert.deepEqual(listeners(), []));
  });
});
