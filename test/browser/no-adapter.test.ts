// The least that an editor can offer: no WebGPU adapter, no Node, and a workspace that it does not
// trust. One test grants the trust, and the others must pass with or without it.
import { mkdir, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { Editor } from "../rig/editor";
import { type Panel, writeShader } from "./panel";
import { COORDINATES, MAIN, printing } from "./shaders";
import { shareEditor } from "./shared-editor";

let editor: Editor;
let panel: Panel;
const settings = {
  "remote.extensionKind": { "wgsl-lens.wgsl-lens": ["web"] },
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
};
shareEditor(
  { webgpu: false, theme: "Light Modern", untrusted: true, settings },
  (...shared) => ([editor, panel] = shared),
);

/** Runs in a page or a worker. */
const requests = () => performance.getEntriesByType("resource").map(({ name }) => name);

const heading = () => panel.text(".card h2");

test("the three gestures: print a value, hover a pixel, and prove", async () => {
  await writeShader(editor, "plain.wgsl", COORDINATES);
  await editor.openFile("plain.wgsl");
  await editor.rightClickWord(2, "area");
  await editor.chooseMenuItem("Debug Print This Value");
  await expect.poll(heading).toMatch(/^Middle pixel/);
  const [x, y] = (await panel.size()).map((side) => side >> 1);
  await expect.poll(() => panel.digits()).toEqual([`area = ${(x + 0.5) * (y + 0.5)}`]);

  await panel.moveTo(40, 20);
  await expect.poll(() => panel.digits()).toEqual(["area = 830.25"]);
  expect(await panel.text(".card .caveat")).toBe("computed by the CPU");

  await panel.open("tiles/ring.wgsl");
  await editor.runCommand("WGSL Lens: Show Proof Panel");
  await expect.poll(() => panel.text(".share")).toMatch(/^\d\d\.\d% proved$/);
  expect(parseFloat(await panel.text(".share"))).toBeGreaterThan(50);
});

test("a worker of the browser runs the extension, and the panel loads only its own files", async () => {
  await panel.open("own.wgsl", printing(COORDINATES, 2));
  await expect.poll(heading).toMatch(/^Middle pixel/);
  const loaded = await Promise.all(
    editor.page.workers().map((own) => own.evaluate(requests).catch(() => [])),
  );
  expect(loaded.flat().map(decodeURIComponent)).toContainEqual(
    expect.stringMatching(/wgsl-lens.*dist\/extension\.js/),
  );

  const own = /\/extensions\/wgsl-lens\.wgsl-lens-[\d.]+\/(media|dist)\/[\w/.-]+$/;
  const asked = await panel.frame.locator("body").evaluate(requests);
  expect(asked).toContainEqual(expect.stringMatching(/dist\/worker\.js$/));
  expect(asked.filter((url) => !own.test(url))).toEqual([]);
});

test("the panel's policy stops inline scripts and eval", async () => {
  await panel.open("policy.wgsl", COORDINATES);
  const policy = await panel.frame.locator("meta[http-equiv]").getAttribute("content");
  expect(policy).toMatch(/^default-src 'none'; script-src 'nonce-[\w-]+' 'wasm-unsafe-eval';/);
  const stopped = await panel.frame.locator("body").evaluate(async (body) => {
    const stop = (attempt: () => unknown) =>
      new Promise((resolve) => {
        Object.assign(window, { ran: () => resolve("it ran") });
        document.onsecuritypolicyviolation = ({ blockedURI }) => resolve(blockedURI);
        attempt();
      });
    const script = Object.assign(document.createElement("script"), { text: "ran()" });
    // The driver's own code may call `eval`, but a timer's text is evaluated later, by the page.
    return [
      await stop(() => body.append(script)),
      await stop(() => setTimeout(setTimeout, 0, "ran()")),
    ];
  });
  expect(stopped).toEqual(["inline", "eval"]);
});

test("a slider changes the picture", async () => {
  await panel.open("slider.wgsl", [
    "@group(0) @binding(0) var<uniform> level: f32; // @set level = 0.2",
    "// @range level = 0..1",
    MAIN,
    "  return vec4f(level, 0.0, 1.0, 1.0);",
    "}",
  ]);
  const corner = async () => (await panel.look()).rgbAt(10, 10);
  await expect.poll(corner).toEqual([51, 0, 255]);
  await panel.frame.locator(".inputs summary").first().click();
  await panel.frame.getByRole("slider", { name: "level", exact: true }).press("End");
  await expect.poll(corner).toEqual([255, 0, 255]);
});

test("a mesh is drawn, read and turned", async () => {
  await editor.openFile("examples/lit-sphere.wgsl");
  await editor.rightClickWord(26, "normal");
  await editor.chooseMenuItem("Debug Print This Value");
  await expect.poll(() => panel.text(".card .source")).toMatch(/^triangle \d+$/);
  // In the middle, the sphere's normal points at the camera.
  const error = async (yaw: number, pitch = 0.45) => {
    const normal = (await panel.text(".print .value")).slice(1).split(", ").map(parseFloat);
    const eye = [Math.cos(pitch) * Math.sin(yaw), Math.sin(pitch), Math.cos(pitch) * Math.cos(yaw)];
    return Math.hypot(...eye.map((value, axis) => value - normal[axis]));
  };
  expect(await error(0.6)).toBeLessThan(0.02);
  await panel.drag([100, 100], [220, 100], "Picture");
  await editor.page.mouse.move(0, 0);
  const yaw = 0.6 - (Math.PI * 120) / Math.min(...(await panel.size()));
  await expect.poll(() => error(yaw)).toBeLessThan(0.02);
});

test("an endless loop gives a picture and a warning on that loop", async () => {
  await panel.open("faults/endless-loop.wgsl");
  await expect.poll(() => panel.texts(".badge")).toEqual(["Loop stopped", "CPU"]);
  const picture = await panel.look();
  expect(picture.rgbAt(100, 20)).toEqual([255, 0, 0]);
  expect(picture.rgbAt(15, 20)).toEqual([124, 0, 0]);
  await editor.runCommand("View: Focus Problems (Errors, Warnings, Infos)");
  await expect
    .poll(() => panel.problems())
    .toContainEqual(expect.stringMatching(/loop was stopped.*may make 256 passes.*Ln 5,/));
  await editor.runCommand("View: Toggle Panel Visibility");
});

test("a compute shader is drawn and read, and its hazards are marked", async () => {
  await panel.open("paint.wgsl", [
    "@group(0) @binding(0) var image: texture_storage_2d<rgba8unorm, write>;",
    "@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {",
    "  let d = distance(vec2f(id.xy), vec2f(60, 50)); // @print d",
    "  if any(id.xy >= textureDimensions(image)) { return; }",
    "  textureStore(image, id.xy, vec4f(vec2f(id.xy % 256) / 255, min(1 / d, 0), 1));",
    "}",
  ]);
  await panel.moveTo(63, 54);
  await expect.poll(() => panel.digits()).toEqual(["d = 5"]);
  expect(await panel.text(".card .source")).toBe("stored by invocation 63, 54, 0");
  expect((await panel.look()).rgbAt(63, 54)).toEqual([63, 54, 0]);

  await panel.choose("View", "Hazards");
  await expect
    .poll(() => panel.texts(".chart .findings tr"))
    .toEqual(["line 5 1 / d divides by zero 1 pixel Go to 60, 50 Debug"]);
  await editor.screenshot("no-adapter-hazards");
});

test("Differences says why it is unavailable, and the badge leads to the manual", async () => {
  await panel.open("faults/vignette-pow.wgsl");
  await panel.choose("View", "Differences");
  await expect.poll(() => panel.text(".chart")).toContain("This window has no WebGPU adapter.");
  expect(await panel.badge("cpu").getAttribute("title")).toContain("no WebGPU adapter");
  await editor.screenshot("no-adapter");
  await panel.button("Turn WebGPU on…").click();
  await editor.page.getByRole("tab", { name: "webgpu.md", selected: true }).waitFor();
  const manual = editor.page.locator("iframe.webview:visible").last().contentFrame();
  const section = manual
    .frameLocator("#active-frame")
    .getByRole("heading", { name: "Turning WebGPU on" });
  await expect.poll(async () => (await section.boundingBox())?.y).toBeLessThan(450);
  await editor.screenshot("no-adapter-manual");
});

test("nothing outside the workspace is read, and no limit raised, until it is trusted", async () => {
  const at = (path: string) => join(editor.workspace, path);
  const files = {
    "../outside/included.wgsl": "const INCLUDED = 1.0;",
    "../outside/linked.wgsl": "const LINKED = 20.0;",
    "../outside/prelude.wgsl": "const PRELUDE = 300.0;",
    "../outside/library/far/away.wesl": "const IMPORTED = 4000.0;",
    "../outside/gain.json": "50000",
    "../outside/launched.json": "600000",
    "inner/near.wesl": "const PASSES = WANTED;",
    ".vscode/settings.json": JSON.stringify({
      "wgslLens.loopLimit": 100_000,
      "wgslLens.libraries": ["../outside/library"],
      "wgslLens.folders": {
        inner: { define: { WANTED: 70_000 } },
        outer: { include: ["../outside/prelude.wgsl"] },
      },
    }),
    ".vscode/launch.json": JSON.stringify({
      configurations: [
        {
          type: "wgsl-lens",
          request: "launch",
          name: "Far",
          file: "outer/far.wesl",
          inputs: { extra: '"../../outside/launched.json"' },
        },
      ],
    }),
  };
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(at(path)), { recursive: true });
    await writeFile(at(path), text);
  }
  onTestFinished(() => rm(at(".vscode"), { recursive: true, force: true }));
  await mkdir(at("outer"));
  await symlink(at("../outside/linked.wgsl"), at("outer/link.wgsl"));

  await panel.open("inner/long.wesl", [
    "import super::near::PASSES;",
    '@group(0) @binding(0) var<uniform> gain: f32; // @set gain = "../../outside/gain.json"',
    MAIN,
    "  var passes = 0;",
    "  while all(pos.xy == vec2f(20.5, 10.5)) && passes < PASSES { passes++; }",
    "  return vec4f(gain, f32(passes), 0.0, 1.0); // @print passes, gain == 50000",
    "}",
  ]);
  await panel.click(20, 10);
  const values = () => panel.texts(".print .value");
  await expect.poll(values).toEqual(["65536", "false"]);

  const refused = async () =>
    (await panel.problems())
      .flatMap((problem) => /`([^`]+)`.*Until the workspace is trusted/.exec(problem)?.[1] ?? [])
      .sort();
  await panel.openUnseen("library.wesl", [MAIN, "  return vec4f(far::away::IMPORTED);", "}"]);
  await editor.runCommand("View: Focus Problems (Errors, Warnings, Infos)");
  await expect.poll(refused).toEqual(["far::away"]);

  await panel.openUnseen("outer/far.wesl", [
    '// @include "../../outside/included.wgsl"',
    '// @include "link.wgsl"',
    "import far::away::IMPORTED;",
    "@group(0) @binding(0) var<uniform> extra: f32; // @set extra = 0",
    MAIN,
    "  return vec4f(INCLUDED + LINKED + PRELUDE + IMPORTED + extra); // @print",
    "}",
  ]);
  await expect.poll(refused).toEqual(["included.wgsl", "link.wgsl", "prelude.wgsl"]);

  // VS Code starts no launch configuration until the workspace is trusted.
  await editor.page.keyboard.press("F5");
  await editor.page.getByRole("button", { name: /^Trust .*Continue$/ }).click();
  const rows = (selector: string) => editor.page.locator(selector).allInnerTexts();
  await expect.poll(() => rows(".debug-call-stack .stack-frame .line-number")).toEqual(["6:3"]);
  await editor.page.locator(".repl-input-wrapper .view-lines").click();
  await editor.page.keyboard.insertText("INCLUDED + LINKED + PRELUDE + IMPORTED + extra");
  await editor.page.keyboard.press("Enter");
  await expect.poll(() => rows(".repl .evaluation-result")).toEqual(["604321"]);
  await editor.screenshot("web-debugger");

  await editor.tidy();
  await panel.open("inner/long.wesl");
  await expect.poll(values).toEqual(["70000", "true"]);
});
