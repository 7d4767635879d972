import { expect, test } from "vitest";
import { MAX_LOOP_LIMIT } from "../../src/scene/scene";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { CLOCK, COORDINATES, MAIN, printing } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor(
  { webgpu: false, theme: "Light Modern", settings: { "wgslLens.loopLimit": MAX_LOOP_LIMIT } },
  (...shared) => ([editor, panel] = shared),
);

const badges = () => panel.texts(".badge");

test("with no adapter, the CPU draws the picture and the digits, and says so", async () => {
  await panel.open("cpu.wgsl", printing(COORDINATES, 2, 5));
  await expect.poll(badges).toEqual(["CPU"]);
  expect(await panel.badge("cpu").getAttribute("title")).toContain("no WebGPU adapter");

  await panel.moveTo(51, 102);
  await expect.poll(() => panel.digits()).toEqual(["area = 5278.75", "sum = 51, 153, 306"]);
  expect(await panel.text(".color")).toBe("Colour (0.2, 0.4, -2.5, 5278.75)");
  expect(await panel.text(".card .caveat")).toBe("computed by the CPU");
  await expect
    .poll(() => panel.inlineValues())
    .toEqual(["(CPU) area = 5278.75", "(CPU) sum = 51, 153, 306"]);
  const picture = await panel.look();
  // The workbench casts a faint shadow on the very edge of a panel.
  const last = [picture.width - 20, picture.height - 2];
  for (const [x, y] of [[51, 102], [1, 3], last]) {
    expect(picture.rgbAt(x, y)).toEqual([x % 256, y % 256, 0]);
  }
  await editor.screenshot("cpu");
});

test("a slow picture is called coarse, and meanwhile hovering gives exact values", async () => {
  await panel.open("slow.wgsl", [
    "@group(0) @binding(0) var<uniform> time: f32;",
    MAIN,
    "  var total = 0; // @print i32(pos.x)",
    "  for (var i = 0; i < 400000; i++) { total += i32(pos.x); }",
    "  return vec4f(f32(total) / 2.8e8, pos.y / 600.0, fract(time), 1.0); // @print total",
    "}",
  ]);
  await panel.moveTo(37, 5);
  await expect.poll(() => panel.digits()).toEqual(["i32(pos.x) = 37", "total = 14800000"]);
  expect(await badges()).toEqual(["Coarse while playing", "CPU"]);
  await panel.button("Pause").click();
  await expect.poll(badges).toEqual([expect.stringMatching(/^Coarse, /), "CPU"]);
  await editor.screenshot("cpu-coarse");
});

test("an edit gets past a pixel that would take many minutes", async () => {
  await panel.open("stuck.wgsl", [
    MAIN,
    "  var v = 0u;",
    "  for (var i = 0; i < 2; i++) {",
    "    for (var j = 0; j < i * 0; j++) { for (var k = 0; k < 999999; k++) { v += 3u; } }",
    "  }",
    "  return vec4f(f32(v), 1.0, 0.0, 1.0); // @print v",
    "}",
  ]);
  await expect.poll(() => panel.digits()).toEqual(["v = 0"]);
  await editor.selectText(4, "i * 0");
  await editor.page.keyboard.insertText("9999");
  await expect.poll(badges).toContain("Updating…");
  await editor.selectText(4, "999999");
  await editor.page.keyboard.insertText("0");
  await editor.selectText(2, "0u");
  await editor.page.keyboard.insertText("7u");
  await expect.poll(() => panel.digits()).toEqual(["v = 7"]);
});

test("a picture of an earlier time says that it is being updated", async () => {
  await panel.open("later.wgsl", [
    "@group(0) @binding(0) var<uniform> time: f32;",
    MAIN,
    "  var v = 0u;",
    "  while time < 0.0 { for (var k = 0; k < 999999; k++) { v += 3u; } }",
    "  return vec4f(f32(v), 1.0, 0.0, 1.0); // @print time",
    "}",
  ]);
  const time = panel.frame.getByRole("textbox");
  await time.fill("2");
  await time.press("Enter");
  await expect.poll(() => panel.digits()).toEqual(["time = 2"]);
  await expect.poll(badges).toEqual(["CPU"]);
  await time.fill("-1");
  await time.press("Enter");
  await expect.poll(badges).toEqual(["Updating…", "CPU"]);
  expect(await panel.digits()).toEqual(["time = 2"]);
});

test("pausing finishes the picture, at the time that is shown", async () => {
  await panel.open("clock.wgsl", CLOCK);
  const time = async () => Number(await panel.frame.getByRole("textbox").inputValue());
  await expect.poll(time).toBeGreaterThan(0);
  await panel.button("Pause").click();
  const now = await time();
  await expect.poll(() => panel.digits()).toEqual([`now = ${now}`]);
  await expect.poll(badges).toEqual(["CPU"]);
  const picture = await panel.look();
  expect(Math.abs(picture.rgbAt(10, 10)[0] - (now % 1) * 255)).toBeLessThan(0.6);
});

test("the CPU fills the vertex table, and runs a scene that keeps once for each step", async () => {
  await panel.open("print/vertex.wgsl");
  await expect.poll(() => panel.text(".vertices tbody")).toContain("2 3, -1 (3, -1) (3, -1, 0, 1)");
  expect(await panel.text(".vertices summary")).toContain("computed by the CPU");

  await panel.open("counting.wgsl", [
    "// @set scene:keep = true",
    "@group(0) @binding(0) var<storage, read_write> runs: u32; // @set runs = 0",
    MAIN,
    "  if all(pos.xy < vec2f(1.0)) { runs += 1; }",
    "  return vec4f(1.0);",
    "}",
  ]);
  await panel.button("Pause").click();
  await panel.frame.getByText("Buffer runs").click();
  await panel.button("Start afresh").click();
  await panel.button("Run one more frame").click({ clickCount: 2 });
  await expect.poll(() => panel.text(".steps, .buffers tbody")).toBe("Run 3 | runs u32 3");
});

test("the CPU shows a value as the picture, and the digit grid", async () => {
  await panel.open("cpu-value.wgsl", [
    MAIN,
    "  let v = floor(pos.xy) * vec2f(1.0, -2.0); // @print v",
    "  return vec4f(pos.xy, 0.25, 1.0);",
    "}",
  ]);
  await panel.choose("Picture size", "64 × 64");
  await panel.button("Show v as the picture").click();
  await expect
    .poll(() => panel.texts(".figures tr"))
    .toEqual(["x min 0 max 63 mean 31.5 NaN 0", "y min -126 max -0 mean -63 NaN 0"]);
  await expect.poll(() => panel.text(".value-card .caveat")).toBe("computed by the CPU");
  await panel.button("Go to the maximum, 63").click();
  for (let step = 0; step < 3; step++) await panel.pane("Picture").press("+");
  await expect.poll(() => panel.cell(-1, 1)).toEqual(["62", "-2"]);
  await editor.screenshot("cpu-value");
  await panel.button("Back to the picture").click();
  await expect.poll(() => panel.cell(-1, 1)).toEqual(["62.5", "1.5", "0.25", "1"]);
  await panel.choose("Picture size", "Fit panel");
});
