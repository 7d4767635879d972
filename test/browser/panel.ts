import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { decode } from "fast-png";
import type { FrameLocator, Locator } from "playwright-core";
import type { Editor } from "../rig/editor";
import { openPreview } from "../rig/workbench";
import { readCell, readLabel } from "../support/read-label";

export type PaneName = "Picture" | "Proof";

export interface Snapshot {
  width: number;
  height: number;
  rgbAt(x: number, y: number): number[];
  digits(): string[];
}

export function writeShader(editor: Editor, file: string, lines: string[]): Promise<void> {
  return writeFile(join(editor.workspace, file), lines.join("\n") + "\n");
}

/** The preview as a user has it: text to read, pixels to look at, and a mouse. */
export class Panel {
  constructor(private readonly editor: Editor) {}

  get frame(): FrameLocator {
    return this.editor.webview();
  }

  /** Opens a file of the workspace, writing it first if given its lines, and previews it. */
  async open(file: string, lines?: string[]): Promise<void> {
    await this.openUnseen(file, lines);
    await this.pane("Picture").locator("canvas").first().waitFor();
    // Until there is a picture, with its size, a click has no pixel to pin.
    await this.frame.locator(".facts", { hasText: "×" }).waitFor();
  }

  /** The same, with no wait for a picture, which a compute scene may not have. */
  async openUnseen(file: string, lines?: string[]): Promise<void> {
    if (lines) await writeShader(this.editor, file, lines);
    await this.editor.openFile(file);
    await openPreview(this.editor.page);
    // The picker leaves the pointer on a tab, whose tooltip would cover the toolbar.
    await this.editor.page.mouse.move(0, 0);
    await this.frame.locator(".file", { hasText: file.split("/").at(-1) }).waitFor();
  }

  pane(name: PaneName): Locator {
    return this.frame.getByRole("application", { name });
  }

  button(name: string): Locator {
    return this.frame.getByRole("button", { name, exact: true }).first();
  }

  badge(name: string): Locator {
    return this.frame.locator(`[data-badge=${name}]`);
  }

  async choose(list: string, item: string): Promise<void> {
    await this.frame.getByRole("combobox", { name: list }).click();
    await this.frame.getByRole("option", { name: item, exact: true }).click();
  }

  /** In one of the details' native lists. */
  async select(list: string, item: string): Promise<void> {
    await this.frame.getByRole("combobox", { name: list, exact: true }).selectOption(item);
  }

  /** The digit grid's rows in the cell at the pane's middle, or so many cells from it. */
  async cell(right = 0, down = 0): Promise<string[]> {
    const side = parseInt(await this.text(".zoom")) / 100;
    const { width, height, rgbAt } = await this.look();
    const start = (length: number, cells: number) => Math.round(length / 2 + (cells - 0.5) * side);
    return readCell(rgbAt, [start(width, right), start(height, down)], side);
  }

  async type(label: string, text: string): Promise<void> {
    const field = this.frame.getByRole("textbox", { name: label }).first();
    await field.fill(text);
    await field.press("Enter");
  }

  /** The text of each match that can be seen, with its white space evened out. */
  async texts(selector: string): Promise<string[]> {
    // The toolkit's controls take a change at the next frame.
    await this.passFrames(1);
    return (await this.frame.locator(`${selector}:visible`).allInnerTexts()).map(evened);
  }

  async text(selector: string): Promise<string> {
    return (await this.texts(selector)).join(" | ");
  }

  async size(): Promise<[width: number, height: number]> {
    const [, width, height] = /(\d+) × (\d+)/.exec(await this.text(".facts")) ?? [];
    return [Number(width), Number(height)];
  }

  /** From the pane's top left. A fitted picture has its pixel x, y just there. */
  async moveTo(x: number, y: number, name: PaneName = "Picture"): Promise<void> {
    const box = await this.pane(name).boundingBox();
    if (!box) throw new Error(`The ${name} pane is not shown.`);
    await this.editor.page.mouse.move(Math.ceil(box.x) + x, Math.ceil(box.y) + y);
  }

  async click(x: number, y: number, name: PaneName = "Picture"): Promise<void> {
    await this.moveTo(x, y, name);
    await this.editor.page.mouse.down();
    await this.editor.page.mouse.up();
  }

