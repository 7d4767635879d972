// `node run-typescript.mjs FILE [ARG...]` bundles a TypeScript program and runs it in Node.
import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { sharedOptions } from "../../esbuild.mjs";
import { dawnEnvironment } from "./machine.mjs";
import { outputFolder, root } from "./paths.mjs";

/** Keeps `import.meta` pointing at each source file, so paths work as they do under vitest. */
const sourceImportMeta = {
  name: "source-import-meta",
  setup(bundler) {
    bundler.onLoad({ filter: /\.(ts|mjs)$/ }, async ({ path }) => {
      const meta = { dirname: dirname(path), filename: path, url: pathToFileURL(path).href };
      const contents = (await readFile(path, "utf8")).replace(
        /\bimport\.meta\.(dirname|filename|url)\b/g,
        (_, key) => JSON.stringify(meta[key]),
      );
      return { contents, loader: "ts" };
    });
  },
};

const [file, ...args] = process.argv.slice(2);
const entry = resolve(file);
const outfile = join(outputFolder, `${relative(root, entry).replace(/\W+/g, "-")}.mjs`);
await build({
  ...sharedOptions,
  entryPoints: [entry],
  outfile,
  platform: "node",
  format: "esm",
  packages: "external",
  plugins: [sourceImportMeta],
  // esbuild has printed the errors already.
}).catch(() => process.exit(1));

const { status } = spawnSync(process.execPath, ["--enable-source-maps", outfile, ...args], {
  // npm runs scripts in the root, but a relative argument is meant from where it was typed.
  cwd: process.env.INIT_CWD,
  env: { ...process.env, ...dawnEnvironment },
  stdio: "inherit",
});
process.exitCode = status ?? 1;
