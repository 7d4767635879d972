import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { TaskName } from "../../src/protocol/worker";
import type { Editor } from "../rig/editor";
import { type Panel, writeShader } from "./panel";
import { MAIN } from "./shaders";
import { shareEditor, tidyAfterEach } from "./shared-editor";

let editor: Editor;
let panel: Panel;
shareEditor({ webgpu: true }, (...shared) => ([editor, panel] = shared));

tidyAfterEach(() => editor);

const gained = (name: string, start: number) => [
  `@group(0) @binding(0) var<uniform> gain: f32; // @set gain = ${start}`,
  MAIN,
  `  let ${name} = gain; // @print ${name}`,
  `  return vec4f(sqrt(${name}), 0.0, 0.0, 1.0);`,
  "}",
];

const expectDigits = (...rows: string[]) => expect.poll(() => panel.digits()).toEqual(rows);
const expectText = (selector: string, text: RegExp) =>
  expect.poll(() => panel.text(selector)).toMatch(text);
const previewTab = () => editor.page.getByRole("tab", { name: /^Preview / });
const pageGone = () => editor.page.locator("iframe.webview").waitFor({ state: "detached" });

async function openWithGain(file: string, name: string, gain: string): Promise<void> {
  await panel.open(file, gained(name, 0));
  await panel.frame.locator(".inputs summary").first().click();
  await panel.type("gain", gain);
  await expect.poll(() => panel.inlineValues()).toEqual([`${name} = ${gain}`]);
}

/** The next worker to be given each task is given null instead, and dies of an uncaught error. */
function crashWorkers(...tasks: TaskName[]): Promise<void> {
  return panel.frame.locator("body").evaluate((_body, names) => {
    const doomed = new Set<string>(names);
    Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
      apply: (real, worker, [message]) =>
        Reflect.apply(real, worker, [doomed.delete(message?.task?.name) ? null : message]),
    });
  }, tasks);
}

/** How many workers the panel has. Those of the workbench have names. */
async function workerCount(): Promise<number> {
  const names = editor.page
    .workers()
    .map((own) => own.evaluate(() => self.name).catch(() => "gone"));
  return (await Promise.all(names)).filter((name) => name === "").length;
}

async function revealInExplorer(activeFile: string): Promise<void> {
  await editor.runCommand("File: Reveal Active File in Explorer View");
  const row = ".explorer-viewlet .monaco-list-row.focused";
  await editor.page.locator(row, { hasText: activeFile }).waitFor();
}

test("a device that is gone for good gives way to the CPU, whose crashed workers can be replaced", async () => {
  await openWithGain("crashing.wgsl", "red", "0.25");
  await panel.frame.locator("body").evaluate(() => {
    navigator.gpu.requestAdapter = () => Promise.resolve(null);
  });
  await panel.loseDevice();
  await expect.poll(() => panel.inlineValues()).toEqual(["(CPU) red = 0.25"]);

  await crashWorkers("render");
  await panel.type("gain", "0.5");
  await expect.poll(() => panel.texts(".badge")).toEqual(["Stale", "Engine failed", "CPU"]);
  await expect.poll(() => panel.inlineValues()).toEqual([]);
  await editor.screenshot("worker-crashed");
  for (const task of ["check", "probe"] as const) {
    await crashWorkers(task);
    await panel.button("Try again").click();
    const place = task === "check" ? "line 2: " : "";
    await expectText(".notice", new RegExp(`^${place}The engine failed: A worker stopped`));
  }
  await panel.button("Try again").click();
  await expectDigits("red = 0.5");
  await expect.poll(() => panel.texts(":is(.badge, .notice)")).toEqual(["CPU"]);
});

test("a proof, a check and a chart each say that their worker crashed, and run again", async () => {
  await panel.open("proving.wgsl", gained("red", 1));
  await panel.choose("Picture size", "64 × 64");
  await expect.poll(() => panel.size()).toEqual([64, 64]);
  await crashWorkers("tile", "verdicts", "survey", "hazards");
  await editor.runCommand("WGSL Lens: Show Proof Panel");
  await expectText(".placeholder", /^The prover failed: A worker stopped/);
  await expectText(".verdicts", /The check failed.*A worker stopped/);
  await expectText("[aria-label=Ranges]", /A worker stopped/);
  await panel.button("Run again").click();
  await expectText(".share", /^100.0% proved$/);
  await panel.button("Check again").click();
  await expectText(".tally", /^2 proved$/);
  await panel.button("Find them again").click();
  await expectText("[aria-label=Ranges]", /^(?!.*A worker).*red/);

  await crashWorkers("bound");
  await panel.pane("Picture").press("ArrowLeft");
  await expectText(".bounds", /A worker stopped/);
  await panel.button("Run again").click();
  await expectText(".bounds", /^(?!.*(A worker|…)).*64/);

  await editor.runCommand("WGSL Lens: Show Hazards");
  await expectText(".chart .obstacle", /A worker stopped/);
  await panel.button("Run again").click();
  await expectText(".chart .summary", /^No/i);
});

