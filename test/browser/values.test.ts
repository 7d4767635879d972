import { expect, test } from "vitest";
import { LOOKS } from "../../src/values/looks";
import { RAMPS, channelsOf } from "../../src/values/palettes";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { CLOCK, MAIN } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const figures = () => panel.text(".figures tr");
const legend = () => panel.text(".value-legend");
const colorAt = async (x: number, y: number) => (await panel.look()).rgbAt(x, y);

/** At 256 × 256 the picture lies in the middle of the pane, at a whole scale. */
async function colorOfPixel(x: number, y: number): Promise<number[]> {
  const scale = parseInt(await panel.text(".zoom")) / 100;
  const { width, height, rgbAt } = await panel.look();
  const along = (length: number, place: number) => Math.round(length / 2 + (place - 128) * scale);
  return rgbAt(along(width, x), along(height, y));
}

test("a print replaces the picture, with exact statistics, and outlives an edit", async () => {
  await panel.open("signed.wgsl", [
    MAIN,
    "  let p = floor(pos.xy);",
    "  if p.y >= 32.0 {",
    "    let nan = bitcast<f32>(0x7fc00000u | u32(p.x));",
    "    let d = select(p.x - 64.0, nan, p.y >= 224.0); // @print d",
    "  }",
    "  return vec4f(0.0, 1.0, 0.0, 1.0);",
    "}",
  ]);
  await panel.choose("Picture size", "256 × 256");
  await panel.button("Show d as the picture").click();
  await expect.poll(figures).toBe("min -64 max 191 mean 63.5 NaN 8,192");
  expect(await legend()).toBe("-191 0 191 NaN ×8,192 not reached ×8,192");
  await expect.poll(() => colorOfPixel(255, 60)).toEqual(channelsOf(RAMPS.diverging[254]));
  expect(await colorOfPixel(64, 60)).toEqual(channelsOf(RAMPS.diverging[127]));
  expect(LOOKS.NaN.colors.map(channelsOf)).toContainEqual(await colorOfPixel(9, 240));
  expect(LOOKS["not reached"].colors.map(channelsOf)).toContainEqual(await colorOfPixel(9, 9));
  await editor.screenshot("value");

  await panel.type("High end of the range", "-200");
  await expect.poll(() => panel.text(".value-controls .caveat")).toContain("lower end");
  await panel.type("High end of the range", "10");
  await expect.poll(legend).toContain("-191 0 ≥ 10");

  await editor.selectText(5, "64.0");
  await editor.page.keyboard.insertText("\n60.0");
  await expect.poll(figures).toBe("min -60 max 195 mean 67.5 NaN 8,192");
  expect(await legend()).toContain("-191 0 ≥ 10");

  await panel.select("Colours", "Squeeze");
  await panel.type("Squeeze factor", "0.01");
  await panel.button("Go to the minimum, -60").click();
  await expect.poll(() => panel.text(".value-card .spot")).toBe("at 0, 32 is -60");
  const decoding = "-59.38 (-60.38 to -58.39)";
  expect(await panel.text(".decoding")).toBe(`Colour rgb(175, 175, 175) decodes to ${decoding}`);
  await expect
    .poll(() => panel.digits())
    .toEqual(["d = -60", "d squeezed is rgb(175, 175, 175)", `decodes to ${decoding}`]);
  await editor.screenshot("value-squeeze");

  await editor.selectText(2, "floor");
  await editor.page.keyboard.insertText("flor");
  await expect.poll(() => panel.text(".value-card .caveat")).toBe("stale");

  await panel.button("Back to the picture").click();
  await panel.frame.locator(".zoom").click();
  await expect.poll(() => colorOfPixel(200, 200)).toEqual([0, 255, 0]);
});

test("a loop's passes can be chosen, counted and plotted", async () => {
  await panel.open("passes.wgsl", [
    MAIN,
    "  var id = 4294967280u;",
    "  for (var i = 0u; i < u32(pos.x) / 64u; i++) {",
    "    id += i + 1u; // @print id",
    "  }",
    "  return vec4f(1.0);",
    "}",
  ]);
  await panel.choose("Picture size", "256 × 256");
  await panel.choose("View", "id (line 4)");
  const quarter = (name: string | number) => `${name} ×16,384`;
  await expect
    .poll(legend)
    .toBe([4294967281, 4294967283, 4294967286, "not reached"].map(quarter).join(" "));
  await expect.poll(() => panel.text("[data-plot=passes] figcaption")).toBe("Passes at 128, 128");
  expect(await panel.text("[data-plot=passes] .axis")).toBe("#1 ↕ 4294967281 to 4294967283 #2");

  await panel.select("Passes", "One pass");
  await panel.type("Pass number", "2");
  await expect.poll(legend).toBe("4294967283 ×32,768 not reached ×32,768");
  await panel.select("Passes", "Number of passes");
  await expect.poll(figures).toBe("min 0 max 3 mean 1.5 NaN 0");
  await expect.poll(() => colorOfPixel(250, 9)).toEqual(channelsOf(RAMPS.heat[254]));
  await editor.screenshot("value-passes");
});

test("a value plays, and its statistics are those of the frame on show", async () => {
  await panel.open("playing.wgsl", CLOCK);
  await panel.button("Show now as the picture").click();
  await expect.poll(figures).toContain("min");
  const seen = await panel.frame.locator("body").evaluate(async (body) => {
    const pairs = new Map<string, string>();
    const text = (selector: string) => body.querySelector(selector)?.textContent ?? "";
    while (pairs.size < 4) {
      await new Promise(requestAnimationFrame);
      pairs.set(text(".figures .link"), text(".print .value"));
    }
    return [...pairs];
  });
  for (const [minimum, printed] of seen) expect(minimum).toBe(printed);
  expect(await colorAt(5, 5)).toEqual(channelsOf(RAMPS.perceptual[127]));
});

test("close up, each cell has its own digits, in the chosen notation", async () => {
  await panel.open("grid.wgsl", [
    MAIN,
    "  let id = i32(pos.x) - 1000 * i32(pos.y); // @print id",
    "  return vec4f(pos.xy / 256.0, 1.0 / 3.0, 1.0);",
    "}",
  ]);
  await panel.choose("Picture size", "256 × 256");
  await panel.choose("View", "id (line 2)");
  await panel.button("Go to the maximum, 255").click();
  await panel.button("Back to the picture").click();
  for (let step = 0; step < 3; step++) await panel.pane("Picture").press("+");
  await expect
    .poll(() => panel.cell(-1, 1))
    .toEqual(["0.9941406", "0.005859375", "0.33333334", "1"]);
  await editor.screenshot("grid-colour");
  await panel.select("Number format", "2 digits");
  await expect.poll(() => panel.cell(-1, 1)).toEqual(["0.99", "0.0059", "0.33", "1"]);

  await panel.button("Show id as the picture").click();
  await expect.poll(() => panel.cell(-1, 1)).toEqual(["-746"]);
  await panel.select("Number format", "Hexadecimal");
  await expect.poll(() => panel.cell(-1, 1)).toEqual(["0xFFFFFD16"]);
  expect(await panel.text(".print .value")).toBe("0x000000FF");
  await expect.poll(() => panel.inlineValues()).toEqual(["id = 0x000000FF"]);
  await panel.select("Number format", "Binary");
  await expect.poll(() => panel.cell()).toEqual(["00000000", "00000000", "00000000", "11111111"]);
  await editor.screenshot("grid");

  await panel.pane("Picture").press("0");
  await expect.poll(() => panel.digits()).toEqual([`id = 0b${"0".repeat(24)}11111111`]);
});
