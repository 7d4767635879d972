import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { CLOCK, MAIN, flat } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const corner = async () => (await panel.look()).rgbAt(10, 10);
const time = () => panel.frame.getByRole("textbox", { name: "Time in seconds" });

test("typing redraws, and an error keeps the last picture, marked stale", async () => {
  const { keyboard } = editor.page;
  await panel.open("live.wgsl", flat("0.2"));
  await expect.poll(corner).toEqual([51, 0, 0]);
  await editor.selectText(2, "0.2");
  await keyboard.type("0.8");
  await expect.poll(corner).toEqual([204, 0, 0]);
  await expect.poll(() => panel.inlineValues()).toEqual(["red = 0.8"]);

  await keyboard.insertText(" * missing");
  await expect.poll(() => panel.texts(".badge")).toEqual(["Stale"]);
  expect(await corner()).toEqual([204, 0, 0]);
  expect(await panel.digits()).toEqual(["(stale)", "red = 0.8"]);
  await panel.moveTo(100, 100);
  await expect.poll(() => panel.text(".card header")).toContain("Pixel 100, 100 stale");
  expect(await panel.inlineValues()).toEqual([]);
  expect(await panel.text(".notice")).toMatch(/^line 2: .*missing/);

  await editor.runCommand("View: Focus Problems (Errors, Warnings, Infos)");
  await expect
    .poll(() => panel.problems())
    .toEqual([expect.stringMatching(/missing.*Ln 2, Col 19/)]);
  await editor.screenshot("stale");
  await panel.frame.getByRole("alert").getByRole("button", { name: "line 2" }).click();
  await expect.poll(() => panel.cursorPosition()).toBe("Ln 2, Col 19");

  for (let left = "missing".length; left > 0; left--) await keyboard.press("Delete");
  await keyboard.insertText("0.5");
  await expect.poll(corner).toEqual([102, 0, 0]);
  expect(await panel.texts(".badge")).toEqual([]);
  await expect.poll(() => panel.problems()).toEqual([]);
});

test("an endless loop gives a picture and a warning on that loop", async () => {
  await panel.open("faults/endless-loop.wgsl");
  await expect.poll(() => panel.texts(".badge")).toContain("Loop stopped");
  await editor.runCommand("View: Focus Problems (Errors, Warnings, Infos)");
  await expect
    .poll(() => panel.problems())
    .toEqual([expect.stringMatching(/loop was stopped.*Ln 5,/)]);

  // How large the picture is depends on how fast the GPU is, so it is found from its middle.
  const picture = await panel.look();
  const [x, y] = [Math.floor(picture.width / 2) + 40, Math.floor(picture.height / 2)];
  expect(picture.rgbAt(x, y)).toEqual([255, 0, 0]);
  await panel.click(x, y);
  await expect.poll(() => panel.text(".card .caveat")).toMatch(/^a loop was stopped/);
  await editor.screenshot("endless-loop");
  const [width] = await panel.size();
  for (let left = width; left > 0; left -= 10) await editor.page.keyboard.press("Shift+ArrowLeft");
  await expect.poll(() => panel.text(".color")).toBe("Colour (0.015625, 0, 0, 1)");
  expect(await panel.text(".card .caveat")).toMatch(/^(in a smaller picture.*)?$/);
  await editor.runCommand("View: Toggle Panel Visibility");
});

test("an endless loop that was quick in a small picture is not let loose on a large one", async () => {
  await panel.open("grown.wgsl", [
    "const STEP = 1;",
    MAIN,
    "  var v = 0.0;",
    "  for (var i = 0; i < 2; i += STEP) { for (var j = 0; j < 20; j++) { v += sin(v + pos.x); } }",
    "  return vec4f(fract(v), 0.0, 0.0, 1.0);",
    "}",
  ]);
  await panel.choose("Picture size", "64 × 64");
  await expect.poll(() => panel.size()).toEqual([64, 64]);
  await editor.selectText(1, "1");
  await editor.page.keyboard.insertText("0");
  await expect.poll(() => panel.texts(".badge")).toContain("Loop stopped");

  await panel.choose("Picture size", "1920 × 1080");
  await expect.poll(() => panel.texts(".badge")).toEqual(["Loop stopped", "Smaller"]);
  expect((await panel.size())[0]).toBeLessThan(1920);
});

