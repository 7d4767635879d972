import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import { locateText } from "../rig/source-text";
import type { Panel } from "./panel";
import { COORDINATES } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const KEPT = [
  "// @set scene:keep = true",
  "// @set runs = 0",
  "@group(0) @binding(0) var<storage, read_write> runs: u32;",
  "@compute @workgroup_size(1) fn main() {",
  "  let before = runs;",
  "  runs = before + 1;",
  "}",
];

async function pointAt(line: number, text: string): Promise<void> {
  const code = editor.page
    .locator(".editor-group-container")
    .first()
    .locator(".monaco-editor[data-uri]")
    .first();
  const { left, right, y } = await locateText(
    code,
    { line, text, occurrence: 1 },
    async () => undefined,
  );
  await editor.page.mouse.move((left + right) / 2 - 2, y);
  await editor.page.mouse.move((left + right) / 2, y);
}

const hover = () => editor.page.locator(".monaco-hover:visible", { hasText: "computed on" });

/** An open hover covers the lines above it. */
async function closeHover(): Promise<void> {
  await editor.page.mouse.move(0, 0);
  await hover().waitFor({ state: "hidden" });
}

/** Opens the hover afresh until it reads so, since one that opened too early stays as it is. */
async function expectHover(line: number, text: string, expected: string): Promise<void> {
  const read = async () => {
    await closeHover();
    await pointAt(line, text);
    const words = await hover()
      .innerText({ timeout: 10_000 })
      .catch(() => "");
    return words.replace(/\s+/g, " ").trim();
  };
  await expect.poll(read, { timeout: 60_000 }).toBe(expected);
}

async function chooseEngine(name: string): Promise<void> {
  await editor.runCommand("WGSL Lens: Choose Engine");
  await editor.page
    .locator(".quick-input-list .label-name", { hasText: new RegExp(`^${name}$`) })
    .first()
    .click();
}

const isDirty = () => editor.page.locator(".tab.active.dirty").count();

test("hovering code gives its value at the pinned pixel, of the text as it is now", async () => {
  await panel.open("peek.wgsl", COORDINATES);
  await panel.click(20, 10);
  const origin = "Pixel 20, 10, computed on the GPU.";
  await expectHover(5, "sum", `sum: i32 = 20, 60, 120 3 hits. ${origin}`);
  await editor.screenshot("editor-hover");
  await closeHover();
  await editor.selectText(2, "pos.x * pos.y");
  await expectHover(2, "pos", `pos.x * pos.y: f32 = 215.25 ${origin}`);
  expect([await isDirty(), await panel.texts(".print")]).toEqual([0, []]);

  await editor.page.keyboard.insertText("pos.y * 2.0");
  await expectHover(2, "area", `area: f32 = 21 ${origin}`);
});

test("a hover starts from what the scene has kept, on either engine, and leaves it", async () => {
  await panel.openUnseen("peek-kept.wgsl", KEPT);
  const steps = () => panel.text(".steps");
  await panel.button("Pause").click();
  for (const engine of ["GPU", "CPU"]) {
    if (engine === "CPU") {
      await chooseEngine("CPU");
      await panel.badge("cpu").waitFor();
    }
    await panel.button("Start afresh").click();
    await expect.poll(steps).toBe("Run 1");
    await panel.button("Run one more frame").click({ clickCount: 3 });
    await expect.poll(steps).toBe("Run 4");
    const origin = `Invocation 0, 0, 0, computed on the ${engine}. At run 4.`;
    await expectHover(5, "before", `(invocation 0, 0, 0) before: u32 = 3 ${origin}`);
    await panel.button("Run one more frame").click();
    await expect.poll(() => panel.text(".buffers tbody tr")).toBe("runs u32 5");
  }
  await chooseEngine("GPU");
  await panel.badge("cpu").waitFor({ state: "hidden" });
});

test("following the cursor shows its line's value as the picture", async () => {
  await panel.open("follow.wgsl", COORDINATES);
  await panel.choose("Picture size", "256 × 256");
  const figures = () => panel.text(".figures tr");
  await editor.selectText(5, "i32");
  await editor.page.keyboard.press("End");
  await editor.runCommand("WGSL Lens: Toggle Follow Cursor");
  await expect.poll(figures).toMatch(/^min 0 max 1,?530 /);
  await editor.selectText(2, "pos.y");
  await expect.poll(figures).toMatch(/^min 0.5 max 255.5 /);
  await editor.page.keyboard.press("Home");
  await expect.poll(figures).toMatch(/^min 0.25 max 65,?280.25 /);
  await editor.screenshot("follow-cursor");
  expect(await isDirty()).toBe(0);

  await editor.selectText(2, "pos.y");
  await editor.page.keyboard.insertText("-2.0");
  await expect.poll(figures).toMatch(/^min -511 max -1 /);
  await panel.button("Follow cursor").click();
  await expect.poll(figures).toBe("");
});

test("an export opens as a new file, with the pinned pixel at its top", async () => {
  await panel.open("exported.wgsl", COORDINATES.with(1, `${COORDINATES[1]} // @print`));
  await panel.click(20, 10);
  await expect.poll(() => panel.inlineValues()).toEqual(["area = 215.25"]);
  const { page } = editor;
  await editor.runCommand("WGSL Lens: Export Instrumented Shader");
  await page.locator(".quick-input-list .label-name", { hasText: "Digits" }).click();
  await page.getByText("The Pixel in Your Own App").waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".view-line", { hasText: /lens_pixel.*20u,\s10u/ }).waitFor();
  await editor.screenshot("export");
  await editor.runCommand("View: Revert and Close Editor");
});
