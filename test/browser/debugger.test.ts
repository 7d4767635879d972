import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import { type Panel, writeShader } from "./panel";
import { MAIN } from "./shaders";
import { shareEditor, tidyAfterEach } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

/** Each row's parts, with a space between them. */
const rows = (selector: string, parts: string[]): Promise<string[]> =>
  editor.page
    .locator(selector)
    .evaluateAll(
      (all, own) =>
        all.map((row) => own.map((part) => row.querySelector(part)?.textContent?.trim()).join(" ")),
      parts,
    );
const stack = () =>
  rows(".debug-call-stack .stack-frame", [".label", ".file-name", ".line-number"]);
const variables = () => rows(".debug-variables .expression", [".name", ".value"]);
const exception = () => rows(".exception-widget", [".description"]);
const title = () => panel.text(".debugging h2");
const toolbar = (name: string) =>
  editor.page.locator(".debug-toolbar").getByRole("button", { name }).first();

async function debugPixel(x: number, y: number): Promise<void> {
  await panel.moveTo(x, y);
  await editor.page.mouse.down({ button: "right" });
  await editor.page.mouse.up({ button: "right" });
  await editor.chooseMenuItem("Debug This Pixel");
}

tidyAfterEach(() => editor);

test("a right-click on a pixel leads to the line of its hazard, and steps back from there", async () => {
  await panel.open("faults/zero-normal.wgsl");
  await debugPixel(37, 21);
  await expect.poll(stack).toEqual(["main zero-normal.wgsl 4:16"]);
  await expect
    .poll(exception)
    .toEqual([
      expect.stringContaining("is outside its domain, given pos.xy - vec2f(37.5, 21.5) = (0, 0)."),
    ]);
  await expect.poll(title).toBe("Debugging pixel 37, 21");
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
  await expect.poll(title).toBe("Debugging pixel 20, 30");
  const notification = editor.page.locator(".notification-list-item-message");
  await notification.getByText("The GPU's colour here differs from the CPU's").waitFor();
  await editor.runCommand("Clear All Notifications");

  await panel.frame.getByRole("checkbox", { name: "Shade the pixels" }).click();
  await expect.poll(() => panel.text(".debugging .reached")).toBe(tally(100));
  await editor.screenshot("debugger-shading");

  await editor.page.locator(".repl-input-wrapper .view-lines").click();
  await editor.page.keyboard.insertText("edge = 50");
  await editor.page.keyboard.press("Enter");
  await expect.poll(() => panel.text(".debugging .reached")).toBe(tally(50));

  const { width: paneWidth, height: paneHeight } = await panel.look();
  await panel.click(paneWidth >> 1, paneHeight >> 1);
  await expect.poll(stack).toEqual(["main stepped.wgsl 4:3"]);
  await expect.poll(title).not.toBe("Debugging pixel 20, 30");

  await editor.selectText(4, "if");
  await editor.page.keyboard.insertText("\nif");
  await expect.poll(stack).toEqual([]);
  await expect.poll(() => panel.text(".debugging .caveat")).toContain("has been edited");
  await editor.screenshot("debugger-edited");
});

test("a witness, a vertex's row and an invocation each lead to their own run", async () => {
  await panel.open("stages.wgsl", [
    "@group(0) @binding(0) var<uniform> gain: f32; // @range gain = 0..1",
    "@vertex fn vs(@builtin(vertex_index) v: u32) -> @builtin(position) vec4f {",
    "  let corner = vec2f(f32(v / 2), f32(v % 2)) * 4.0 - 1.0; // @print",
    "  return vec4f(corner, 0, 1);",
    "}",
    MAIN,
    "  return vec4f(gain); // @assert gain < 1.0",
    "}",
    "@compute @workgroup_size(4) fn idle(@builtin(local_invocation_index) lane: u32) {}",
  ]);
  await panel.frame.locator(".vertices tbody tr").nth(2).click({ button: "right" });
  await editor.chooseMenuItem("Debug This Vertex");
  await expect.poll(stack).toEqual(["vs stages.wgsl 3:3"]);
  await expect.poll(variables).toContain("v = 2");
  await editor.screenshot("debugger-vertex");

  await editor.runCommand("WGSL Lens: Show Proof Panel");
  await panel.frame.locator(".verdicts").getByRole("button", { name: "Debug" }).click();
  await expect.poll(exception).toEqual(["`gain < 1.0` is asserted, and is false, given gain = 1."]);
  await editor.screenshot("debugger-witness");

  await panel.choose("Entry point", "idle (compute)");
  await panel.type("Invocation to print", "3");
  await panel.frame.locator(".invocation").getByRole("button", { name: "Debug" }).click();
  await expect.poll(title).toBe("Debugging invocation 3, 0, 0");
  await expect.poll(variables).toContain("lane = 3");
  await editor.screenshot("debugger-invocation");
});
