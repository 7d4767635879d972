import { afterAll, afterEach, beforeAll } from "vitest";
import { type Editor, type EditorOptions, launchEditor } from "../rig/editor";
import { ATTEMPT, retry } from "../rig/retry";
import { Panel } from "./panel";

/** One editor for all the tests of a file. A failed test leaves a screenshot in test/.output. */
export function shareEditor(
  options: EditorOptions,
  receive: (editor: Editor, panel: Panel) => void,
): void {
  let editor: Editor | undefined;
  beforeAll(async () => {
    editor = await launchEditor(options);
    receive(editor, new Panel(editor));
    await hideSideBar(editor);
  });
  afterEach(async ({ task }) => {
    if (task.result?.state !== "fail") return;
    await editor?.screenshot(`failed-${task.name.replace(/\W+/g, "-")}`);
  });
  afterAll(() => editor?.close());
}

/** Leaves the preview half of the window. */
export async function hideSideBar(editor: Editor): Promise<void> {
  const sideBar = editor.page.locator(".part.sidebar");
  await retry("hide the side bar", async () => {
    if (await sideBar.isVisible()) await editor.page.keyboard.press("ControlOrMeta+b");
    await sideBar.waitFor({ ...ATTEMPT, state: "hidden" });
  });
}
