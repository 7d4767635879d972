import { expect, test } from "vitest";
import type { Editor } from "../rig/editor";
import type { Panel } from "./panel";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

const heading = () => panel.text(".card h2");
const numbersIn = (text: string) =>
  (/\(([^)]*)\)/.exec(text)?.[1] ?? "").split(", ").map(parseFloat);
const near = (values: number[], digits: number) => values.map((v) => expect.closeTo(v, digits));

const dot = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** Where the ray through a pixel meets the example's sphere, of radius 1.5, over that radius. */
function trueNormal([x, y]: number[], [width, height]: number[], yaw = 0.6, distance = 5) {
  const [sin, cos, pitch] = [Math.sin, Math.cos, 0.45];
  const back = [cos(pitch) * sin(yaw), sin(pitch), cos(pitch) * cos(yaw)];
  const right = [cos(yaw), 0, -sin(yaw)];
  const up = [-sin(pitch) * sin(yaw), cos(pitch), -sin(pitch) * cos(yaw)];
  const perPixel = (2 * Math.tan(Math.PI / 8)) / Math.min(width, height);
  const [u, v] = [(x + 0.5 - width / 2) * perPixel, (height / 2 - y - 0.5) * perPixel];
  const ray = back.map((value, i) => u * right[i] + v * up[i] - value);
  const eye = back.map((value) => value * distance);
  const [a, b, c] = [dot(ray, ray), dot(eye, ray), dot(eye, eye) - 1.5 ** 2];
  const along = (-b - Math.sqrt(b * b - a * c)) / a;
  return eye.map((value, i) => (value + along * ray[i]) / 1.5);
}

test("a normal on the lit sphere is the sphere's, from wherever the camera is", async () => {
  const { keyboard, mouse } = editor.page;
  await editor.openFile("examples/lit-sphere.wgsl");
  await editor.rightClickWord(26, "normal");
  await editor.chooseMenuItem("Debug Print This Value");
  await expect.poll(heading).toMatch(/^Middle pixel/);
  const size = await panel.size();
  const pixel = [Math.floor(size[0] / 2) + 50, Math.floor(size[1] / 2) - 40] as const;
  // The mesh's flat faces lie up to a hundredth of the radius inside the sphere.
  const error = async (...camera: number[]) => {
    const printed = numbersIn(await panel.text(".print .value"));
    return Math.hypot(...trueNormal([...pixel], size, ...camera).map((v, i) => v - printed[i]));
  };
  await panel.click(...pixel);
  await expect.poll(heading).toBe(`Pinned pixel ${pixel.join(", ")}`);
  expect(await error()).toBeLessThan(0.01);
  expect((await panel.digits()).join(" ")).toBe(`normal = ${await panel.text(".print .value")}`);

  const [front, back, ...others] = (await panel.texts(".fragments tbody tr")).map((row) =>
    row.split(" "),
  );
  expect([front[0], back[0], others]).toEqual(["visible", "hidden", []]);
  expect(Number(front[3])).toBeLessThan(Number(back[3]));
  expect(await panel.text(".card .source")).toBe(`triangle ${front[2]}`);

  const modules = await panel.countCalls("GPUDevice", "createShaderModule");
  await panel.drag([100, 100], [220, 100], "Picture");
  const yaw = 0.6 - (Math.PI * 120) / Math.min(...size);
  await expect.poll(() => error(yaw)).toBeLessThan(0.01);
  await keyboard.down("Control");
  await mouse.wheel(0, 480);
  await keyboard.up("Control");
  await expect.poll(() => error(yaw, 10)).toBeLessThan(0.01);
  await keyboard.press("r");
  await keyboard.press("a");
  await expect.poll(() => error(0.6 + Math.PI / 24)).toBeLessThan(0.01);
  await panel.button("Reset camera").click();
  await expect.poll(() => error()).toBeLessThan(0.01);
  expect([await heading(), await panel.text(".zoom"), await modules()]).toEqual([
    `Pinned pixel ${pixel.join(", ")}`,
    "100%",
    0,
  ]);

  await editor.openFile("examples/lit-sphere.wgsl");
  await editor.rightClickWord(20, "normal");
  await editor.chooseMenuItem("Debug Print This Value");
  await expect.poll(() => panel.text(".interpolated")).toMatch(/\) interpolated$/);
  const given = numbersIn(await panel.text(".interpolated"));
  const normalized = numbersIn((await panel.texts(".print .value")).at(-1)!);
  expect(given.map((value) => value / Math.hypot(...given))).toEqual(near(normalized, 4));
  const corners = (await panel.texts(".corner")).map(numbersIn);
  expect(corners.map((corner) => Math.hypot(...corner))).toEqual(near([1, 1, 1], 5));
  for (const corner of corners) expect(dot(corner, normalized)).toBeGreaterThan(0.95);

  const corner = await panel.frame.locator(".corner").first().innerText();
  await panel.frame.locator(".corner .link").first().click();
  await expect
    .poll(() => panel.text(".vertices .lit"))
    .toContain(corner.split(/\s+/).slice(1).join(" "));
  await editor.screenshot("lit-sphere");
});

