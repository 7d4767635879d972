import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const lens = () => editor.page.locator(".codelens-decoration a", { hasText: "Preview function" });

/** The shared editor has lenses off, so this turns them on in its folder's settings for one test. */
async function showLenses() {
  const folder = join(editor.workspace, "..", ".vscode");
  const settings = join(folder, "settings.json");
  await mkdir(folder, { recursive: true });
  onTestFinished(() => writeFile(settings, "{}").catch(() => undefined));
  // The editor misses a file that is written before it has begun to watch the new folder.
  const countAfterWriting = async () => {
    await writeFile(settings, '{ "wgslLens.functionCodeLens": true }');
    return lens().count();
  };
  await expect.poll(countAfterWriting, { interval: 700 }).toBeGreaterThan(0);
}

test("a file of functions offers them, and a lens previews one", async () => {
  await panel.openUnseen("shapes.wgsl", [
    "fn circle(p: vec2f, radius: f32) -> f32 {",
    "  return length(p) - radius;",
    "}",
    "",
    "fn bounce(t: f32) -> f32 {",
    "  return sin(t * 12.0) * (1.0 - t);",
    "}",
  ]);
  await expect.poll(() => panel.text(".function-card")).toContain("functions: circle, bounce");
  await panel.frame.locator(".function-card").getByText("bounce").click();
  await expect.poll(() => panel.text(".function-card")).toContain("a graph");
  await expect.poll(() => panel.text(".card")).toContain("bounce(t)");

  await showLenses();
  await lens().first().click();
  await expect.poll(() => panel.text(".function-card")).toContain("Previewing circle: p runs");
  await expect
    .poll(async () => (await panel.inlineValues()).join())
    .toContain("circle(p, radius) = -0.");
  const [width, height] = await panel.size();
  expect(width).toBe(height);
  await editor.screenshot("function");
});

test("a compute.toys shader runs its passes, shows as sRGB, and prints in either", async () => {
  await panel.open("toy.wgsl", [
    "#define LEVEL 0.25",
    "#storage levels array<float, 4>",
    "#workgroup_count fill 1 1 1",
    "@compute @workgroup_size(4) fn fill(@builtin(global_invocation_id) id: uint3) {",
    "  levels[id.x] = float(id.x) * LEVEL; // @print",
    "}",
    "@compute @workgroup_size(16, 16) fn main_image(@builtin(global_invocation_id) id: uint3) {",
    "  let is_low = id.y > SCREEN_HEIGHT / 2;",
    "  textureStore(screen, id.xy, float4(levels[2], float(is_low), 0, 1));",
    "}",
  ]);
  expect(await panel.size()).toEqual([800, 450]);
  await panel.choose("Picture size", "256 × 256");
  await editor.page.mouse.move(0, 0);
  await expect.poll(() => panel.size()).toEqual([256, 256]);
  const colors = async () => {
    const { width, height, rgbAt } = await panel.look();
    const reach = Math.min(100, Math.floor(0.4 * Math.min(width, height)));
    return [-reach, reach].map((down) => rgbAt(width >> 1, (height >> 1) + down));
  };
  const half = expect.closeTo(187.5, -0.5);
  await expect.poll(colors).toEqual([
    [half, 0, 0],
    [half, 255, 0],
  ]);
  await expect.poll(() => panel.text(".print .value")).toBe("in another pass: fill");

  await panel.select("Dispatch to print", "fill");
  await expect.poll(() => panel.text(".card h2")).toBe("Invocation 0, 0, 0 of fill");
  await panel.type("Invocation to print", "3");
  await expect
    .poll(() => panel.inlineValues())
    .toEqual(["(invocation 3, 0, 0 of fill) levels[id.x] = 0.75"]);
  await editor.screenshot("toy");
});
