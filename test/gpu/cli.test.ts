import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  checkPrintCase,
  expected,
  lens,
  lensJson,
  readNpy,
  scratchFiles,
} from "../support/command-line";
import { testScenes } from "../support/command-scenes";
import { differingShare } from "../support/pictures";

const scratch = scratchFiles();

async function rendered(engine, name, ...args) {
  const path = scratch(`${engine}-${name}`);
  expect(await lensJson("render", ...args, "--engine", engine, "-o", path)).toMatchObject({
    status: 0,
    engine,
  });
  return path;
}

test.each(expected.print)("print $file", (entry) => checkPrintCase(entry, "gpu"));

testScenes("gpu");

test.each(["tiles/ring.wgsl", "tiles/triangle.wgsl"])(
  "both engines render %s alike",
  async (file) => {
    const [cpu, gpu] = await Promise.all(
      ["cpu", "gpu"].map(
        async (engine) =>
          readNpy(await rendered(engine, "picture.npy", file, "--size", "75x41")).pixels,
      ),
    );
    expect(gpu).toHaveLength(75 * 41 * 4);
    // A pixel whose centre is all but on a triangle's edge may fall either way.
    expect(differingShare(cpu, gpu, 1 / 255)).toBeLessThan(0.002);
  },
);

test("both engines draw the same digits", async () => {
  const args = ["print/types.wgsl", "--size", "500x150", "--overlay", "--pixel", "4,6"];
  const [cpu, gpu] = await Promise.all(
    ["cpu", "gpu"].map((engine) => rendered(engine, "digits.png", ...args)),
  );
  expect(readFileSync(gpu).equals(readFileSync(cpu))).toBe(true);
});

test("a compiler's warning is a diagnostic at its column, and leaves the JSON whole", async () => {
  const line =
    "@fragment fn main() -> @location(0) vec4f { /* é😀 */ return vec4f(1); let late = 1; }";
  const { stdout } = await lens(
    "inspect",
    scratch("late.wgsl", `// 😀\n${line}`),
    "--engine",
    "gpu",
    "--json",
  );
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { severity: "warning", line: 2, column: line.indexOf("let") + 1 },
  ]);
});
