import {
  chmodSync,
  copyFileSync,
  readFileSync,
  readdirSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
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
/** Names are kept and lines are short, so that a logged stack can be read with no source map. */
const inVsix = { minifyWhitespace: true, minifySyntax: true, lineLimit: 120 };
/** These are left readable. A bundler would warn of a source map that is not in the package. */
const inTarball = { sourcemap: false };

/** wesl decorates its errors with one, and jpeg-js loads URLs with the other. We call neither. */
const define = { eval: "undefined", XMLHttpRequest: "undefined" };

const bundles = [
  // These two run in Node as well. A second copy of each would take the .vsix past 2 MB.
  {
    ...forBrowser,
    ...inVsix,
    format: "cjs",
    entryPoints: ["src/extension/main.ts"],
    outfile: "dist/extension.js",
    external: ["vscode"],
  },
  {
    ...forBrowser,
    ...inVsix,
    entryPoints: ["src/extension/debug/worker.ts"],
    outfile: "dist/debug-worker.js",
  },
  { ...forBrowser, ...inVsix, entryPoints: ["webview/main.ts"], outfile: "dist/webview.js" },
  // A webview starts workers only from a blob, so this one can import nothing at run time.
  { ...forBrowser, ...inVsix, entryPoints: ["webview/worker/main.ts"], outfile: "dist/worker.js" },
  {
    ...forNode,
    ...inTarball,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli.js",
    // Dawn is a native module, and optional.
    external: ["webgpu"],
    // fdir makes a `require` from it.
    define: { ...define, "import.meta.url": "__filename" },
    banner: { js: "#!/usr/bin/env node" },
  },
  // The API uses nothing of Node's, so a page can bundle it too.
  ...Object.entries({ cjs: "dist/api.js", esm: "dist/api.mjs" }).map(([format, outfile]) => ({
    ...forBrowser,
    ...inTarball,
    format,
    entryPoints: ["src/api/main.ts"],
    outfile,
  })),
];

const inRoot = (...path) => join(import.meta.dirname, ...path);
const read = (...path) => readFileSync(inRoot(...path), "utf8");

if (realpathSync(process.argv[1]) === import.meta.filename) {
  const results = await Promise.allSettled(
    bundles.map((bundle) => build({ ...sharedOptions, define, ...bundle, metafile: true })),
  );
  // esbuild has printed the errors already.
  if (results.some(({ status }) => status === "rejected")) process.exitCode = 1;
  else {
    chmodSync(inRoot("dist/cli.js"), 0o755);
    for (const types of ["dist/api.d.ts", "dist/api.d.mts"])
      copyFileSync(inRoot("src/api/wgsl-lens.d.ts"), inRoot(types));
    const outputs = results.flatMap(({ value }) => Object.values(value.metafile.outputs));
    const bundled = new Set(outputs.flatMap(({ inputs }) => Object.keys(inputs)));
    writeFileSync(inRoot("dist/third-party-notices.txt"), noticesOf([...bundled].sort()));
  }
}

/** The licences of the packages that these files come from. */
function noticesOf(files) {
  const packageOf = (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [];
  const notices = [...new Set(files.flatMap(packageOf))].map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, "package.json"));
    const texts = readdirSync(inRoot(folder))
      .filter((file) => /licen[cs]e|notice/i.test(file))
      .map((file) => read(folder, file));
    // A file may be under other terms than its package, as jpeg-js's decoder is.
    const headers = files
      .filter((file) => packageOf(file) === folder)
      .flatMap((file) => read(file).match(/^\/\*[^]*?\*\//gm) ?? [])
      .filter((comment) => /copyright/i.test(comment));
    return [`== ${name} ${version} (${license}) ==`, ...texts, ...new Set(headers)].join("\n\n");
  });
  return ["WGSL Lens bundles code from these packages.", ...notices].join("\n\n") + "\n";
}
