import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { ATTEMPT, retry } from "./retry";

/** Runs a command from the palette, by its title with or without its category. */
export async function runCommand(page: Page, title: string): Promise<void> {
  await retry(`run "${title}"`, async () => {
    await openPalette(page);
    await pick(page, `>${title}`, new RegExp(`^([^:]+: )?${escapeRegExp(title)}$`));
  });
}

/** Opens a file in the first editor group, so that it never covers a panel beside it. */
export async function openFile(page: Page, path: string, position = ""): Promise<Locator> {
  const editor = page
    .locator(".editor-group-container")
    .first()
    .locator(`.monaco-editor[data-uri$="${pathToFileURL(path).pathname}"]`);
  await runCommand(page, "View: Focus First Editor Group");
  await retry(`open ${path}`, async () => {
    await openPalette(page);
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
    if (!settings.includes(`${name}"`)) throw new Error(`The settings are still ${settings}`);
  });
  if (await page.locator(VISIBLE_WEBVIEW).count()) {
    await webview(page).locator(`body[data-vscode-theme-name="${name}"]`).waitFor();
  }
}

const VISIBLE_WEBVIEW = "iframe.webview:visible";

export function webview(page: Page): FrameLocator {
  return page.frameLocator(VISIBLE_WEBVIEW).frameLocator("#active-frame");
}

async function openPalette(page: Page): Promise<void> {
  await page.keyboard.press("F1");
  await page.getByPlaceholder("Type the name of a command").waitFor(ATTEMPT);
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
