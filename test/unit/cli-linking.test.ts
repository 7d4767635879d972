import { basename } from "node:path";
import { expect, test } from "vitest";
import { loadShader } from "../../src/api/main";
import { lens, lensJson, scratchFiles } from "../support/command-line";
import { stage } from "../support/linked";

const scratch = scratchFiles();
const NOISE =
  "\uFEFFconst K = 2.0;\r\nfn f(x: f32) -> f32 {\r\n  @if(ROOT) return sqrt(K - x);\r\n  @else return x * K;\r\n}";
const MAIN = `import package::noise::f; const K = 0;\n${stage("_ = f(pos.x + P);")}`;
const [noise, main] = [scratch("noise.wesl", NOISE), scratch("main.wesl", MAIN)];
const include = ["--include", scratch("the prelude.wgsl", "const P = 0.5;")];
const print = ["print", main, "--pixel", "4,6", ...include];

test("--at prints in an imported file", async () => {
  const result = await lensJson(...print, "--at", `${basename(noise)}:4:x * K`);
  expect(result).toMatchObject({ status: 0, diagnostics: [] });
  expect(result.prints).toMatchObject([{ file: noise, line: 4, expression: "x * K", hits: [10] }]);
});

test("--at refuses a line that a condition leaves out", async () => {
  const { status, stderr } = await lens(...print, "--at", "noise.wesl:3");
  expect([status, stderr]).toEqual([2, expect.stringContaining("not in the shader")]);
});

test("a refutation is at the imported file's line, and its replay has the same flags", async () => {
  const { status, stdout } = await lens(
    "check",
    main,
    ...include,
    "--define",
    "ROOT",
    "--size",
    "8x8",
  );
  expect(status).toBe(1);
  expect(stdout).toContain(`${noise}:3:20: refuted: \`sqrt(K - x)\``);
  expect(stdout).toMatch(/--include '.*the prelude.wgsl' --define ROOT=true/);
});

test("the API links the files that it is given", async () => {
  const files = { "noise.wesl": new TextEncoder().encode(NOISE.replace("x * K;", "$& // @print")) };
  const { prints } = await loadShader(MAIN, { files, defines: { P: 1.5 } }).print({
    pixel: [4, 6],
  });
  expect(prints).toMatchObject([{ file: "noise.wesl", line: 4, expression: "x * K", hits: [12] }]);
});
