import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import { type Panel, writeShader } from "./panel";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const library = [
  "const SCALE = 2.0;",
  "",
  "fn ripple(p: vec2f) -> f32 {",
  "  let reach = p.x * SCALE;",
  "  @if(FLAT) return 1.0;",
  "  @else return fract(reach / 200.0);",
  "}",
];
const importing = (module: string) => [
  `import package::${module}::ripple;`,
  "const SCALE = 0.0;",
  "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {",
  "  return vec4f(ripple(pos.xy), SCALE, 0.0, 1.0);",
  "}",
];

/** The code of the line that has a value at its end. */
const lineWithValue = () =>
  editor.page
    .locator(".view-line")
    .evaluateAll((lines) =>
      lines
        .filter((line) =>
          [...line.querySelectorAll("span")].some((span) =>
            getComputedStyle(span, "::after").content.includes("="),
          ),
        )
        .map((line) => line.textContent.replace(/\s+/g, " ").trim()),
    );

test("a value is printed in an imported file, and seen on that file's line", async () => {
  await writeShader(editor, "waves.wesl", library);
  await panel.open("sea.wesl", importing("waves"));
  await panel.click(20, 10);
  await editor.openFile("waves.wesl");
  await editor.rightClickWord(4, "reach");
  await editor.chooseMenuItem("Debug Print This Value");

  await expect.poll(() => panel.inlineValues()).toEqual(["reach = 41"]);
  expect(await lineWithValue()).toEqual(["let reach = p.x * SCALE; // @print reach"]);
  expect(await panel.text(".file")).toBe("sea.wesl");
  await expect.poll(() => panel.texts(".print")).toEqual(["reach 41 f32 waves.wesl:4"]);
  await editor.screenshot("imports");

  // The edit is not saved.
  await editor.selectText(1, "2.0");
  await editor.page.keyboard.type("3.0");
  await expect.poll(() => panel.inlineValues()).toEqual(["reach = 61.5"]);

  await editor.openFile("sea.wesl");
  await panel.button("waves.wesl:4").click();
  await expect.poll(lineWithValue).toHaveLength(1);
  await expect.poll(() => panel.cursorPosition()).toMatch(/^Ln 4,/);
});

test("a condition is a checkbox", async () => {
  await writeShader(editor, "dunes.wesl", library);
  await panel.open("desert.wesl", importing("dunes"));
  const red = async () => (await panel.look()).rgbAt(10, 40)[0];
  await expect.poll(red).toBe(27);
  await panel.frame.locator(".inputs summary", { hasText: "Inputs" }).first().click();
  await panel.frame.getByRole("group", { name: "define:FLAT" }).getByRole("checkbox").click();
  await expect.poll(red).toBe(255);
  await editor.screenshot("conditions");
});
