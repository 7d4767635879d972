import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import { takeCensus } from "./census";
import type { Panel } from "./panel";
import { MAIN, costly } from "./shaders";
import { shareEditor, tidyAfterEach } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

tidyAfterEach(() => editor);

/** Each waits out the pause in typing, so a thousand take minutes. */
const EDITS = Number(process.env.LEAK_EDITS ?? 15);

/** A busy machine makes the preview try more sizes, each with a texture. */
const SLACK = 1;

/** Longer than any pause or interval that the page keeps. */
const QUIET_MS = 400;

const COUNTING = [
  "@group(0) @binding(0) var<uniform> time: f32;",
  "@group(0) @binding(1) var image: texture_2d<f32>;",
  MAIN,
  "  let count = 1000; // @print count",
  "  return textureLoad(image, vec2i(pos.xy), 0) + time + f32(count);",
  "}",
];

const badges = () => panel.texts(".badge:is(.warning, .error)");
const expectCount = (count: number) =>
  expect.poll(() => panel.inlineValues()).toEqual([`count = ${count}`]);

async function openCounting(file: string): Promise<void> {
  await panel.open(file, COUNTING);
  await panel.button("Pause").click();
  await panel.choose("Picture size", "64 × 64");
  await expect.poll(() => panel.size()).toEqual([64, 64]);
}

/** The cursor must be after the number. */
async function retype(count: number): Promise<void> {
  await editor.page.keyboard.press("Control+Shift+ArrowLeft");
  await editor.page.keyboard.insertText(String(count));
}

async function goToCount(): Promise<void> {
  await editor.selectText(4, "1000");
  await editor.page.keyboard.press("ArrowRight");
}

test("after a hundred rapid edits only the last is shown, and none went back in time", async () => {
  await openCounting("rapid.wgsl");
  await expectCount(1000);
  const shown = await panel.frame
    .locator("[aria-label=Pixel] tbody")
    .first()
    .evaluateHandle((rows) => {
      const seen: number[] = [];
      const note = () => seen.push(Number(rows.querySelector(".print .value")?.textContent));
      new MutationObserver(note).observe(rows, { subtree: true, childList: true });
      return seen;
    });
  await goToCount();
  for (let count = 1001; count <= 1100; count++) await retype(count);
  await expectCount(1100);
  expect(await panel.digits()).toEqual(["count = 1100"]);
  expect(await badges()).toEqual([]);
  const seen = await shown.jsonValue();
  expect(seen).toEqual([...seen].sort((a, b) => a - b));
  expect(seen.at(-1)).toBe(1100);
});

test(
  "edits leave the counts of GPU objects, workers and listeners flat, and then the page rests",
  { timeout: 180_000 + EDITS * 1000 },
  async () => {
    await openCounting("flat.wgsl");
    await panel.frame.locator(".inputs summary").first().click();
    const census = await takeCensus(panel);
    await editor.runCommand("WGSL Lens: Show Proof Panel");
    await goToCount();
    // Painting the window costs more than all the rest.
    await editor.page.setViewportSize({ width: 800, height: 500 });

    let count = 1000;
    const edit = async (times: number) => {
      for (let left = times; left > 0; left--) {
        await retype(++count);
        await census.compiled(String(count));
      }
      await expect.poll(() => panel.text(".card")).toContain(`count ${count} i32`);
      await expect.poll(() => panel.text(".share")).toMatch(/proved$/);
      await expect.poll(() => panel.text(".tally")).not.toMatch(/^$|checking/);
      // There is no state to wait for, since what is asked is that nothing happens.
      const workInAWhile = async () => {
        const before = await census.work();
        await sleep(QUIET_MS);
        return (await census.work()) - before;
      };
      await expect.poll(workInAWhile).toBe(0);
    };
    await edit(3);
    const before = await census.living();
    expect(Object.keys(before)).toEqual(
      expect.arrayContaining([
        "Buffer",
        "Texture",
        "Worker",
        "createShaderModule",
        "click listener",
      ]),
    );
    await edit(EDITS);
    const grown = async () =>
      Object.entries(await census.living()).filter(
        ([kind, now]) => now > (before[kind] ?? 0) + SLACK,
      );
    await expect.poll(grown).toEqual([]);
  },
);

test("a frame too slow for the GPU is drawn smaller, and each value says so", async () => {
  await panel.open("heavy.wgsl", costly("var v = pos.x; // @print passes"));
  await panel.choose("Picture size", "1920 × 1080");
  await panel.frame.locator(".inputs summary").first().click();
  await panel.type("passes", "20000");
  await expect.poll(badges).toEqual(["Smaller"]);
  const [width, height] = await panel.size();
  const caveat = `in a smaller picture, ${width} × ${height}`;
  expect(await panel.text(".card .caveat")).toBe(caveat);
  expect(await panel.digits()).toEqual(["(smaller picture)", "passes = 20000"]);
  await expect.poll(() => panel.inlineValues()).toEqual([`(${caveat}) passes = 20000`]);
  await editor.screenshot("smaller");

  const side = [64, 128, 256, 512].find((own) => own > width)!;
  await panel.choose("Picture size", `${side} × ${side}`);
  await panel.button("Draw one frame at full size").click();
  await expect.poll(() => panel.size()).toEqual([side, side]);
  await expect.poll(() => panel.inlineValues()).toEqual(["passes = 20000"]);

  await panel.type("passes", "2");
  await panel.choose("Picture size", "512 × 512");
  await expect.poll(() => panel.size()).toEqual([512, 512]);
  expect(await badges()).toEqual([]);
});
