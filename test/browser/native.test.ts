import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import { faintTexts, overflows, ringedName } from "./audits";
import { type Panel, writeShader } from "./panel";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

/** A control's line in an accessibility snapshot. */
const CONTROL =
  /^ *- '?(application|button|checkbox|combobox|progressbar|separator|slider|textbox)\b.*/gm;

const body = () => panel.frame.locator("body");
const focused = () => body().evaluate(ringedName);

async function press(...keys: string[]): Promise<void> {
  for (const key of keys) await editor.page.keyboard.press(key);
}

async function tabTo(name: string, key = "Tab"): Promise<void> {
  for (let left = 60; !(await focused())?.startsWith(name); left--) {
    if (left === 0) throw new Error(`${key} never came to "${name}" with a ring round it.`);
    await press(key);
  }
}

/** A triangle that covers the picture, so that there are vertices and a camera as well as pixels. */
const SHADER = [
  "struct Uniforms { mvp: mat4x4f, tint: vec3f, gain: f32, mouse: vec2f }",
  "@group(0) @binding(0) var<uniform> uniforms: Uniforms; // @range uniforms.gain = 0..2",
  '@group(0) @binding(1) var photo: texture_2d<f32>; // @set photo = "<img src=x>.png"',
  "@group(0) @binding(2) var<storage> weights: array<f32>;",
  "alias u = u32;",
  "@vertex fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {",
  "  let corner = vec2f(vec2(index & 1, index >> 1)) * 4 - 1; // @print corner",
  "  return vec4f(corner, 0, 1);",
  "}",
  "@fragment fn shade(@builtin(position) pos: vec4f) -> @location(0) vec4f {",
  "  var sum = textureLoad(photo, vec2(0), 0).r * weights[0] * uniforms.mvp[0].x * 0;",
  "  for (var i = 0; i < 3; i++) { sum += pos.x; } // @print bitcast<u>(1u), uniforms.mouse",
  "  // @print sum",
  "  // @assert uniforms.gain < 1.5",
  "  return vec4f(uniforms.tint, sqrt(min(pos.x - 1, 1)));",
  "}",
];

const heading = () => panel.text("[aria-label=Pixel] h2");

test("the keyboard alone opens the preview, enters it and does what the mouse does", async () => {
  await writeShader(editor, "keys.wgsl", SHADER);
  await editor.openFile("keys.wgsl");
  await editor.page.mouse.move(0, 0);
  await press("ControlOrMeta+k", "v");
  await panel.frame.locator(".file", { hasText: "keys.wgsl" }).waitFor();
  await expect.poll(heading).toMatch(/^Middle pixel/);
  await press("ControlOrMeta+2");
  await expect.poll(focused).toBe("Picture");

  const [x, y] = (await panel.size()).map((side) => side >> 1);
  await press("ArrowRight", "m", "ArrowDown");
  await expect.poll(heading).toBe(`Pinned pixel ${x + 1}, ${y + 1}`);
  await expect.poll(() => panel.text(".print .value")).toContain(`(${x + 1}, ${y})`);

  // An eighth of the pane takes the marker off its middle, and five take it out of sight.
  await press("+", "+", "+", ...Array<string>(5).fill("ControlOrMeta+ArrowRight"));
  await expect.poll(() => panel.digits()).toContain(`(at ${x + 1}, ${y + 1})`);
  await press("0");

  await tabTo("Height of the details");
  await tabTo("Unpin");
  await press("Enter");
  await expect.poll(heading).toMatch(/^Middle pixel/);
  expect(await focused()).toBe("Pixel");

  await tabTo("Show sum as the picture");
  await press("Enter");
  await panel.frame.getByRole("slider", { name: "Along row" }).waitFor();
  await tabTo(`Along row ${y}`, "Shift+Tab");
  await press("Home", "ArrowRight");
  await expect.poll(heading).toBe(`Pinned pixel 1, ${y}`);

  await tabTo("Rows of Vertices");
  await press("ArrowDown", "ArrowDown");
  await expect.poll(() => panel.text(".lit")).toMatch(/^1 \(3, -1\)/);

  await tabTo("Proof", "Shift+Tab");
  await press("Enter");
  await panel.pane("Proof").waitFor();
  await tabTo("Picture");
  await tabTo("Proof");
  await press("b", "Shift+ArrowRight", "ArrowDown", "b", "ArrowDown");
  await expect.poll(() => panel.text(".bounds .drag th")).toBe(`Drag 11×2 at 1, ${y}`);
});

test("a control that is made anew keeps the focus", async () => {
  await panel.open("anew.wgsl", SHADER);
  const copy = panel.button("Copy sum");
  const old = await copy.elementHandle();
  await copy.press("Enter");
  await writeShader(editor, "anew.wgsl", ["", ...SHADER]);
  await old?.waitForElementState("hidden");
  await panel.frame.locator('[title="Copy sum"]:focus-within').waitFor();
  expect(await panel.text(".print .place")).toContain("line 14");
});

test("a badge shows its explanation when the keyboard comes to it", async () => {
  await panel.open("badge.wgsl", SHADER.slice(5, 9));
  const tip = (badge: Element) => getComputedStyle(badge, "::after").content;
  expect(await panel.badge("supplied").evaluate(tip)).toBe("none");
  await panel.pane("Picture").focus();
  await tabTo("Supplied fragment stage", "Shift+Tab");
  expect(await panel.badge("supplied").evaluate(tip)).toContain("place is a vertex stage.");
});

test("a full panel names its controls, keeps markup as text, fits 300 pixels and is legible in each theme", async () => {
  await panel.open("<s>name.wgsl", SHADER);
  await panel.button("Show sum as the picture").click();
  await panel.button("Proof").click();
  await panel.badge("guessed").click();
  await panel.frame.getByText("Buffer layouts", { exact: true }).click();
  await panel.frame.locator("summary", { hasText: "@binding(0)" }).click();
  await editor.page.setViewportSize({ width: 640, height: 800 });
  await panel.pane("Picture").press("Enter");
  await panel.frame.locator(".tally[aria-busy=false]", { hasText: "refuted" }).waitFor();

  const text = await body().innerText();
  for (const markup of ["<s>name.wgsl", "<img src=x>.png", "bitcast<u>(1u)"])
    expect(text).toContain(markup);
  expect(await panel.frame.locator("s, img, u").count()).toBe(0);

  const controls = (await body().ariaSnapshot()).match(CONTROL) ?? [];
  expect(controls.length).toBeGreaterThan(60);
  expect(controls.filter((line) => !/ "(?!(Icon Button|Checkbox)").+"/.test(line))).toEqual([]);

  expect(await body().evaluate(({ clientWidth }) => clientWidth)).toBeLessThanOrEqual(300);
  await expect.poll(() => body().evaluate(overflows)).toEqual([]);

  for (const theme of [
    "Light Modern",
    "Dark High Contrast",
    "Light High Contrast",
    "Dark Modern",
  ]) {
    await editor.setTheme(theme);
    const { faint, count } = await body().evaluate(faintTexts);
    expect(count).toBeGreaterThan(100);
    expect(faint, theme).toEqual([]);
  }

  await panel.choose("View", "Hazards");
  await panel.frame.locator(".findings tr").first().waitFor();
  await expect.poll(() => body().evaluate(overflows)).toEqual([]);
});
