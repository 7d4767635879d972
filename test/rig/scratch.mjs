import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "./paths.mjs";

/** These leave the window to the editor and the extension. */
const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "telemetry.telemetryLevel": "off",
};

/**
 * A temporary workspace and editor profile, so that neither the checkout nor the user's own
 * editor is touched. `copies` maps folders of the checkout to their places in the workspace.
 */
export function createScratch({ copies, settings = {}, keybindings = [], untrusted = false }) {
  const parent = process.env.WGSL_LENS_SCRATCH ?? tmpdir();
  const folder = realpathSync(mkdtempSync(join(parent, "wgsl-lens-")));
  const workspace = join(folder, "shaders");
  const copyInto = (place) => {
    for (const [from, to] of Object.entries(copies)) {
      cpSync(join(root, from), join(place, to), { recursive: true });
    }
  };
  copyInto(workspace);
  const settingsFile = join(folder, "profile", "User", "settings.json");
  mkdirSync(dirname(settingsFile), { recursive: true });
  writeFileSync(settingsFile, JSON.stringify({ ...QUIET_SETTINGS, ...settings }, null, 2));
  writeFileSync(join(dirname(settingsFile), "keybindings.json"), JSON.stringify(keybindings));
  return {
    folder,
    workspace,
    copyInto,
    settingsFile,
    /** Desktop VS Code and code-server take the same ones. */
    editorFlags: [
      `--user-data-dir=${join(folder, "profile")}`,
      `--extensions-dir=${join(folder, "extensions")}`,
      ...(untrusted ? [] : ["--disable-workspace-trust"]),
    ],
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
  };
}
