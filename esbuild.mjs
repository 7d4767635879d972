import { chmod, copyFile } from "node:fs/promises";
import { build } from "esbuild";

/** What every bundle shares, those of the test rig included. */
export const sharedOptions = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  target: "es2023",
  loader: { ".wgsl": "text" },
  sourcemap: true,
  logLevel: "warning",
};

const forNode = { platform: "node", format: "cjs" };
const forBrowser = { platform: "browser", format: "iife" };

const bundles = [
  {
    ...forNode,
    entryPoints: ["src/extension/main.ts"],
    outfile: "dist/extension.js",
    external: ["vscode"],
  },
  {
    ...forNode,
    entryPoints: ["src/extension/debug/node-worker.ts"],
    outfile: "dist/debug-worker.js",
  },
  {
    ...forNode,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli.js",
    // Dawn is a native module, and optional.
    external: ["webgpu"],
    banner: { js: "#!/usr/bin/env node" },
  },
  // The API uses nothing of Node's, so a page can bundle it too.
  { ...forBrowser, format: "cjs", entryPoints: ["src/api/main.ts"], outfile: "dist/api.js" },
  { ...forBrowser, format: "esm", entryPoints: ["src/api/main.ts"], outfile: "dist/api.mjs" },
  { ...forBrowser, entryPoints: ["webview/main.ts"], outfile: "dist/webview.js" },
  // A webview starts workers only from a blob, so this one can import nothing at run time.
  { ...forBrowser, entryPoints: ["webview/worker/main.ts"], outfile: "dist/worker.js" },
];

if (process.argv[1] === import.meta.filename) {
  const results = await Promise.allSettled(
    bundles.map((bundle) => build({ ...sharedOptions, ...bundle })),
  );
  // esbuild has printed the errors already.
  if (results.some(({ status }) => status === "rejected")) process.exitCode = 1;
  else {
    const inRoot = (path) => new URL(path, import.meta.url);
    await chmod(inRoot("dist/cli.js"), 0o755);
    for (const types of ["dist/api.d.ts", "dist/api.d.mts"])
      await copyFile(inRoot("src/api/wgsl-lens.d.ts"), inRoot(types));
  }
}
