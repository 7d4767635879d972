import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { outputFolder } from "./paths.mjs";
import { npm } from "./run.mjs";

/** Builds and packages the extension, once for this process and those that it starts. */
export function packageOnce() {
  if (!process.env.WGSL_LENS_VSIX) {
    const vsix = join(outputFolder, "wgsl-lens.vsix");
    mkdirSync(outputFolder, { recursive: true });
    npm(["run", "--silent", "package", "--", "--out", vsix], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    process.env.WGSL_LENS_VSIX = vsix;
  }
  return process.env.WGSL_LENS_VSIX;
}