test("each vertex has its own hits in a table, and a mark", async () => {
  await panel.open("print/vertex.wgsl");
  await expect
    .poll(() => panel.texts(".vertices tbody tr"))
    .toEqual([
      "0 -1, -1 (-1, -1) (-1, -1, 0, 1)",
      "1 -1, 3 (-1, 3) (-1, 3, 0, 1) outside",
      "2 3, -1 (3, -1) (3, -1, 0, 1) outside",
    ]);

  const [width, height] = await panel.size();
  await panel.moveTo(4, 60);
  await expect.poll(heading).toBe("Pixel 4, 60");
  const blend = (await panel.texts(".interpolated"))[1];
  expect(blend).toMatch(/\) blend of corners$/);
  expect(numbersIn(blend)).toEqual(near([9 / width - 1, 1 - 121 / height], 6));
  const values = ["x * 4.0 - 1.0 = 17", `corner = ${blend.split(" blend")[0]} (blend of corners)`];
  await expect.poll(() => panel.inlineValues()).toEqual(values);
  expect((await panel.digits()).join(" ")).toBe(values.join(" "));
  expect(await panel.text(".card")).not.toContain("not reached");

  const divider = panel.frame.getByRole("separator");
  for (let presses = 0; presses < 4; presses++) await divider.press("ArrowUp");
  await expect.poll(async () => (await panel.size())[1]).toBeLessThan(height - 130);
  const bottom = (await panel.size())[1] - 5;
  await panel.moveTo(5, bottom);
  await expect.poll(() => panel.text(".vertices .lit")).toMatch(/^0 /);
  await panel.frame.locator(".vertices tbody tr").first().hover();
  await expect.poll(async () => (await panel.look()).rgbAt(5, bottom)).toEqual([255, 138, 61]);
  await panel.frame.locator(".vertices tbody tr").last().hover();
  await expect.poll(async () => (await panel.look()).rgbAt(5, bottom)).toEqual([255, 255, 255]);
  await editor.screenshot("vertex-table");
});

test("a lone vertex stage shows each of its outputs, and instances have rows", async () => {
  await panel.open("outputs.wgsl", [
    "// @set scene:instances = 2",
    "struct Out { @builtin(position) p: vec4f, @location(0) color: vec3f, @location(1) tag: f32 }",
    "@vertex fn vs(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> Out {",
    "  let id = 10 * i + v; // @print",
    "  let p = vec2f(f32(v / 2), f32(v % 2)) * 4.0 - 1.0;",
    "  return Out(vec4f(p, 0.25 + 0.5 * f32(i), 1), vec3f(0, 1, 0), 0.5 + f32(i));",
    "}",
    "@compute @workgroup_size(2, 3) fn idle() {}",
  ]);
  await expect.poll(() => panel.text(".color")).toBe("Colour (0, 1, 0, 1)");
  expect(await panel.text(".facts")).toContain("showing color");
  expect(await panel.texts(".badge")).toContain("Supplied fragment stage");
  await expect.poll(() => panel.inlineValues()).toEqual(["(vertices 0, 1, 2) id = 0 | 1 | 2"]);
  await panel.type("Go to vertex, instance", "2, 1");
  await expect.poll(() => panel.text(".vertices .lit")).toMatch(/^2 1 12 /);

  await panel.choose("Target shown", "tag");
  await expect.poll(() => panel.text(".facts")).toContain("showing tag");
  await expect
    .poll(() => panel.texts(".fragments tbody tr"))
    .toEqual(["visible 0 0 0.25 (0.5, 0, 0, 1)", "hidden 1 0 0.75 (1.5, 0, 0, 1)"]);

  await panel.choose("Entry point", "idle (compute)");
  await expect
    .poll(() => panel.text(".dispatched"))
    .toBe("Dispatched 1 × 1 × 1 workgroups of 2 × 3 × 1: 6 invocations.");
});

