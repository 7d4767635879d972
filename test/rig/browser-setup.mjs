import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageOnce } from "./vsix.mjs";

/** Vitest's global set-up. Its workers inherit the variables, and so share one package. */
export function setup() {
  packageOnce();
  // The last editor ends with its worker, and cannot clear up after itself.
  const folder = mkdtempSync(join(tmpdir(), "wgsl-lens-"));
  process.env.WGSL_LENS_SCRATCH = folder;
  // It may still be writing, and unlike `rmSync`, `rm` lists the folder again for each try.
  return () => rm(folder, { recursive: true, force: true, maxRetries: 10 });
}
