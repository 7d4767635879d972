import { linkSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commandText } from "../../src/cli/shell";
import { lens, lensJson, scratchFiles } from "../support/command-line";

const scratch = scratchFiles();
const fragment = (colour: string) =>
  `@fragment fn main() -> @location(0) vec4f { return vec4f(${colour}); }`;

test.each([
  ["linux", String.raw`print 'my dir\a.wgsl' 4,6 'image="it'\''s.png"' 'a b\'`],
  ["win32", String.raw`print "my dir\a.wgsl" "4,6" "image=""it's.png""" "a b\\"`],
] as const)("a command to paste is quoted for the shells of %s", (platform, text) => {
  const words = ["print", "my dir\\a.wgsl", "4,6", `image="it's.png"`, "a b\\"];
  expect(commandText(words, platform)).toBe(text);
});

test("`check` expands a pattern that no shell has, and reports one that matches nothing", async () => {
  const paths = ["one-a.wgsl", "one-b.wgsl"].map((name) => scratch(name, fragment("1")));
  const { files, diagnostics } = await lensJson("check", scratch("one-*.wgsl"), "absent-*.wgsl");
  expect(files.map(({ file }) => file)).toEqual([
    ...paths.map((path) => path.replaceAll("\\", "/")),
    "absent-*.wgsl",
  ]);
  expect(diagnostics).toEqual([
    {
      ...{ severity: "error", file: "absent-*.wgsl", line: 1, column: 1, endLine: 1, endColumn: 1 },
      message: "Cannot read the file: no such file or directory.",
    },
  ]);
});

test("a wrong call is given no line, and none of Node's codes", async () => {
  const { stderr } = await lens("inspect", "print");
  expect(stderr).toBe("print: error: Cannot read the file: it is a folder.\n");
});

test("`print` says when there is nothing to print, and lists only ten guesses", async () => {
  const names = [..."abcdefghijkl"];
  const inputs = names.map((name) => `override ${name}: f32;`).join("\n");
  const file = scratch("many.wgsl", `${inputs}\n${fragment(names.join(" + "))}`);
  const { stdout } = await lens("print", file, "--pixel", "0,0");
  expect(stdout).toContain("The shader has no `// @print`.");
  expect(stdout).toContain("i, j, and 2 more, which --json lists.");
});

test("an invocation's Y and Z may be left out", async () => {
  const [short, long] = await Promise.all(
    ["5", "5,0,0"].map((id) => lensJson("print", "print/compute.wgsl", "--invocation", id)),
  );
  expect([short.status, short]).toEqual([0, long]);
});

test("`export` will not write over an included file, by any of its names", async () => {
  const prelude = scratch("prelude.wgsl", "const LEVEL = 0.5;");
  linkSync(prelude, scratch("alias.wgsl"));
  const text = `// @include "prelude.wgsl"\n${fragment("LEVEL")} // @print LEVEL`;
  const output = ["--pixel", "0,0", "-o", scratch("alias.wgsl")];
  const { status, stderr } = await lens("export", scratch("main.wgsl", text), ...output);
  expect([status, stderr]).toEqual([2, expect.stringContaining("would replace")]);
  expect(readFileSync(prelude, "utf8")).toBe("const LEVEL = 0.5;");
});

test("`prove` says that the CPU made its proof, though the GPU was asked for", async () => {
  const call = ["prove", scratch("flat.wgsl", fragment("1")), "--size", "4x4", "--engine", "gpu"];
  const [{ stdout }, json] = await Promise.all([lens(...call), lensJson(...call)]);
  expect(stdout).toContain("--engine gpu does nothing in a proof.");
  expect(json).toMatchObject({ status: 0, engine: "cpu", provenShare: 1 });
});
