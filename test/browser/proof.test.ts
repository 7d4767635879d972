import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { CLOCK, COORDINATES, MAIN, printing } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

/** Red at pixel x is exactly (x + 0.5) / 1024, so 8 pixels span under 2 levels, and 16 over. */
const RAMP = [
  MAIN,
  "  return vec4f(pos.x / 1024.0, 0.6, select(0.0, 1.0, pos.y > 101.0), 1.0);",
  "}",
];

const share = () => panel.text(".share");
const percent = async () => Number(/^([\d.]+)% proved$/.exec(await share())?.[1]);

async function prove(file: string, lines?: string[]): Promise<void> {
  await panel.open(file, lines);
  await editor.runCommand("WGSL Lens: Show Proof Panel");
  await panel.pane("Proof").waitFor();
}

/** A row of the table, with each channel's ends read back as the f32 values that they name. */
async function bounds(selector: string): Promise<[string, ...number[][]][]> {
  const rows = await panel.frame.locator(`.bounds ${selector}`).all();
  const ends = (text: string) => (text.match(/[\d.e-]+/g) ?? []).map(Number).map(Math.fround);
  return Promise.all(
    rows.map(async (row) => [
      (await row.locator("th").innerText()).replace(/\s+/g, " "),
      ...(await row.locator("td").allInnerTexts()).map(ends),
    ]),
  );
}

const reds = (first: number, last: number) =>
  [...new Set([first, last])].map((x) => (x + 0.5) / 1024);
const GREEN = [Math.fround(0.6)];

test("tiles settle in their proved colour, and hovering one gives its ranges", async () => {
  await prove("ramp.wgsl", RAMP);
  // All but rows 100 and 101, which share their 2×2 squares across the edge.
  await expect.poll(percent).toBeGreaterThan(99);
  expect(await percent()).toBeLessThan(100);
  const [picture, proof] = [await panel.look(), await panel.look("Proof")];
  for (const y of [20, 204]) {
    expect(proof.rgbAt(44, y)).toEqual(picture.rgbAt(44, y));
    expect(proof.rgbAt(40, y)).not.toEqual(proof.rgbAt(41, y));
  }

  await panel.moveTo(44, 20, "Proof");
  // A tile's bound may be padded for rounding.
  const nearly = reds(40, 47).map((red) => expect.closeTo(red, 6));
  await expect
    .poll(() => bounds(".tile"))
    .toEqual([["Tile 8×8 at 40, 16", nearly, GREEN, [0], [1]]]);
  await panel.moveTo(44, 101, "Proof");
  await expect.poll(() => panel.text(".tile")).toContain("No settled tile holds pixel 44, 101.");

  await panel.choose("Tolerance", "8 / 255");
  await panel.moveTo(44, 20, "Proof");
  await expect.poll(() => panel.text(".tile th")).toBe("Tile 32×32 at 32, 0");
  expect(await panel.text(".bounds")).toContain("CPU reference renderer");
});

test("a dragged rectangle is bounded, and the bound tightens around the pin", async () => {
  await prove("regions.wgsl", RAMP);
  await expect.poll(percent).toBeGreaterThan(99);
  await panel.drag([90, 120], [30, 80], "Proof");
  await expect
    .poll(() => bounds(".drag"))
    .toEqual([["Drag 61×41 at 30, 80", reds(30, 90), GREEN, [0, 1], [1]]]);

  await panel.click(10, 104);
  await expect
    .poll(() => bounds(".pin"))
    .toEqual([
      ["Pin 42×64 at 0, 72", reds(0, 41), GREEN, [0, 1], [1]],
      ["Pin 16×16 at 2, 96", reds(2, 17), GREEN, [0, 1], [1]],
      ["Pin 4×4 at 8, 102", reds(8, 11), GREEN, [1], [1]],
      ["Pin 2×2 at 9, 103", reds(9, 10), GREEN, [1], [1]],
      ["Pin 1×1 at 10, 104", reds(10, 10), GREEN, [1], [1]],
    ]);

  await editor.selectText(2, "0.6");
  await editor.page.keyboard.insertText("0.25");
  await expect.poll(async () => (await bounds(".drag"))[0]?.[2]).toEqual([0.25]);
});

