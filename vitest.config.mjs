import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { dawnEnvironment } from "./test/rig/machine.mjs";

/** Imports a .wgsl file as its text, as esbuild's text loader does in the bundles. */
const wgslAsText = {
  name: "wgsl-as-text",
  transform: (text, id) =>
    id.endsWith(".wgsl") ? `export default ${JSON.stringify(text)};` : null,
};

const project = (name, options = {}) => ({
  plugins: [wgslAsText],
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    // Loading the source anew for each file would take a third of the time, and browser test files
    // hand their editor on to the next.
    isolate: false,
    // Only a hang should reach these: a test may be sharing a core with an editor.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    ...options,
  },
});

export default defineConfig({
  test: {
    // Vitest would leave one core idle, which on two is half of them.
    maxWorkers: availableParallelism(),
    projects: [
      project("unit"),
      project("gpu", { env: dawnEnvironment }),
      project("browser", {
        globalSetup: "test/rig/browser-setup.mjs",
        // One editor with a software GPU keeps a small machine busy.
        fileParallelism: false,
        // On a busy machine a real editor can drop a click. Each try has a new editor.
        retry: 2,
        expect: { poll: { timeout: 30_000 } },
      }),
    ],
  },
});