test("when the engine fails, the picture that stays is marked stale", async () => {
  await panel.open("failing.wgsl", flat("0.2"));
  await expect.poll(() => panel.digits()).toEqual(["red = 0.2"]);
  const repairProbes = await panel.breakCalls("GPURenderPassEncoder", "setScissorRect");
  await editor.selectText(2, "0.2");
  await editor.page.keyboard.insertText("0.4");
  await expect.poll(() => panel.texts(".badge")).toEqual(["Stale", "Engine failed"]);
  expect(await panel.digits()).toEqual(["(stale)", "red = 0.2"]);
  await repairProbes();

  const repairCompiler = await panel.breakCalls("GPUDevice", "createShaderModule");
  await editor.page.keyboard.insertText("5");
  await editor.runCommand("View: Focus Problems (Errors, Warnings, Infos)");
  await expect
    .poll(() => panel.problems())
    .toEqual([expect.stringMatching(/broken on purpose.*Ln 1,/)]);
  await repairCompiler();
  await editor.runCommand("View: Toggle Panel Visibility");

  await editor.runCommand("View: Focus First Editor Group");
  await editor.page.keyboard.insertText("6");
  await expect.poll(() => panel.digits()).toEqual(["red = 0.456"]);
  expect(await panel.texts(".badge")).toEqual([]);
});

test("while time runs, the digits are those of the frame that they are drawn on", async () => {
  await panel.open("clock.wgsl", CLOCK);
  const seen = new Set<number>();
  while (seen.size < 5) {
    const picture = await panel.look();
    const now = Number(picture.digits()[0]?.replace("now = ", ""));
    expect(Math.abs(picture.rgbAt(10, 10)[0] - (now % 1) * 255)).toBeLessThan(0.6);
    seen.add(now);
  }
});

test("time can be paused, scrubbed, typed and reset, and a paused preview is idle", async () => {
  await panel.open("scrub.wgsl", CLOCK);
  await panel.button("Pause").click();
  await panel.frame.getByRole("slider", { name: "Time" }).click();
  const readout = async () => Number(await time().inputValue());
  await expect.poll(readout).toBeGreaterThan(5);
  const scrubbed = await readout();
  await expect.poll(() => panel.digits()).toEqual([`now = ${scrubbed}`]);

  await time().fill("2.25");
  await time().press("Enter");
  await expect.poll(() => panel.digits()).toEqual(["now = 2.25"]);
  await panel.button("Reset time").click();
  await expect.poll(() => panel.digits()).toEqual(["now = 0"]);

  const submits = await panel.countCalls("GPUQueue", "submit");
  await panel.passFrames(20);
  expect(await submits()).toBe(0);
  await panel.button("Play").click();
  await expect.poll(submits).toBeGreaterThan(5);
});

test("a shader that does not follow time is not redrawn, and entry points can be chosen", async () => {
  await panel.open("entries.wgsl", [
    ...flat("1.0"),
    MAIN.replace("main", "other"),
    "  return vec4f(0.0, 0.0, 1.0, 1.0);",
    "}",
  ]);
  await expect.poll(() => panel.digits()).toEqual(["red = 1"]);
  const submits = await panel.countCalls("GPUQueue", "submit");
  await panel.passFrames(20);
  expect(await submits()).toBe(0);

  await panel.choose("Entry point", "other");
  await expect.poll(corner).toEqual([0, 0, 255]);
  expect(await panel.digits()).toEqual(["red = not reached"]);

  await editor.selectText(2, "1.0");
  await editor.page.keyboard.insertText("missing");
  await expect.poll(() => panel.texts(".badge")).toEqual(["Stale"]);
  await panel.choose("Entry point", "main");
  expect(await panel.text(".facts")).toMatch(/· other$/);
});

test("a lost device is replaced, and in the end gives way to the CPU", async () => {
  await panel.open("lost.wgsl", flat("0.6"));
  await panel.loseDevice();
  await expect.poll(() => panel.digits()).toEqual(["red = 0.6"]);
  expect(await panel.texts(".badge")).toEqual([]);

  await panel.loseDevice();
  await panel.loseDevice();
  await expect.poll(() => panel.texts(".badge")).toEqual(["CPU"]);
  expect(await panel.badge("cpu").getAttribute("title")).toContain("device was lost");
  expect(await panel.digits()).toEqual(["red = 0.6"]);
});

test("a closed panel comes back with its time, size and pin", async () => {
  await panel.open("kept.wgsl", CLOCK);
  await time().fill("7.5");
  await time().press("Enter");
  await panel.choose("Picture size", "256 × 256");
  await panel.button("Play").hover();
  await expect.poll(() => panel.text(".card h2")).toBe("Middle pixel 128, 128");
  await panel.pane("Picture").press("ArrowLeft");
  await expect.poll(() => panel.text(".card h2")).toBe("Pinned pixel 127, 128");
  await editor.page.getByRole("tab", { name: "Preview kept.wgsl" }).click({ button: "middle" });
  await editor.page.locator("iframe.webview").waitFor({ state: "detached" });

  await editor.page.getByRole("button", { name: "Open Preview" }).click();
  await editor.page.mouse.move(0, 0);
  await expect.poll(() => panel.digits()).toEqual(["now = 7.5"]);
  expect(await panel.text(".card h2")).toBe("Pinned pixel 127, 128");
  expect(await panel.size()).toEqual([256, 256]);
});
