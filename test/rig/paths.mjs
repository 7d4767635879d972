import { homedir } from "node:os";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..", "..");

/** Screenshots and the rig's own bundles. Git ignores it. */
export const outputFolder = join(root, "test", ".output");

/** Editors are large, so all of a user's checkouts share them. */
export const cacheFolder = join(
  process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  "wgsl-lens",
);
