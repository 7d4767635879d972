import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { ATTEMPT, retry } from "./retry";

/** F1 would first list every command, which costs more than all the rest of a gesture. */
const PICKER = { command: "workbench.action.quickOpen", args: "?" };

/** Function keys, since a list that has the focus takes a letter or a digit as a choice. */
const CHORDS = {
  picker: { key: "Alt+F6", commands: [PICKER] },
  firstGroupPicker: {
    key: "Alt+F7",
    commands: ["workbench.action.focusFirstEditorGroup", PICKER],
  },
  preview: { key: "Alt+F11", commands: ["wgslLens.openPreview"] },
  clear: {
    key: "Alt+F9",
    commands: [
      "workbench.action.debug.stop",
      "workbench.debug.viewlet.action.removeAllBreakpoints",
      "workbench.action.files.saveFiles",
      "workbench.action.closeAllGroups",
      "workbench.action.closePanel",
      "workbench.action.closeSidebar",
      "notifications.clearAll",
    ],
  },
};

export const KEYBINDINGS = Object.values(CHORDS).map(({ key, commands }) => ({
  key,
  command: "runCommands",
  args: { commands },
}));

/** Leaves no editor, panel or side bar open, so that a preview gets half of the window. */
export async function clearWindow(page: Page): Promise<void> {
  const parts = page.locator(".part.sidebar:visible, .part.panel:visible, .tabs-container .tab");
  await retry("clear the window", async () => {
    await page.keyboard.press("Escape");
    await press(page, "clear");
    await parts.first().waitFor({ ...ATTEMPT, state: "hidden" });
  });
}

/** Runs a command from the palette, by its title with or without its category. */
export async function runCommand(page: Page, title: string): Promise<void> {
  await retry(`run "${title}"`, async () => {
    await openPicker(page, "picker");
    await pick(page, `>${title}`, new RegExp(`^([^:]+: )?${escapeRegExp(title)}$`));
  });
}

/** Runs Open Preview by a key, which costs a fraction of what the palette does. */
export function openPreview(page: Page): Promise<void> {
  return press(page, "preview");
}

/** Opens a file in the first editor group, so that it never covers a panel beside it. */
export async function openFile(page: Page, path: string, position = ""): Promise<Locator> {
  const editor = page
    .locator(".editor-group-container")
    .first()
    .locator(`.monaco-editor[data-uri$="${pathToFileURL(path).pathname}"]`);
  await retry(`open ${path}`, async () => {
    await openPicker(page, "firstGroupPicker");
    await pick(page, path + position, basename(path));
    await editor.locator(".view-line").first().waitFor(ATTEMPT);
  });
  return editor;
}

export async function chooseMenuItem(page: Page, title: string): Promise<void> {
  const label = page.locator(".monaco-menu").getByText(title, { exact: true });
  await label.waitFor();
  // A new menu ignores the mouse for a moment, lest the click that opened it choose an item.
  await retry(`choose "${title}"`, async () => {
    if (await label.isVisible()) await label.click({ ...ATTEMPT, delay: 150 });
    await label.waitFor({ state: "hidden", timeout: 1_000 });
  });
}

/** The themes that the settings know by another name. */
const THEME_IDS: Record<string, string | undefined> = {
  "Dark High Contrast": "Default High Contrast",
  "Light High Contrast": "Default High Contrast Light",
};

/** Changes the theme, by its name in the theme picker. */
export async function setTheme(page: Page, settingsFile: string, name: string): Promise<void> {
  await retry(`choose the theme "${name}"`, async () => {
    await runCommand(page, "Preferences: Color Theme");
    await page.getByPlaceholder("Select Color Theme").waitFor(ATTEMPT);
    await pick(page, name, name);
  });
  // The setting is saved only after the theme has loaded and been applied.
  await retry(`apply the theme "${name}"`, async () => {
    const settings = await readFile(settingsFile, "utf8");
    if (!settings.includes(`${THEME_IDS[name] ?? name}"`))
      throw new Error(`The settings are still ${settings}`);
  });
  if (await page.locator(VISIBLE_WEBVIEW).count()) {
    await webview(page).locator(`body[data-vscode-theme-name="${name}"]`).waitFor();
  }
}

const VISIBLE_WEBVIEW = "iframe.webview:visible";

export function webview(page: Page): FrameLocator {
  return page.frameLocator(VISIBLE_WEBVIEW).frameLocator("#active-frame");
}

function press(page: Page, chord: keyof typeof CHORDS): Promise<void> {
  return page.keyboard.press(CHORDS[chord].key);
}

async function openPicker(page: Page, chord: "picker" | "firstGroupPicker"): Promise<void> {
  await press(page, chord);
  await page.locator(`.quick-input-box input[placeholder^="Type '?'"]`).waitFor(ATTEMPT);
}

async function pick(page: Page, query: string, label: string | RegExp): Promise<void> {
  const picker = page.locator(".quick-input-widget");
  await picker.locator(".quick-input-box input").fill(query, ATTEMPT);
  const match = page.getByText(label, { exact: true });
  await picker.locator(".label-name").filter({ has: match }).first().click(ATTEMPT);
}

function escapeRegExp(text: string): string {
  return text.replace(/[^\w\s]/g, "\\$&");
}
