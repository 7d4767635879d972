import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { costly } from "./shaders";
import { shareEditor, tidyAfterEach } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

tidyAfterEach(() => editor);

test("a smaller picture keeps the pin in its place, and the debugger keeps the size that was asked for", async () => {
  await panel.open("shrunken.wgsl", costly("var v = floor(pos.x); // @print v"));
  await panel.choose("Picture size", "1920 × 1080");
  await expect.poll(() => panel.size()).toEqual([1920, 1080]);
  await panel.frame.locator(".inputs summary").first().click();
  await panel.pane("Picture").press("Enter");
  const column = async () => Number(/v = (\d+)/.exec((await panel.inlineValues()).join())?.[1]);
  await expect.poll(column).toBe(960);

  await panel.type("passes", "20000");
  await panel.badge("shrunk").waitFor();
  const [width] = await panel.size();
  const middle = Math.floor((960.5 * width) / 1920);
  await expect.poll(column).toBe(middle);

  await editor.runCommand("View: Focus First Editor Group");
  await editor.page.keyboard.press("F5");
  await expect.poll(() => panel.text(".debugging h2")).toContain(`Debugging pixel ${middle},`);
  await panel.pane("Picture").press("ArrowRight");
  await expect.poll(() => panel.text(".debugging h2")).toContain(`Debugging pixel ${middle + 1},`);
  expect(await panel.texts(".badge.warning")).toContain("Smaller");

  await panel.type("passes", "1");
  await expect.poll(() => panel.size()).toEqual([1920, 1080]);
  await expect
    .poll(() => panel.text("[aria-label=Pixel] .print .value"))
    .toBe(String(Math.floor(((middle + 1.5) * 1920) / width)));
});
