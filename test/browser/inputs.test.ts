import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { encode } from "fast-png";
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { MAIN } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const MANDELBROT = "speed/mandelbrot.wgsl";

const field = (name: string) => panel.frame.getByRole("textbox", { name, exact: true });
const slider = (name: string) => panel.frame.getByRole("slider", { name, exact: true });
const row = (name: string) => panel.frame.getByRole("group", { name, exact: true });
const origin = (name: string) => row(name).locator(".input-origin").innerText();
const fold = (text: string) => panel.frame.locator(".inputs summary", { hasText: text }).first();
const corner = async () => (await panel.look()).rgbAt(10, 10);
const hasFocus = (control: Locator) => control.evaluate((own) => own.matches(":focus"));

async function openInputs(file: string, lines?: string[]): Promise<void> {
  await panel.open(file, lines);
  await fold("Inputs").click();
}

async function type(name: string, text: string): Promise<void> {
  await field(name).fill(text);
  await field(name).press("Enter");
}

/** A sparse grid of the picture's pixels. */
async function sample(): Promise<string> {
  const { width, height, rgbAt } = await panel.look();
  const steps = [...Array(19).keys()].map((step) => (step + 1) / 20);
  return steps.map((y) => steps.map((x) => rgbAt((x * width) | 0, (y * height) | 0))).join();
}

async function savedText(file: string): Promise<string> {
  await editor.runCommand("File: Save All Files");
  return readFile(join(editor.workspace, file), "utf8");
}

test("a slider changes the picture with no compiling, and its value outlives a reload", async () => {
  const { page } = editor;
  // The editor may not be watching a new folder's subfolders, and this file is rewritten below.
  const path = join(editor.workspace, "dragged.wgsl");
  await copyFile(join(editor.workspace, MANDELBROT), path);
  await openInputs("dragged.wgsl");
  await expect.poll(() => origin("view.scale")).toBe("set in file");
  expect(await origin("view.resolution")).toBe("follows size");
  const [middleX, middleY] = (await panel.size()).map((side) => side >> 1);
  await expect.poll(async () => (await panel.look()).rgbAt(middleX, middleY)).toEqual([0, 0, 0]);
  const before = await sample();
  const compilations = await panel.countCalls("GPUDevice", "createShaderModule");

  await slider("view.scale").scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await slider("view.scale").boundingBox())!;
  await page.mouse.move(x + width * 0.3, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.2, y + height / 2, { steps: 3 });
  await expect.poll(sample).not.toBe(before);
  expect(await compilations()).toBe(0);

  // The drag goes on through a new text, which has a new input above this one.
  await writeFile(path, (await readFile(path, "utf8")).replace("scale: f32", "spare: f32, $&"));
  await row("view.spare").waitFor();
  await page.mouse.move(x + width * 0.1, y + height / 2, { steps: 3 });
  await page.mouse.up();
  const value = await slider("view.scale").inputValue();
  expect(Number(value)).toBeLessThan(1.2);
  expect(await hasFocus(slider("view.scale"))).toBe(true);
  await expect.poll(() => field("view.scale").inputValue()).toBe(value);
  expect(await origin("view.scale")).toBe("set in panel");

  await editor.screenshot("inputs-slider");
  await Promise.all([page.waitForEvent("load"), editor.runCommand("Developer: Reload Window")]);
  await expect.poll(() => field("view.scale").inputValue(), { timeout: 90_000 }).toBe(value);
  expect(await origin("view.scale")).toBe("set in panel");
});

test("Save to File is one edit that leaves the picture alone, and a newer @set wins", async () => {
  const lines = [
    "// @set gain = 0.2\r",
    "struct U { gain: f32, tint: vec3f }\r",
    "@group(0) @binding(0) var<uniform> u: U;\r",
    "override blue = false;\r",
    `${MAIN}\r`,
    "  return vec4f(u.gain, u.tint.g, f32(blue), 1.0);\r",
    "}\r",
  ];
  await openInputs("saved.wgsl", lines);
  await type("u.gain", "0.4");
  await row("u.tint").getByLabel("u.tint", { exact: true }).fill("#ff8000");
  await panel.frame.getByRole("checkbox", { name: "blue" }).press("Space");
  await expect.poll(corner).toEqual([102, 128, 255]);

  await panel.button("Save to File").click();
  await expect.poll(() => origin("u.gain")).toBe("set in file");
  expect(await origin("blue")).toBe("set in file");
  expect(await corner()).toEqual([102, 128, 255]);
  const added = ["// @set blue = true\r", "// @set u.tint = vec3f(1, 0.502, 0)\r"];
  const saved = ["// @set u.gain = 0.4\r", ...added, ...lines.slice(1), ""].join("\n");
  await expect.poll(() => savedText("saved.wgsl")).toBe(saved);

  await type("u.gain", "1");
  await expect.poll(corner).toEqual([255, 128, 255]);
  await editor.openFile("saved.wgsl");
  await editor.page.keyboard.press("ControlOrMeta+z");
  await expect.poll(async () => (await corner())[0]).toBe(51);
  expect(await origin("u.gain")).toBe("set in file");
  await expect.poll(() => savedText("saved.wgsl")).toBe([...lines, ""].join("\n"));
});

