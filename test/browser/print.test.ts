import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import { writeShader, type Panel } from "./panel";
import { COORDINATES, MAIN, printing } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const heading = () => panel.text(".card h2");

test("right-clicking a name draws its value into the picture", async () => {
  await writeShader(editor, "plain.wgsl", COORDINATES);
  await editor.openFile("plain.wgsl");
  await editor.rightClickWord(2, "area");
  await editor.chooseMenuItem("Debug Print This Value");

  await expect.poll(heading).toMatch(/^Middle pixel/);
  const [x, y] = (await panel.size()).map((side) => Math.floor(side / 2));
  await expect.poll(() => panel.digits()).toEqual([`area = ${(x + 0.5) * (y + 0.5)}`]);
  expect(await panel.texts(".badge")).toEqual([]);

  await panel.moveTo(40, 20);
  await expect.poll(() => panel.digits()).toEqual(["area = 830.25"]);
});

test("hovering reads a pixel into the card and the editor, and compiles nothing", async () => {
  await panel.open("hover.wgsl", printing(COORDINATES, 2, 5, 8));
  const modules = await panel.countCalls("GPUDevice", "createShaderModule");
  const pipelines = await panel.countCalls("GPUDevice", "createRenderPipelineAsync");

  await panel.moveTo(10, 30);
  await expect.poll(heading).toBe("Pixel 10, 30");
  await panel.moveTo(51, 102);
  await expect.poll(heading).toBe("Pixel 51, 102");
  // A GPU may divide by multiplying, which moves the last digit.
  expect(await panel.text(".color")).toMatch(
    /^Colour \(0\.2(0{6}\d)?, 0\.4(0{6}\d)?, -2\.5, 5278\.75\)$/,
  );
  expect(await panel.texts(".print")).toEqual([
    "area 5278.75 f32 line 2",
    "sum 51 153 306 i32 line 5",
    "sum not reached i32 line 8",
  ]);
  const values = ["area = 5278.75", "sum = 51, 153, 306", "sum = not reached"];
  await expect.poll(() => panel.inlineValues()).toEqual(values);
  expect(await panel.digits()).toEqual(values);
  expect((await panel.look()).rgbAt(51, 102)).toEqual([51, 102, 0]);
  expect([await modules(), await pipelines()]).toEqual([0, 0]);

  // The count is alive: an edit does compile.
  await editor.selectText(11, "2.5");
  await editor.page.keyboard.type("3");
  await expect.poll(modules).toBeGreaterThan(0);
});

test("a click pins, arrows move the pin, values copy, and Escape unpins", async () => {
  const { keyboard } = editor.page;
  await panel.open("pin.wgsl", printing(COORDINATES, 2, 5));
  await panel.click(20, 10);
  await panel.moveTo(200, 200);
  await expect.poll(() => panel.text(".facts")).toContain("pointer at 200, 200");
  await expect.poll(heading).toBe("Pinned pixel 20, 10");

  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp", "Shift+ArrowDown"]) {
    await keyboard.press(key);
  }
  await expect.poll(heading).toBe("Pinned pixel 22, 19");
  const values = ["area = 438.75", "sum = 22, 66, 132"];
  await expect.poll(() => panel.inlineValues()).toEqual(values);
  expect(await panel.digits()).toEqual(values);

  await keyboard.press("ControlOrMeta+c");
  await expect.poll(() => panel.clipboard()).toContain("line 5: sum = 22, 66, 132");
  await panel.button("Copy area").click();
  await expect.poll(() => panel.clipboard()).toBe("438.75");

  await panel.click(30, 40);
  await expect.poll(heading).toBe("Pinned pixel 30, 40");
  await keyboard.press("Escape");
  await expect.poll(heading).toBe("Pixel 30, 40");

  await panel.button("line 5").click();
  await expect.poll(() => panel.cursorPosition()).toMatch(/^Ln 5,/);
});

test("after zooming and panning, the pixel that is read is the one under the pointer", async () => {
  await panel.open("zoom.wgsl", printing(COORDINATES, 2));
  await panel.moveTo(100, 80);
  await editor.page.mouse.wheel(0, -960);
  await expect.poll(() => panel.text(".zoom")).toBe("1600%");
  await expect.poll(heading).toBe("Pixel 100, 80");

  await panel.drag([100, 80], [164, 112], "Picture");
  await panel.moveTo(100, 80);
  await expect.poll(heading).toBe("Pixel 96, 78");
  const picture = await panel.look();
  expect(picture.rgbAt(100, 80)).toEqual([96, 78, 0]);
  // A row that is clear of the marker steps by one, every 16 pixels, with nothing in between.
  const reds = Array.from({ length: 64 }, (_, x) => picture.rgbAt(100 + x, 200)[0]);
  expect(reds).toEqual(reds.map((_, x) => 96 + Math.floor(x / 16)));

  await panel.click(100, 80);
  await panel.drag([400, 300], [100, 300], "Picture");
  await expect.poll(() => panel.digits()).toEqual(["(at 96, 78)", "area = 7575.25"]);

  await panel.frame.getByTitle("Show the whole picture").first().click();
  await expect.poll(() => panel.text(".zoom")).toBe("100%");
});

test("a long loop lists its passes a part at a time, and a discarded pixel says so", async () => {
  await panel.open("long.wgsl", [
    MAIN,
    "  for (var i = 0; i < 100; i++) { // @print",
    "  }",
    "  if pos.x < 32.0 { discard; }",
    "  return vec4f(1.0);",
    "}",
  ]);
  await panel.click(5, 5);
  await expect.poll(() => panel.text(".color")).toBe("Colour not drawn");
  expect(await panel.text(".print")).toContain("62 63 … of 100 passes.");
  await panel.button("Show more").click();
  await expect.poll(() => panel.texts(".pass")).toEqual([...Array(100).keys()].map(String));
});

test("guessed inputs are named, and Shift gives the shader the mouse", async () => {
  await panel.open("inputs.wgsl", [
    "struct U { mouse: vec2f, wobble: f32, gain: f32 } // @set gain = 3",
    "@group(0) @binding(0) var<uniform> u: U;",
    MAIN,
    "  let at = u.mouse; // @print at",
    "  return vec4f(at, u.wobble, u.gain);",
    "}",
  ]);
  await expect.poll(() => panel.texts(".badge")).toEqual(["1 guessed input"]);
  await editor.page.keyboard.down("Shift");
  await panel.moveTo(70, 30);
  await editor.page.keyboard.up("Shift");
  await panel.moveTo(10, 10);
  await expect.poll(() => panel.digits()).toEqual(["at = (70, 30)"]);

  await panel.frame.getByText("Inputs (1 guessed)").click();
  await expect
    .poll(() => panel.texts(".input-origin"))
    .toEqual(["follows mouse (hold Shift)", "guessed", "set in file"]);
  expect(await panel.frame.getByRole("textbox", { name: "u.mouse.x" }).inputValue()).toBe("70");
  await editor.screenshot("inputs");
});

test("a guess that follows the size and time in part says both", async () => {
  await panel.open("packed.wgsl", [
    "@group(0) @binding(0) var<uniform> a: vec4f;",
    MAIN,
    "  let w = a.x;",
    "  let h = a.y;",
    "  let time = a.z;",
    "  return vec4f(pos.x / w, pos.y / h, fract(time), a.w);",
    "}",
  ]);
  await panel.frame.getByText("Inputs (1 guessed)").click();
  await expect
    .poll(() => panel.texts(".input-origin"))
    .toEqual(["guessed; .xy follows size; .z follows time"]);
});
