import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { MAIN } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const MARK = [232, 72, 176];

const summary = () => panel.text(".chart .summary");
const rows = () => panel.texts(".chart .findings tr");
const spot = () => panel.text(".chart .spot");
const colorAt = async (x: number, y: number) => (await panel.look()).rgbAt(x, y);
const pixelCount = async () => (await panel.size()).reduce((a, b) => a * b).toLocaleString("en");

/** The panel keeps the focus, and the status bar tells only of an editor that has it. */
async function selectionAfterClick(screenshot: string): Promise<string> {
  await editor.page.locator(".monaco-editor .selected-text").first().waitFor();
  await editor.screenshot(screenshot);
  await editor.runCommand("View: Focus First Editor Group");
  return panel.cursorPosition();
}

test("the Hazards view leads from one hidden pixel to its line", async () => {
  await panel.open("faults/zero-normal.wgsl");
  await editor.runCommand("WGSL Lens: Show Hazards");
  await expect.poll(summary).toBe(`1 of ${await pixelCount()} pixels`);
  expect(await panel.text(".chart .caveat")).toBe("computed by the CPU");
  const operation = "normalize(pos.xy - vec2f(37.5, 21.5)) is outside its domain";
  expect(await rows()).toEqual([`line 4 ${operation} 1 pixel Go to 37, 21 Debug`]);
  expect(await colorAt(37, 21)).toEqual(MARK);
  expect(await colorAt(38, 21)).not.toEqual(MARK);

  await panel.moveTo(38, 21);
  await expect.poll(spot).toBe("At 38, 21 no hazard");
  await panel.moveTo(37, 21);
  await expect.poll(spot).toBe(`At 37, 21 line 4: ${operation}, given (0, 0) in main`);
  await panel.click(37, 21);
  expect(await selectionAfterClick("hazards")).toBe("Ln 4, Col 53 (37 selected)");

  await panel.button("Go to 37, 21").click();
  await expect.poll(() => panel.text(".zoom")).toBe("1200%");
  const { width, height, rgbAt } = await panel.look();
  expect(rgbAt(width >> 1, height >> 1)).toEqual(MARK);

  await editor.selectText(4, ";");
  await editor.page.keyboard.insertText("; // @allow domain");
  await expect.poll(summary).toBe(`None in ${await pixelCount()} pixels`);
  expect(await rows()).toEqual([]);
});

test("hazards are listed by line, with calls, and only while their moment is shown", async () => {
  await panel.open("moving.wgsl", [
    "@group(0) @binding(0) var<uniform> time: f32;",
    "fn root(x: f32) -> f32 { return sqrt(x); }",
    MAIN,
    "  let a = max(root(pos.x - 10.0 * time), 0.0);",
    "  let b = min(1.0 / floor(pos.y), 1.0);",
    "  return vec4f(a / 30.0, b, 0.5, 1.0);",
    "}",
  ]);
  await panel.choose("View", "Hazards");
  await panel.type("Time", "2");
  const [width, height] = await panel.size();
  const count = (pixels: number) => `${pixels.toLocaleString("en")} pixels`;
  await expect
    .poll(rows)
    .toEqual([
      `line 2 sqrt(x) is outside its domain ${count(20 * height)} Go to 0, 0 Debug`,
      `line 5 1.0 / floor(pos.y) divides by zero ${count(width)} Go to 0, 0 Debug`,
    ]);
  await panel.moveTo(5, 40);
  await expect.poll(spot).toContain("given -14.5 in root, called from main on line 4");
  await editor.screenshot("hazards-lines");

  await panel.button("Play").click();
  await expect.poll(() => panel.text(".chart")).toBe("Hazards This view is of one moment. Pause");
  expect(await colorAt(5, 40)).not.toEqual(MARK);
});

test("a hazard in the vertex stage is not passed over as none", async () => {
  await panel.open("corners.wgsl", [
    "@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {",
    "  return vec4f(array(vec2f(-1), vec2f(1, -1), vec2f(0, 1))[i], 0, min(1 / f32(i), 1));",
    "}",
    "@fragment fn fs() -> @location(0) vec4f { return vec4f(1); }",
  ]);
  await panel.choose("View", "Hazards");
  await expect.poll(summary).toBe("Only in the vertex stage");
  expect(await rows()).toEqual([
    "line 2 1 / f32(i) divides by zero, given 1 and 0 1 vertex at vertex 0 Debug",
  ]);
});