test("opening the proof pauses time and keeps the pinned pixel what it was", async () => {
  await panel.open("clock.wgsl", CLOCK);
  await panel.click(500, 400);
  const size = await panel.size();
  await panel.button("Proof").click();
  await expect.poll(share).toBe("100.0% proved");
  expect(await panel.size()).toEqual(size);
  expect(await panel.text(".card h2")).toBe("Pinned pixel 500, 400");

  await panel.button("Play").click();
  await expect.poll(share).toBe("No proof");
  expect(await panel.text(".proof-pane")).toContain("Pause to prove it.");
  const time = panel.frame.getByRole("textbox", { name: "Time in seconds" });
  await time.fill("3.75");
  await time.press("Enter");
  await expect.poll(async () => (await bounds(".pin"))[0]?.[1]).toEqual([0.75]);
});

test("zooming and opening the proof keep the pin in view", async () => {
  await panel.open("corner.wgsl", printing(COORDINATES, 2));
  await panel.click(20, 30);
  for (let step = 0; step < 4; step++) await panel.button("Zoom in").click();
  await expect.poll(() => panel.text(".zoom")).toBe("1600%");
  // The digits of a pin that is out of sight start with its coordinates.
  expect(await panel.digits()).toEqual(["area = 625.25"]);
  await panel.button("Proof").click();
  await expect.poll(share).toContain("proved");
  expect(await panel.digits()).toEqual(["area = 625.25"]);
});

test("tiles that rest on a stopped loop say so", async () => {
  await prove("stopped.wgsl", [
    MAIN,
    "  while pos.x < 2.0 && pos.y < 2.0 {}",
    "  return vec4f(1.0);",
    "}",
  ]);
  await expect.poll(percent).toBe(100);
  expect(await panel.text(".proof-bar .caveat")).toBe("a loop may be stopped");
  await panel.moveTo(1, 1, "Proof");
  await expect.poll(() => panel.text(".tile .caveat")).toBe("a loop may be stopped");
  await editor.screenshot("proof-stopped");

  await editor.selectText(2, "2.0");
  await editor.page.keyboard.insertText("0.0");
  await expect.poll(() => panel.text(".proof-bar .caveat")).toBe("");
});

test("a long proof can be cancelled, and keeps what it had proved", async () => {
  await prove("static.wgsl", [
    MAIN,
    "  if pos.x < 512.0 && pos.y < 512.0 { return vec4f(1.0); }",
    "  var v = pos.x * pos.y;",
    // No pixel enters this loop, which intervals cannot tell: quick to draw, and slow to prove.
    "  if fract(v) + fract(-v) > 1.5 { for (var i = 0; i < 300; i++) { v = fract(v * 1.7); } }",
    "  return vec4f(fract(v / 7.0), 0.0, 0.0, 1.0);",
    "}",
  ]);
  await panel.choose("Picture size", "1280 × 720");
  await expect.poll(share).toBe("28.4% proved so far");
  const progress = panel.frame.getByRole("progressbar", { name: "Proof progress" });
  expect(Number(await progress.getAttribute("value"))).toBeGreaterThan(0.28);
  await editor.screenshot("proof-running");

  await panel.button("Cancel").click();
  await expect.poll(share).toBe("28.4% proved, then cancelled");
  expect(await progress.isVisible()).toBe(false);
  await panel.button("Run again").click();
  await expect.poll(share).toBe("28.4% proved so far");
  await panel.button("Proof").click();
  await panel.pane("Proof").waitFor({ state: "hidden" });
});

test("the example is mostly proved, and nothing overflows in a narrow panel", async () => {
  await prove("examples/ripples.wgsl");
  await editor.rightClickWord(31, "foam");
  await editor.chooseMenuItem("Debug Print This Value");
  await panel.click(100, 120);
  await expect.poll(percent).toBeGreaterThan(75);

  const overflow = () =>
    panel.frame
      .locator(".toolbar, .proof-bar, .details, .bounds")
      .evaluateAll((parts) =>
        parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className),
      );
  expect(await overflow()).toEqual([]);

  const [wide] = await panel.size();
  await editor.setTheme("Light Modern");
  await editor.page.setViewportSize({ width: 720, height: 900 });
  await expect.poll(async () => (await panel.size())[0]).not.toBe(wide);
  await expect.poll(() => panel.digits()).toEqual(["foam = 0"]);
  await expect.poll(percent).toBeGreaterThan(75);
  expect(await overflow()).toEqual([]);
  await editor.screenshot("proof-narrow");
});