test("each bad input is named, and the preview goes on", async () => {
  await writeFile(join(editor.workspace, "corrupt.png"), "not an image");
  await openInputs("bad.wgsl", [
    '// @set photo = "late.png"',
    '// @set mask = "corrupt.png"',
    "// @set count = vec2f(1, 2)",
    "// @set nothing = 1",
    "@group(0) @binding(0) var<uniform> count: u32;",
    "@group(0) @binding(1) var photo: texture_2d<f32>;",
    "@group(0) @binding(2) var mask: texture_2d<f32>;",
    "@group(0) @binding(3) var<storage> data: array<f32>;",
    MAIN,
    "  _ = textureDimensions(mask).x + arrayLength(&data);",
    "  return vec4f(f32(count) / 255.0, textureLoad(photo, vec2i(0), 0).gba);",
    "}",
  ]);
  const faults = (name: string) => row(name).locator(".input-fault").allInnerTexts();
  await expect.poll(() => faults("photo")).toEqual([expect.stringMatching(/photo.*no such file/)]);
  expect(await faults("mask")).toEqual([expect.stringMatching(/mask.*not a whole PNG/)]);
  expect(await faults("count")).toEqual([expect.stringMatching(/count \(u32\).*vec2f/)]);
  expect(await panel.text(".inputs > .input-faults")).toMatch(/^There is no input nothing\./);
  const guess = Number(await field("count").inputValue());
  await expect.poll(async () => (await corner())[0]).toBe(guess);

  await type("count", "200");
  await type("count", "-1");
  await expect.poll(() => faults("count")).toContainEqual(expect.stringMatching(/count.*“-1”/));
  await expect.poll(() => field("count").inputValue()).toBe("200");
  await type("data length", "5");
  await expect.poll(() => origin("data.length")).toBe("set in panel");
  await type("data length", "lots");
  await expect.poll(() => row("data.length").innerText()).toMatch(/Cannot set data.*whole number/);
  await expect.poll(() => field("data length").inputValue()).toBe("5");

  const image = (...data: number[]) => encode({ width: 1, height: 1, data: Uint8Array.from(data) });
  await writeFile(join(editor.workspace, "late.png"), image(0, 10, 20, 255));
  await expect.poll(corner).toEqual([200, 10, 20]);
  await writeFile(join(editor.workspace, "picked.png"), image(0, 30, 40, 255));
  await panel.button("Choose a file for photo image").click();
  await editor.page.locator(".quick-input-widget").getByText("picked.png").click();
  await expect.poll(corner).toEqual([200, 30, 40]);
  const list = row("photo").getByRole("combobox");
  expect(await list.inputValue()).toBe('"picked.png"');
});

test("inputs are rebound by keyboard, arrays are paged, and pasted bytes are decoded", async () => {
  const { keyboard } = editor.page;
  await openInputs("many.wgsl", [
    "struct Light { position: vec3f, color: vec3f }",
    "@group(0) @binding(0) var<uniform> light: Light;",
    "@group(0) @binding(1) var<uniform> level: f32;",
    "@group(0) @binding(2) var<uniform> lights: array<Light, 2000>;",
    "@group(0) @binding(3) var<uniform> view: mat4x4f;",
    MAIN,
    "  _ = view;",
    "  return vec4f(light.color.r, level / 1020.0, lights[1999].position.x, 1.0);",
    "}",
  ]);
  const [width] = await panel.size();
  await row("level").locator(".input-origin").press("Enter");
  for (let step = 0; step < 4; step++) await keyboard.press("Tab");
  await keyboard.press("Enter");
  await expect.poll(() => field("level").inputValue()).toBe(String(width));
  expect(await origin("level")).toBe("set in panel; follows size");
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await expect.poll(() => origin("level")).toBe("set in panel");
  expect(await field("level").inputValue()).toBe(String(width));
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await expect.poll(() => origin("level")).toBe("guessed");
  await type("level", "204");

  await fold("array<Light, 2000>").click();
  await type("First item shown of lights", "1999");
  await fold("[1999]").click();
  await type("lights[1999].position.x", "0.4");

  await fold("Buffer layouts").click();
  await fold("@binding(0)").click();
  await field("Bytes that the host gives light").fill(
    "Float32Array(7) [1, 2, 3, 0.25, 0.6, 0.75, 1]",
  );
  await expect
    .poll(() => panel.texts(".input-layout .input-fault"))
    .toEqual([
      expect.stringMatching(/^There are 28 bytes, and light takes 32\./),
      expect.stringMatching(/^The padding at byte 12, after light.position, holds 0.25/),
    ]);
  await panel.button("Use These Values").click();
  await expect.poll(corner).toEqual([153, 51, 102]);
  await editor.screenshot("inputs-layout");
  await editor.page.setViewportSize({ width: 800, height: 900 });
  await row("view").scrollIntoViewIfNeeded();
  await editor.screenshot("inputs-narrow");
});

test("a Bevy material says that it runs on stand-ins, and its shader defs can be changed", async () => {
  await openInputs("material.wgsl", [
    "#import bevy_sprite::mesh2d_vertex_output::VertexOutput",
    "@fragment fn fragment(in: VertexOutput) -> @location(0) vec4f {",
    "#ifdef IS_RED",
    "  return vec4f(1, 0, 0, 1);",
    "#else",
    "  return vec4f(0, f32(#{MATERIAL_BIND_GROUP} == 2), f32(#{MATERIAL_BIND_GROUP} == 1), 1);",
    "#endif",
    "}",
  ]);
  await expect.poll(() => panel.text(".notice")).toContain("stand-ins");
  await expect.poll(corner).toEqual([0, 255, 0]);
  const group = panel.frame.getByRole("textbox", { name: "MATERIAL_BIND_GROUP" });
  await group.fill("1");
  await group.press("Enter");
  await expect.poll(corner).toEqual([0, 0, 255]);
  await panel.frame.getByRole("checkbox", { name: "IS_RED" }).press("Space");
  await expect.poll(corner).toEqual([255, 0, 0]);
});
