import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Browser, FrameLocator, Locator, Page, ViewportSize } from "playwright-core";
import { launchChromium } from "./chromium.mjs";
import { startCodeServer } from "./code-server.mjs";
import { outputFolder } from "./paths.mjs";
import { createScratch } from "./scratch.mjs";
import { locateText } from "./source-text";
import { packageOnce } from "./vsix.mjs";
import {
  KEYBINDINGS,
  chooseMenuItem,
  clearWindow,
  openFile,
  runCommand,
  setTheme,
  webview,
} from "./workbench";

export interface EditorOptions {
  /** False gives a browser with no adapter. */
  webgpu: boolean;
  /** As the theme picker names it, such as "Light Modern". */
  theme?: string;
  settings?: Record<string, unknown>;
  viewport?: ViewportSize;
  /** For tests that need `workspace` to be the very folder that the window has open. */
  ownWindow?: true;
  /** The window starts in Restricted Mode. */
  untrusted?: true;
}

/** Lines and occurrences count from 1, in the file that `openFile` opened last. */
export interface Editor {
  page: Page;
  /** A scratch copy of test/cases, with media/examples in examples/. */
  readonly workspace: string;
  /** Makes `workspace` a new copy within the open folder, of which nothing is remembered. */
  moveToNewFolder(): void;
  openFile(relativePath: string): Promise<void>;
  runCommand(title: string): Promise<void>;
  /** The content of the one visible webview. */
  webview(): FrameLocator;
  selectText(line: number, text: string, occurrence?: number): Promise<void>;
  /** Inside a selection this keeps the selection. */
  rightClickWord(line: number, word: string, occurrence?: number): Promise<void>;
  chooseMenuItem(title: string): Promise<void>;
  setTheme(name: string): Promise<void>;
  /** Writes test/.output/NAME.png and returns its path. */
  screenshot(name: string): Promise<string>;
  /** Puts the window back as it was at first. False if that could not be done. */
  tidy(): Promise<boolean>;
  close(): Promise<void>;
}

/** The packaged extension in a fresh code-server, in a browser. Slow: share one among tests. */
export async function launchEditor(options: EditorOptions): Promise<Editor> {
  const { webgpu, theme = "Dark Modern", viewport = { width: 1440, height: 900 } } = options;
  const vsix = packageOnce();
  const scratch = createScratch({
    copies: { "test/cases": ".", "media/examples": "examples" },
    settings: { ...STEADY_SETTINGS, "workbench.colorTheme": theme, ...options.settings },
    keybindings: KEYBINDINGS,
    untrusted: options.untrusted,
  });
  let server: Awaited<ReturnType<typeof startCodeServer>> | undefined;
  let browser: Browser | undefined;
  const close = async () => {
    await browser?.close();
    await server?.stop();
    scratch.remove();
  };
  try {
    server = await startCodeServer(scratch, { vsix });
    browser = await launchChromium({ webgpu });
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport, permissions });
    page.setDefaultTimeout(60_000);
    await page.goto(server.address());
    await page.getByRole("treeitem", { name: "examples" }).waitFor();
    await clearWindow(page);
    const settings = (): unknown => JSON.parse(readFileSync(scratch.settingsFile, "utf8"));
    const first = settings();
    const isAsAtFirst = () => isDeepStrictEqual(settings(), first);
    const tidy = async () => {
      await page.setViewportSize(viewport);
      await clearWindow(page);
      if (!isAsAtFirst()) await setTheme(page, scratch.settingsFile, theme);
      return isAsAtFirst();
    };
    return Object.assign(gestures(page, scratch), { tidy: () => tidy().catch(() => false), close });
  } catch (error) {
    await close();
    throw error;
  }
}

const STEADY_SETTINGS = {
  // In a browser the default is to save after a delay, which would race with tests.
  "files.autoSave": "off",
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "git.enabled": false,
  // A lens comes late, and moves the lines under a click.
  "wgslLens.functionCodeLens": false,
  "editor.stickyScroll.enabled": false,
  "workbench.reduceMotion": "on",
};

function gestures(
  page: Page,
  scratch: ReturnType<typeof createScratch>,
): Omit<Editor, "tidy" | "close"> {
  const { settingsFile } = scratch;
  let [workspace, folders] = [scratch.workspace, 0];
  let opened: { path: string; editor: Locator } | undefined;
  const locate = (line: number, text: string, occurrence = 1) => {
    if (!opened) throw new Error("Call openFile first.");
    const { path, editor } = opened;
    const reveal = (column: number) => openFile(page, path, `:${line}:${column}`);
    return locateText(editor, { line, text, occurrence }, reveal);
  };
  return {
    page,
    get workspace() {
      return workspace;
    },
    moveToNewFolder() {
      workspace = join(scratch.workspace, `copy-${++folders}`);
      scratch.copyInto(workspace);
    },
    async openFile(relativePath) {
      const path = join(workspace, relativePath);
      opened = { path, editor: await openFile(page, path) };
    },
    runCommand: (title) => runCommand(page, title),
    webview: () => webview(page),
    async selectText(line, text, occurrence) {
      const { left, right, y } = await locate(line, text, occurrence);
      await page.mouse.click(left + 1, y);
      await page.keyboard.down("Shift");
      await page.mouse.click(right - 1, y);
      await page.keyboard.up("Shift");
    },
    async rightClickWord(line, word, occurrence) {
      const { left, right, y } = await locate(line, word, occurrence);
      await page.mouse.click((left + right) / 2, y, { button: "right" });
      await page.locator(".monaco-menu").waitFor();
    },
    chooseMenuItem: (title) => chooseMenuItem(page, title),
    setTheme: (name) => setTheme(page, settingsFile, name),
    async screenshot(name) {
      const path = join(outputFolder, `${name}.png`);
      await page.screenshot({ path });
      return path;
    },
  };
}