test("the Differences view names a sine hash, and not the sine beside it", async () => {
  await panel.open("hash.wgsl", [
    "fn hash(p: vec2f) -> f32 {",
    "  let s = sin(dot(p, vec2f(12.9898, 78.233)));",
    "  return fract(s * 43758.5453);",
    "}",
    MAIN,
    "  var v = 0.5 + 0.4 * sin(pos.y / 20.0);",
    "  if pos.x > 200.0 { v = hash(floor(pos.xy / 32.0)); }",
    "  return vec4f(v, v, v, 1.0);",
    "}",
  ]);
  await editor.runCommand("WGSL Lens: Show GPU and CPU Differences");
  const blame = /line 3:? fract\(s \* 43758.5453\) is not portable between GPUs/;
  await expect.poll(rows).toEqual([expect.stringMatching(blame)]);
  expect((await rows())[0]).toContain("The error comes from sin on line 2.");
  const [width] = await panel.size();
  const share = parseFloat(await summary()) / 100;
  expect(share).toBeGreaterThan(0.3);
  expect(share).toBeLessThanOrEqual((width - 200) / width);

  await panel.moveTo(50, 10);
  await expect.poll(spot).toMatch(/^At 50, 10 GPU \(0\.70.*\) CPU \(0\.70.*\) they agree$/);
  const { rgbAt } = await panel.look();
  const x = [240, 272, 304, 336, 368].find((own) => rgbAt(own, 80).join() === MARK.join())!;
  await panel.click(x, 80);
  await expect.poll(spot).toMatch(blame);
  const [gpu, cpu] = (await panel.texts(".engine-color .value")).map((own) =>
    parseFloat(own.slice(1)),
  );
  expect(Math.abs(gpu - cpu)).toBeGreaterThan(2 / 255);
  expect(await selectionAfterClick("differences")).toBe("Ln 3, Col 31 (21 selected)");

  await editor.selectText(3, "43758.5453");
  await editor.page.keyboard.insertText("0.25 + 0.5");
  await expect.poll(summary).toMatch(/^None over 2\/255/);
});

test("a long chart can be cancelled, and says so", async () => {
  await panel.open("long.wgsl", [
    MAIN,
    "  var v = 0.0;",
    "  for (var i = 0; i < 3000; i++) { v += sqrt(pos.x - f32(i)); }",
    "  return vec4f(v, 0.0, 0.0, 1.0);",
    "}",
  ]);
  await panel.choose("View", "Hazards");
  await panel.button("Cancel").click();
  await expect.poll(summary).toBe("Cancelled");
  await panel.button("Run again").click();
  await expect.poll(summary).toBe("Looking…");
  await panel.choose("View", "Picture");
  await expect.poll(() => panel.text(".chart")).toBe("");
});

test("a size that the shader assumes is offered, and the engine can be chosen", async () => {
  await panel.open("assumed.wgsl", [
    MAIN,
    "  let resolution = vec2f(320.0, 200.0);",
    "  return vec4f(pos.xy / resolution, 0.0, 1.0);",
    "}",
  ]);
  await expect.poll(() => panel.text(".size-offer")).toContain("320 × 200");
  await editor.screenshot("size-offer");
  await panel.button("Use that size").click();
  await expect.poll(() => panel.size()).toEqual([320, 200]);
  expect(await panel.text(".size-offer")).toBe("");

  await panel.choose("View", "Differences");
  await expect.poll(summary).toBe("None over 2/255 in 64,000 pixels");
  await panel.button("GPU").click();
  await editor.page.locator(".quick-input-widget .label-name", { hasText: /^CPU$/ }).click();
  await expect.poll(() => panel.text(".engine-control")).toBe("CPU");
  expect(await panel.text(".chart")).toMatch(/no GPU picture.* setting asks for the CPU/);
});