test("a panel that is hidden, moved, reloaded or closed keeps its inputs, and hidden does no work", async () => {
  const { page } = editor;
  await openWithGain("roaming.wgsl", "red", "0.25");
  await editor.runCommand("WGSL Lens: Show Proof Panel");
  await expect.poll(workerCount).toBeGreaterThan(0);
  const expectBack = async () => {
    await expectText(".card", /red 0.25 f32/);
    await expectText(".inputs summary", /1 set in panel/);
  };

  // Moved into the shader's own group, it can be hidden behind the shader.
  await previewTab().click();
  await editor.runCommand("View: Move Editor into Previous Group");
  await expect.poll(() => page.locator(".editor-group-container").count()).toBe(1);
  await expectBack();
  await page.getByRole("tab", { name: /^roaming/ }).click();
  await pageGone();
  await expect.poll(workerCount).toBe(0);
  await expect.poll(() => panel.inlineValues()).toEqual([]);
  await previewTab().click();
  await expectBack();

  const before = await panel.frame.locator("body").elementHandle();
  await editor.runCommand("Developer: Reload Webviews");
  await expect.poll(() => before?.isVisible().catch(() => false)).toBe(false);
  await expectBack();

  await previewTab().click({ button: "middle" });
  await pageGone();
  await panel.open("roaming.wgsl");
  await expectBack();
});

test("two shaders keep their inputs and prints apart, through a rename and a deletion", async () => {
  const { page } = editor;
  await openWithGain("one.wgsl", "one", "0.25");
  await writeShader(editor, "two.wgsl", gained("two", 2));
  await editor.openFile("two.wgsl");
  await expectDigits("two = 2");
  await expect.poll(() => panel.inlineValues()).toEqual(["two = 2"]);
  expect(await panel.text(".inputs summary")).toBe("Inputs");
  await editor.openFile("one.wgsl");
  await expectDigits("one = 0.25");

  await revealInExplorer("one.wgsl");
  await page.keyboard.press("F2");
  await page.locator(".explorer-item input").fill("uno.wgsl");
  await page.keyboard.press("Enter");
  await expectText(".file", /^uno.wgsl$/);
  await expectDigits("one = 0.25");

  // The editor still has the text of a file that was deleted from outside.
  const path = join(editor.workspace, "uno.wgsl");
  await rm(path);
  await page.locator(".tab .strikethrough").waitFor();
  await editor.openFile("two.wgsl");
  await expectDigits("two = 2");
  await page.getByRole("tab", { name: /^uno/ }).click();
  await expectDigits("one = 0.25");
  const saved = async () => {
    await page.keyboard.press("Control+S");
    return readFile(path, "utf8").catch(String);
  };
  await expect.poll(saved, { interval: 300 }).toContain("@print one");
});

test("a size that was held for the debugger is let go, though the panel was closed meanwhile", async () => {
  await panel.open("held.wgsl", gained("red", 1));
  const size = () =>
    panel.frame.getByRole("combobox", { name: "Picture size" }).getAttribute("current-value");
  await editor.runCommand("View: Focus First Editor Group");
  await editor.page.keyboard.press("F5");
  await expectText(".debugging h2", /^Debugging pixel/);
  await expect.poll(size).toMatch(/×/);
  await previewTab().click({ button: "middle" });
  await pageGone();
  await editor.tidy();
  await panel.open("held.wgsl");
  await expect.poll(size).toBe("Fit panel");
});

test("a shader that is deleted in the editor is said to be gone, and its picture is stale", async () => {
  await panel.open("gone.wgsl", gained("red", 1));
  await revealInExplorer("gone.wgsl");
  await editor.page.keyboard.press("Shift+Delete");
  await editor.page.locator(".monaco-dialog-box").getByRole("button", { name: "Delete" }).click();
  await expectText(".notice", /^gone.wgsl is no longer there/);
  await expectDigits("(stale)", "red = 1");
});
