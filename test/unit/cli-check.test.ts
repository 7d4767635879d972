import { expect, test } from "vitest";
import { expected, lens, lensJson, scratchFiles } from "../support/command-line";

const scratch = scratchFiles();
/** So that a busy machine decides no test. */
const AMPLE = ["--budget", "50"];

const fragment = (...lines: string[]) =>
  [
    "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {",
    ...lines,
    "return pos; }",
  ].join("\n");

test.each(
  expected.check as { file: string; size: number; refutedAt: number | null; pixel?: number[] }[],
)(
  "$file has the expected verdicts, and print replays its witness",
  async ({ file, size, refutedAt, pixel }) => {
    const sized = ["--size", `${size}x${size}`];
    const { status, verdicts } = await lensJson("check", file, ...sized, ...AMPLE, "--strict");
    const unproved = verdicts.filter(({ verdict }) => verdict !== "proved");
    expect(verdicts.length).toBeGreaterThan(1);
    expect(status).toBe(refutedAt === null ? 0 : 1);
    expect(unproved).toMatchObject(
      refutedAt === null ? [] : [{ file, line: refutedAt, verdict: "refuted" }],
    );
    for (const { line, kind, witness } of unproved) {
      if (pixel) expect(witness.pixel).toEqual(pixel);
      const settings = Object.entries(witness.inputs).flatMap(([name, value]) => [
        "--set",
        `${name}=${JSON.stringify(value)}`,
      ]);
      const { hazards } = await lensJson(
        "print",
        file,
        ...sized,
        "--pixel",
        witness.pixel.join(),
        ...settings,
      );
      expect(hazards).toContainEqual(
        expect.objectContaining({ line, kind, operands: witness.operands }),
      );
    }
  },
);

test("people get places, a call that replays, and what was covered", async () => {
  const { status, stdout, stderr } = await lens(
    "check",
    "faults/equal-edges.wgsl",
    "--size",
    "1x1",
    ...AMPLE,
  );
  expect([status, stderr]).toEqual([1, ""]);
  expect(stdout.split("\n")).toEqual([
    "faults/equal-edges.wgsl:10:24: refuted: `smoothstep(0.0, u.softness, x)` is outside its domain at pixel 0, 0 with u.softness = 0, given 0 and 0 and 0.5. [domain]",
    "  wgsl-lens print faults/equal-edges.wgsl --size 1x1 --pixel 0,0 --set u.softness=0",
    "faults/equal-edges.wgsl: 3 proved, 1 refuted, 0 unknown, over all 1×1 pixels, with u.softness in 0..1 and the other inputs as they are set.",
    "",
  ]);
});

test("an allowed hazard has no verdict, and an unknown one fails only under --strict", async () => {
  const file = scratch(
    "doubt.wgsl",
    fragment(
      "_ = sqrt(-pos.x); // @allow domain",
      "if pos.x < 0.0 {",
      "// @assert pos.y > 0.0",
      "}",
    ),
  );
  const { status, verdicts } = await lensJson("check", file, ...AMPLE);
  expect(status).toBe(0);
  expect(verdicts.filter(({ kind }) => kind !== "overflow")).toEqual([
    {
      file,
      line: 4,
      column: 12,
      kind: "assert",
      verdict: "unknown",
      reason: "Nothing reaches it.",
      covered: 1,
    },
  ]);
  expect((await lens("check", file, "--strict", ...AMPLE)).status).toBe(1);
});

test("a search that cannot end stops at the budget, with the share that it covered", async () => {
  const hash = "fract(sin(pos.x * 12.9 + k) * 43758.5)";
  const text = `// @range k = 0..100\n@group(0) @binding(0) var<uniform> k: f32;\n${fragment(`// @assert pos.y < 256.0 || ${hash} + fract(-sin(pos.x * 12.9 + k) * 43758.5) < 1.5`)}`;
  const { status, verdicts } = await lensJson(
    "check",
    scratch("hard.wgsl", text),
    "--budget",
    "0.5",
  );
  expect(status).toBe(0);
  expect(verdicts).toMatchObject([{ verdict: "unknown", reason: "The time ran out." }]);
  expect(verdicts[0].covered).toBeLessThan(0.6);
});

test("a crowd of unknown hazards is cut short for people", async () => {
  const sums = Array.from({ length: 8 }, () => "x = x + pos.y;");
  const text = fragment("var x = pos.x;", "while x > 0.0 {} // @allow loop-limit", ...sums);
  const { stdout } = await lens(
    "check",
    scratch("crowd.wgsl", text),
    "--size",
    "2x2",
    "--loop-limit",
    "4",
  );
  expect(stdout.match(/: unknown: /g)).toHaveLength(5);
  expect(stdout).toContain("… and 3 more unknown");
});

test("every entry point is checked, unless one is named", async () => {
  const file = scratch(
    "entries.wgsl",
    `fn half(x: u32) -> u32 { // @assert x < 3u
       return x / 2u; }
     ${fragment("_ = half(u32(pos.x) % 3u);")}
     @compute @workgroup_size(4) fn step(@builtin(local_invocation_index) i: u32) { _ = half(i); }`,
  );
  const assertion = async (...flags: string[]) =>
    (await lensJson("check", file, ...AMPLE, ...flags)).verdicts.filter(
      ({ kind }) => kind === "assert",
    );
  expect(await assertion()).toMatchObject([
    { verdict: "refuted", witness: { entry: "step", invocation: [3, 0, 0] } },
  ]);
  expect(await assertion("--entry", "main")).toMatchObject([{ verdict: "proved" }]);
});

test("a bad file does not stop the others, and the worst status wins", async () => {
  const [broken, good] = [
    scratch("broken.wgsl", "fn {"),
    scratch("good.wgsl", fragment("// @assert pos.x > 0.0")),
  ];
  const result = await lensJson("check", broken, good, ...AMPLE);
  expect(result).toMatchObject({ status: 1, verdicts: [{ file: good, verdict: "proved" }] });
  expect(result.diagnostics[0]).toMatchObject({ file: broken, severity: "error" });
  expect(await lensJson("check", "missing.wgsl", good)).toMatchObject({
    status: 2,
    verdicts: [{ file: good }],
  });
  for (const flags of [
    ["--budget", "0"],
    ["--budget", "soon"],
    ["--engine", "gpu"],
  ])
    expect((await lens("check", good, ...flags)).status).toBe(2);
});

test("an input is no guess if all of it has a range", async () => {
  const file = scratch(
    "ranged.wgsl",
    `struct U { gain: f32, tint: vec2f, bias: f32 }
@group(0) @binding(0) var<uniform> u: U; // @range u.gain = 0..1 @range u.tint.x = 0..1
${fragment("let v = u.gain + u.tint.y + u.bias;")}`,
  );
  const { files, diagnostics } = await lensJson("check", file, "--size", "4x4", ...AMPLE);
  expect([files[0].guessed, diagnostics]).toEqual([["u.tint", "u.bias"], []]);
});
