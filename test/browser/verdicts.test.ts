import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { MAIN } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

/** The spark is dark at the starting gain, and passes a half only at one pixel. */
const SPARK = [
  "// @set u.gain = 0.25",
  "// @range u.gain = 0..1",
  "struct Uniforms { gain: f32 }",
  "@group(0) @binding(0) var<uniform> u: Uniforms;",
  "",
  "@fragment",
  "fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {",
  "  let away = distance(pos.xy, vec2f(37.5, 21.5));",
  "  let spark = u.gain * step(away, 0.4); // @print",
  "  // @assert spark < 1.0",
  "  let ramp = pos.x / 1024.0; // @print",
  "  // @assert ramp > 0.0",
  "  if ramp > 2.0 { discard; }",
  "  let floor = clamp(-away, 0.0, 1.0);",
  "  return vec4f(spark, sqrt(ramp), floor, 1.0);",
  "}",
];

async function prove(file: string, lines: string[]): Promise<void> {
  await panel.open(file, lines);
  await editor.runCommand("WGSL Lens: Show Proof Panel");
  await editor.page.mouse.move(0, 0);
}

/** The names of the gutter's icons, from the top down. */
function gutter(): Promise<string[]> {
  return editor.page
    .locator(".glyph-margin-widgets > *")
    .evaluateAll((glyphs) =>
      glyphs
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .flatMap(
          (glyph) =>
            /gutter(?:\/|%2F)(\w+)\.svg/.exec(getComputedStyle(glyph).backgroundImage)?.[1] ?? [],
        ),
    );
}

test("a refuted assertion leads to its inputs and its pinned pixel", async () => {
  await prove("spark.wgsl", SPARK);
  await expect.poll(() => panel.text(".tally")).toMatch(/^1 refuted, \d+ proved$/);
  expect(await panel.texts(".verdicts > table tr")).toEqual([
    "refuted line 10 spark < 1.0 is false. At pixel 37, 21 with u.gain = 1 Debug",
    "proved line 12 ramp > 0.0 holds.",
  ]);
  expect(await panel.text(".verdicts > p")).toMatch(
    /over all \d+×\d+ pixels, with u\.gain in 0\.\.1\.$/,
  );
  await expect.poll(gutter).toEqual(["refuted", "safe", "proved", "safe"]);
  await expect.poll(() => panel.text(".ranges tr")).toMatch(/^spark 0 \.\. 0\.25 line 9 \| ramp/);
  await editor.screenshot("verdicts-dark");

  await panel.button("At pixel 37, 21 with u.gain = 1").click();
  await expect.poll(() => panel.text(".card h2")).toBe("Pinned pixel 37, 21");
  await expect.poll(() => panel.inlineValues()).toContain("spark = 1");
  await expect.poll(() => panel.text(".ranges tr")).toMatch(/^spark 0 \.\. 1 line 9/);
  await editor.runCommand("View: Focus Problems");
  await expect
    .poll(() => panel.problems())
    .toEqual([expect.stringContaining("`spark < 1.0` is false at pixel 37, 21 with u.gain = 1.")]);
  await editor.setTheme("Light Modern");
  await editor.screenshot("verdicts-light");
  await editor.page.keyboard.press("ControlOrMeta+j");

  await editor.selectText(10, "1.0");
  await editor.page.keyboard.insertText("1.5");
  await expect.poll(() => panel.text(".tally")).toMatch(/^\d+ proved$/);
  await expect.poll(gutter).toEqual(["proved", "safe", "proved", "safe"]);
});

test("ranges follow the dragged rectangle, and nothing is shown of a broken text", async () => {
  await prove("ranges.wgsl", SPARK);
  await expect
    .poll(() => panel.texts(".hints tr"))
    .toEqual([
      "line 13 ramp > 2.0 is never true, so no pixel takes this branch.",
      "line 14 clamp(-away, 0.0, 1.0) always gives its low limit.",
    ]);
  await panel.drag([64, 80], [127, 111], "Proof");
  await expect
    .poll(() => panel.text(".ranges"))
    .toBe(
      "Ranges proved over the 64×32 pixels at 64, 80, with the inputs as they are set " +
        "spark 0 line 9 ramp 0.06298828 .. 0.12451172 line 11",
    );
  await editor.screenshot("verdicts-ranges");

  await editor.selectText(11, "1024.0");
  await editor.page.keyboard.insertText("nothing");
  await expect.poll(() => panel.texts(":is(.verdicts, .survey)")).toEqual([]);
  await expect.poll(gutter).toEqual([]);
});

test("a right-click adds an assertion about an invocation, whose witness selects it", async () => {
  await panel.openUnseen("counts.wgsl", [
    "@group(0) @binding(0) var<storage, read_write> counts: array<i32, 64>;",
    "@compute @workgroup_size(8)",
    "fn main(@builtin(global_invocation_id) id: vec3u) {",
    "  let left = 4 - i32(id.x); // @print",
    "  counts[id.x % 64u] = left;",
    "}",
  ]);
  await editor.rightClickWord(4, "left");
  await editor.chooseMenuItem("Add Assertion");
  await panel.button("At invocation 5, 0, 0").click();
  await expect.poll(() => panel.inlineValues()).toEqual(["(invocation 5, 0, 0) left = -1"]);
  await editor.screenshot("verdicts-compute");
});

test("a tile that did not settle names the expression where its width blew up", async () => {
  await prove("grain.wgsl", [
    MAIN,
    "  let grain = fract(sin(dot(pos.xy, vec2f(12.9, 78.2))) * 43758.5);",
    "  return vec4f(vec3f(select(0.5, 0.25 + 0.5 * grain, pos.x < 64.0)), 1.0);",
    "}",
  ]);
  await expect.poll(() => panel.text(".share")).toMatch(/proved$/);
  await panel.moveTo(21, 31, "Proof");
  await expect
    .poll(() => panel.text(".tile"))
    .toMatch(/No settled tile holds pixel 21, 31\. The width blows up on line 2, at fract\(/);
  expect(await panel.text(".legend")).toContain("line 2");
  await editor.screenshot("verdicts-blame");
  await panel.moveTo(200, 31, "Proof");
  await expect.poll(() => panel.text(".legend")).toBe("not settled");
});
