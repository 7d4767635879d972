import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { RAMPS, channelsOf } from "../../src/values/palettes";
import type { Editor } from "../rig/editor";
import { readArray } from "../support/value-command";
import type { Panel } from "./panel";
import { MAIN } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const picker = () => editor.page.locator(".quick-input-widget");
const notice = (text: string) =>
  editor.page.locator(".notification-list-item", { hasText: text }).first().waitFor();

/** Answers the dialog once it suggests that name, and gives the path of what was saved. */
async function saveAs(suggested: string, name: string): Promise<string> {
  const [field, path] = [picker().locator(".quick-input-box input"), join(editor.workspace, name)];
  await expect.poll(() => field.inputValue()).toBe(join(editor.workspace, suggested));
  await field.fill(path);
  await field.press("Enter");
  await notice(`Saved ${name}.`);
  await editor.runCommand("Notifications: Clear All Notifications");
  return path;
}

test("the picture, a value and the proof are saved in the format that the name asks for", async () => {
  await panel.open("ramp.wgsl", [
    MAIN,
    "  let d = floor(pos.x); // @print",
    "  return vec4f(select(62.0, -1.0, d < 32.0), 0.2, 0.0, 1.0);",
    "}",
  ]);
  await editor.runCommand("WGSL Lens: Save Value…");
  await notice("Show a print as the picture first.");

  await panel.choose("Picture size", "64 × 64");
  await expect.poll(() => panel.size()).toEqual([64, 64]);
  await panel.button("Save").click();
  const picture = readArray(await saveAs("ramp.png", "picture.npy"));
  expect([picture.shape, picture.values[0], picture.values[63 * 4]]).toEqual([[64, 64, 4], -1, 62]);

  await panel.button("Show d as the picture").click();
  await expect.poll(() => panel.text(".figures tr")).toContain("max 63");
  await panel.button("Save").click();
  await picker()
    .locator(".label-name", { hasText: /^Value$/ })
    .click();
  const { width, data } = decode(readFileSync(await saveAs("ramp-d.png", "value.png")));
  expect([width, ...data.subarray(0, 3)]).toEqual([64, ...channelsOf(RAMPS.perceptual[0])]);

  await panel.button("Proof").click();
  await expect.poll(() => panel.text(".share")).toMatch(/% proved$/);
  await editor.runCommand("WGSL Lens: Save Proof…");
  const proof = JSON.parse(readFileSync(await saveAs("ramp-proof.png", "tiles.json"), "utf8"));
  expect(proof).toMatchObject({ width: 64, isFinished: true, tolerance: 2 });
  expect(proof.tiles.length).toBeGreaterThan(0);
});
