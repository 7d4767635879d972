import { afterEach, expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import { type Panel, writeShader } from "./panel";
import { MAIN } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const texts = async (selector: string) =>
  (await editor.page.locator(selector).allInnerTexts()).map((own) =>
    own.replace(/\s+/g, " ").trim(),
  );
const stack = () => texts(".debug-call-stack .stack-frame");
const variables = () => texts(".debug-variables .expression");
const consoleText = async () => (await texts(".repl .monaco-list-row")).join("\n");
const toolbar = (name: string) =>
  editor.page
    .locator(`.debug-toolbar [aria-label^="${name} ("], .debug-toolbar [aria-label="${name}"]`)
    .first();

async function debugPixel(x: number, y: number): Promise<void> {
  await panel.moveTo(x, y);
  await editor.page.mouse.down({ button: "right" });
  await editor.page.mouse.up({ button: "right" });
  await editor.chooseMenuItem("Debug This Pixel");
}

afterEach(async ({ task }) => {
  if (task.result?.state !== "fail") await editor.tidy();
});

test("a right-click on a pixel leads to the line of its hazard, and steps back from there", async () => {
  await panel.open("faults/zero-normal.wgsl");
  await debugPixel(37, 21);
  await expect.poll(stack).toEqual(["main zero-normal.wgsl 4:16"]);
  await expect
    .poll(() => texts(".exception-widget .description"))
    .toEqual([
      expect.stringContaining("is outside its domain, given pos.xy - vec2f(37.5, 21.5) = (0, 0)."),
    ]);
  await expect.poll(() => panel.text(".debugging h3")).toBe("Debugging pixel 37, 21");
  await editor.screenshot("debugger-hazard");

  await toolbar("Step Over").click();
  await expect.poll(stack).toEqual(["main zero-normal.wgsl 5:5"]);
  await expect.poll(variables).toContain("away = (NaN, NaN)");
  await expect
    .poll(() => editor.page.locator(".view-lines").first().innerText())
    .toMatch(/away\s=\s\(NaN/);
  await editor.screenshot("debugger-stepped");

  await toolbar("Step Back").click();
  await expect.poll(stack).toEqual(["main zero-normal.wgsl 4:16"]);
  await toolbar("Step Back").click();
  await expect.poll(stack).toEqual(["main zero-normal.wgsl 4:5"]);
  await expect.poll(variables).not.toContain("away = (NaN, NaN)");
});

test("the preview follows the debugger's pixel, inputs and line, until the text is edited", async () => {
  await writeShader(editor, "shade.wgsl", [
    "fn shade(x: f32) -> f32 {",
    "  return fract(sin(x * 1e9) * 43758.5);",
    "}",
  ]);
  await panel.open("stepped.wgsl", [
    '// @include "shade.wgsl"',
    "@group(0) @binding(0) var<uniform> edge: f32; // @set edge = 100",
    MAIN,
    "  if pos.x < edge {",
    "    return vec4f(shade(pos.y), 0.2, 0.6, 1.0);",
    "  }",
    "  return vec4f(0.3, 0.5, 0.3, 1.0);",
    "}",
  ]);
  const [width, height] = await panel.size();
  const tally = (columns: number) =>
    `${(columns * height).toLocaleString("en")} of ${(width * height).toLocaleString("en")} pixels reach line 5, on the CPU.`;
  await panel.click(20, 30);
  await editor.selectText(5, "return");
  await editor.page.keyboard.press("F9");
  await editor.page.keyboard.press("F5");
  await expect.poll(stack).toEqual(["main stepped.wgsl 5:5"]);
  await expect.poll(() => panel.text(".debugging h3")).toBe("Debugging pixel 20, 30");
  await expect.poll(consoleText).toContain("The GPU's colour here differs from the CPU's");

  await panel.frame.getByRole("checkbox", { name: "Shade the pixels" }).click();
  await expect.poll(() => panel.text(".debugging .tally")).toBe(tally(100));
  await editor.screenshot("debugger-shading");

  await editor.runCommand("Debug Console: Focus on Debug Console View");
  await editor.page.keyboard.insertText("edge = 50");
  await editor.page.keyboard.press("Enter");
  await expect.poll(() => panel.text(".debugging .tally")).toBe(tally(50));

  const { width: paneWidth, height: paneHeight } = await panel.look();
  await panel.click(paneWidth >> 1, paneHeight >> 1);
  await expect.poll(stack).toEqual(["main stepped.wgsl 4:3"]);
  await expect.poll(() => panel.text(".debugging h3")).not.toBe("Debugging pixel 20, 30");

  await editor.selectText(4, "if");
  await editor.page.keyboard.insertText("\nif");
  await expect.poll(stack).toEqual([]);
  await expect.poll(() => panel.text(".debugging .caveat")).toContain("has been edited");
  await editor.screenshot("debugger-edited");
});
