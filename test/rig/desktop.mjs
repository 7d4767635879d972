import { join } from "node:path";
import { downloadAndUnzipVSCode } from "@vscode/test-electron";
import { cacheFolder } from "./paths.mjs";

/** The executable of a desktop VS Code from the cache, or undefined if none can be downloaded. */
export async function downloadDesktopEditor() {
  const cachePath = join(cacheFolder, "vscode");
  console.log(`Installing desktop VS Code into ${cachePath}, unless it is there already.`);
  try {
    return await downloadAndUnzipVSCode({ cachePath });
  } catch (error) {
    console.warn(`Could not get desktop VS Code (${error.message}). Using code-server.`);
    return undefined;
  }
}
