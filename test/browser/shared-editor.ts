import { isDeepStrictEqual } from "node:util";
import { afterAll, afterEach, beforeAll, beforeEach } from "vitest";
import { type Editor, type EditorOptions, launchEditor } from "../rig/editor";
import { Panel } from "./panel";

/** Files that ask for just this take turns in one window, each in a folder of its own. */
const USUAL: EditorOptions = { webgpu: true };

let spare: Editor | undefined;

/**
 * One editor for all the tests of a file. A failed test leaves a screenshot in test/.output, and
 * its editor is replaced, so that neither its second try nor the next test meets what it left.
 */
export function shareEditor(
  options: EditorOptions,
  receive: (editor: Editor, panel: Panel) => void,
): void {
  const isUsual = isDeepStrictEqual(options, USUAL);
  let editor: Editor | undefined;
  const provide = async () => {
    if (editor) return;
    if (isUsual) [editor, spare] = [spare, undefined];
    editor ??= await launchEditor(options);
    if (isUsual) editor.moveToNewFolder();
    receive(editor, new Panel(editor));
  };
  let failures = 0;
  beforeAll(provide);
  beforeEach(async ({ task }) => {
    failures = task.result?.errors?.length ?? 0;
    await provide();
  });
  afterEach(async ({ task }) => {
    if ((task.result?.errors?.length ?? 0) === failures) return;
    const failed = editor;
    editor = undefined;
    await failed?.screenshot(`failed-${task.name.replace(/\W+/g, "-")}`).catch(() => undefined);
    await failed?.close();
  });
  afterAll(async () => {
    if (isUsual && (await editor?.tidy())) spare = editor;
    else await editor?.close();
  });
}

/** For tests that each need an empty window. A failed one keeps its own, for the screenshot. */
export function tidyAfterEach(current: () => Editor): void {
  afterEach(async ({ task }) => {
    if (task.result?.state !== "fail") await current().tidy();
  });
}
