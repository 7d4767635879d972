// The command line and the API, installed outside the checkout, where they can reach none of its
// packages. `npm run test:git` installs the last commit from a git URL instead, which needs the registry.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { root } from "../rig/paths.mjs";
import { npm } from "../rig/run.mjs";
import { readNpy, scratchFiles } from "../support/command-line";

const [scratch, packing] = [scratchFiles(), scratchFiles()];
const inScratch = { cwd: scratch(""), encoding: "utf8" } as const;
const quietly = { stdio: ["ignore", "ignore", "inherit"] };
const node = (...args) => execFileSync(process.execPath, args, inScratch);
const installed = scratch(join("node_modules", "wgsl-lens"));

/** Packs a copy with no scripts, since a new build would be written under the other tests. */
function tarball(): string {
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  for (const path of [".npmignore", "README.md", "LICENSE", "dist", "docs", "media"])
    cpSync(join(root, path), packing(path), { recursive: true });
  writeFileSync(packing("package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  npm(["pack", "--loglevel=error"], { ...quietly, cwd: packing("") });
  return packing(`wgsl-lens-${manifest.version}.tgz`);
}

beforeAll(() => {
  const isFromGit = process.env.npm_lifecycle_event === "test:git";
  const source = isFromGit ? [`git+${pathToFileURL(root)}`] : [tarball(), "--offline"];
  scratch("package.json", "{}");
  npm(["install", "--no-audit", "--no-fund", ...source], { ...inScratch, ...quietly });
}, 600_000);

test("it brings its bundles and papers, and no other package", () => {
  const visible = readdirSync(scratch("node_modules")).filter((name) => !name.startsWith("."));
  expect(visible).toEqual(["wgsl-lens"]);
  expect(readdirSync(installed).sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
  expect(readdirSync(join(installed, "dist")).sort()).toEqual([
    ...["api.d.mts", "api.d.ts", "api.js", "api.mjs"],
    ...["cli.js", "third-party-notices.txt"],
  ]);
});

const shader = scratch(
  "corner.wgsl",
  "@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { return vec4f(p.xy, 0, 1); }",
);

test("the command renders", () => {
  const render = ["wgsl-lens", "render", shader, "--size", "2x1", "-o", "corner.npy"];
  npm(["exec", "--no", "--", ...render], { ...inScratch, ...quietly });
  expect([...readNpy(scratch("corner.npy")).pixels]).toEqual([0.5, 0.5, 0, 1, 1.5, 0.5, 0, 1]);
});

test("with no Dawn, --engine gpu says what to install", () => {
  const print = ["print", shader, "--pixel", "0,0", "--engine", "gpu"];
  const cli = join(installed, "dist", "cli.js");
  expect(spawnSync(process.execPath, [cli, ...print], inScratch)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("`npm install webgpu`"),
  });
});

const TEXT = JSON.stringify("@group(0) @binding(0) var<uniform> scale: f32;");

test.each([
  ["use.mjs", 'import { loadShader } from "wgsl-lens";'],
  ["use.cjs", 'const { loadShader } = require("wgsl-lens");'],
])("%s packs a uniform", (name, header) => {
  const program = `${header}
    const shader = loadShader(${TEXT});
    shader.uniforms.scale = 2.5;
    console.log(shader.uniforms, shader.buffers()[0].bytes.join());`;
  expect(node(scratch(name, program))).toBe("{ scale: 2.5 } 0,0,32,64\n");
});

test("a bundler for the browser finds the API, and not the extension that `browser` names", async () => {
  const { metafile } = await build({
    stdin: { contents: 'export { loadShader } from "wgsl-lens";', resolveDir: scratch("") },
    absWorkingDir: scratch(""),
    platform: "browser",
    bundle: true,
    write: false,
    metafile: true,
  });
  expect(Object.keys(metafile.inputs)).toEqual(["node_modules/wgsl-lens/dist/api.mjs", "<stdin>"]);
});

test("the declarations compile in a strict consumer, and hold it to its types", () => {
  const program = `import { type Shader, loadShader } from "wgsl-lens";
    const typed: Shader<{ scale: number }> = loadShader<{ scale: number }>(${TEXT});
    typed.uniforms.scale = 2.5;
    // @ts-expect-error
    typed.uniforms.scale = "2.5";
    // @ts-expect-error
    typed.uniforms.size = 1;
    loadShader("").uniforms.u.lights[1].color = [1, 0, 0];`;
  const compilerOptions = {
    strict: true,
    noUncheckedIndexedAccess: true,
    exactOptionalPropertyTypes: true,
    noEmit: true,
    module: "node16",
    lib: ["ES2022"],
    types: [],
  };
  const files = ["use.mts", "use.cts"].map((name) => scratch(name, program));
  scratch("tsconfig.json", JSON.stringify({ compilerOptions, files }));
  expect(node(join(root, "node_modules", "typescript", "bin", "tsc"))).toBe("");
});