  async drag(from: [number, number], to: [number, number], name: PaneName): Promise<void> {
    await this.moveTo(...from, name);
    await this.editor.page.mouse.down();
    await this.moveTo(...to, name);
    await this.editor.page.mouse.up();
  }

  /** What is on the screen over a pane, so anything that covered its canvas would be in it too. */
  async look(name: PaneName = "Picture"): Promise<Snapshot> {
    const { width, height, data, channels } = decode(await this.pane(name).screenshot());
    const rgbAt = (x: number, y: number): number[] =>
      [0, 1, 2].map((channel) => data[(y * width + x) * channels + channel] ?? NaN);
    const digits = () => {
      const rgba = new Uint8Array(width * height * 4).fill(255);
      for (let index = 0; index < width * height; index++) {
        for (const channel of [0, 1, 2])
          rgba[index * 4 + channel] = data[index * channels + channel];
      }
      return readLabel(rgba, width, height);
    };
    return { width, height, rgbAt, digits };
  }

  async digits(): Promise<string[]> {
    return (await this.look()).digits();
  }

  /** The values at the ends of the editor's lines, from the top down. */
  async inlineValues(): Promise<string[]> {
    const texts = await this.editor.page.locator(".view-line span").evaluateAll((spans) =>
      spans
        .map((span) => ({
          top: span.getBoundingClientRect().top,
          text: getComputedStyle(span, "::after").content,
        }))
        .filter(({ text }) => text.includes("="))
        .sort((a, b) => a.top - b.top)
        .map(({ text }) => text.slice(1, -1)),
    );
    return texts.map(evened);
  }

  /** Counts the calls of a WebGPU method from now on. The real method still does the work. */
  async countCalls(
    owner: "GPUDevice" | "GPUQueue",
    method: string,
  ): Promise<() => Promise<number>> {
    const counter = await this.frame.locator("body").evaluateHandle(
      (_body, [ownerName, methodName]) => {
        const { prototype } = Reflect.get(globalThis, ownerName);
        const count = { calls: 0 };
        prototype[methodName] = new Proxy(prototype[methodName], {
          apply: (real, self, values) => (count.calls++, Reflect.apply(real, self, values)),
        });
        return count;
      },
      [owner, method] as const,
    );
    return () => counter.evaluate(({ calls }) => calls);
  }

  /** Makes a WebGPU method throw, until the function that is given back is called. */
  async breakCalls(
    owner: "GPUDevice" | "GPURenderPassEncoder",
    method: string,
  ): Promise<() => Promise<void>> {
    const repair = await this.frame.locator("body").evaluateHandle(
      (_body, [ownerName, methodName]) => {
        const { prototype } = Reflect.get(globalThis, ownerName);
        const real: unknown = prototype[methodName];
        prototype[methodName] = () => {
          throw new Error("broken on purpose");
        };
        return () => {
          prototype[methodName] = real;
        };
      },
      [owner, method] as const,
    );
    return () =>
      repair.evaluate((restore) => {
        restore();
      });
  }

  /** Destroys the device that draws the picture, and waits for another canvas to take over. */
  async loseDevice(): Promise<void> {
    const canvas = await this.pane("Picture").locator("canvas").elementHandle();
    await canvas?.evaluate((old: HTMLCanvasElement) => {
      old.getContext("webgpu")?.getConfiguration()?.device.destroy();
    });
    await canvas?.waitForElementState("hidden");
    await this.pane("Picture").locator("canvas").waitFor();
  }

  /** Lets the page go through so many chances to draw. */
  async passFrames(count: number): Promise<void> {
    await this.frame.locator("body").evaluate(async (_body, frames) => {
      for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** The messages that the Problems view lists. */
  async problems(): Promise<string[]> {
    const rows = this.editor.page.locator(".markers-panel .marker-message-line");
    return (await rows.allInnerTexts()).map(evened);
  }

  async cursorPosition(): Promise<string> {
    return evened(await this.editor.page.locator('[id="status.editor.selection"]').innerText());
  }

  clipboard(): Promise<string> {
    return this.editor.page.evaluate(() => navigator.clipboard.readText());
  }
}

function evened(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