test("a typed invocation prints across barriers, above the buffer that it wrote", async () => {
  await panel.openUnseen("print/compute.wgsl");
  await expect.poll(() => panel.texts(".pass")).toEqual(["16", "56", "140"]);
  expect(await panel.texts(".buffers tbody tr")).toEqual(["total u32 140"]);
  expect(await panel.pane("Picture").isVisible()).toBe(false);

  await panel.type("Invocation to print", "1");
  await expect.poll(heading).toBe("Invocation 1, 0, 0");
  await expect
    .poll(() => panel.inlineValues())
    .toEqual(["(invocation 1, 0, 0) partial[lane] = 26, 84"]);
  await panel.type("Invocation to print", "8");
  await expect.poll(() => panel.text(".invocation")).toContain("from 0, 0, 0 to 7, 0, 0");
  expect(await heading()).toBe("Invocation 1, 0, 0");

  await panel.button("Proof").click();
  await expect.poll(() => panel.text(".notice")).toContain("No tiles, because main is a compute");
  await editor.screenshot("compute");
});

test("a kept buffer advances once for each run, whatever is read in between", async () => {
  await panel.openUnseen("kept.wgsl", [
    "// @set scene:keep = true",
    "// @set cells = zeros",
    "// @set cells.length = 640",
    "struct Cell { at: vec3f, runs: u32 }",
    "@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;",
    "@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {",
    "  cells[id.x].at = vec3f(id);",
    "  cells[id.x].runs += 1; // @print",
    "}",
  ]);
  const runs = async () => Number((await panel.text(".steps")).split(" ")[1]);
  await expect.poll(runs).toBeGreaterThan(3);
  await panel.type("Go to index", "333");
  await panel.type("Invocation to print", "5");
  await panel.button("Pause").click();
  const isInStep = async () => {
    const count = await runs();
    const texts = [await panel.text(".buffers .lit"), await panel.text(".print .value")];
    return texts.join() === `333 (333, 0, 0) ${count},${count}`;
  };
  await expect.poll(isInStep).toBe(true);

  await panel.button("Start afresh").click();
  await expect.poll(() => panel.text(".buffers .lit")).toBe("333 (333, 0, 0) 1");
  await panel.button("Run one more frame").click({ clickCount: 3 });
  await expect.poll(runs).toBe(4);
  await panel.button("Next page").click();
  await expect.poll(() => panel.text(".range")).toBe("Rows 350–399 of 640");
  expect((await panel.texts(".buffers tbody tr"))[0]).toBe("350 (350, 0, 0) 4");
  await editor.screenshot("kept");
});

test("hovering a storage texture picks the invocation that stored the texel", async () => {
  await panel.open("mirror.wgsl", [
    "@group(0) @binding(0) var image: texture_storage_2d<r32uint, write>;",
    "// @set scene:dispatch = 4, 4",
    "@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {",
    "  let code = 100 * id.x + id.y; // @print",
    "  textureStore(image, vec2u(id.y, min(id.x, 30)), vec4u(code));",
    "}",
  ]);
  await expect.poll(() => panel.text(".print .value")).toBe("no invocation stored this texel");
  await panel.moveTo(7, 20);
  await expect.poll(() => panel.text(".card .source")).toBe("stored by invocation 20, 7, 0");
  expect(await panel.text(".color")).toBe("Colour (2007, 0, 0, 1)");
  expect(await panel.digits()).toEqual(["code = 2007"]);
  await panel.click(7, 30);
  await expect.poll(() => panel.text(".card .caveat")).toContain("other invocations stored");

  await editor.page.mouse.move(0, 0);
  await panel.type("Invocation to print", "3, 4");
  await expect.poll(heading).toBe("Invocation 3, 4, 0");
  expect(await panel.text(".print .value")).toBe("304");
});

test("the compute example paints every pixel", async () => {
  await panel.open("examples/painted-cells.wgsl");
  await panel.button("Pause").click();
  const [width, height] = await panel.size();
  await panel.moveTo(width - 1, height - 1);
  await expect
    .poll(() => panel.text(".card .source"))
    .toBe(`stored by invocation ${width - 1}, ${height - 1}, 0`);
  await editor.screenshot("painted-cells");
});
