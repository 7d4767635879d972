import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadShader } from "../../src/api/main";
import { decodeImage } from "../../src/assets/images";
import { TRACE_LIMITS } from "../../src/cpu/trace/record";
import { lower } from "../../src/ir/lower";
import { prepare } from "../../src/shader/prepare";
import { LIMITS, type Limit, figureOf, pastLimit } from "../../src/text/limits";
import { times } from "../../src/text/lists";
import { root } from "../rig/paths.mjs";
import { lensJson, scratchFiles } from "../support/command-line";
import { COLUMN, STAGES } from "../support/every-stage";
import { filesOf } from "../support/files";
import { SHAPES, around } from "../support/large-shaders";
import { type Texts, prepareFiles } from "../support/linked";

const naming = (limit: Limit) => expect.stringContaining(pastLimit("", limit));
const padded = (text: string, length: number): string =>
  `/*${"x".repeat(length - text.length - 4)}*/${text}`;
const PLAIN = around("let v = x;")["main.wgsl"];

function messagesOf(texts: Texts | string, more = {}): string[] {
  const { diagnostics, obstacle } = prepareFiles(
    typeof texts === "string" ? { "main.wgsl": texts } : texts,
    more,
  );
  return [...diagnostics, ...(obstacle ? [obstacle] : [])].map(({ message }) => message);
}

test("the manual lists each limit with the number that the code has", () => {
  const page = readFileSync(join(root, "docs", "limits.md"), "utf8");
  const rows = [...page.matchAll(/^\| (.+?) +\| (\d.*?) +\|/gm)].map(([, name, figure]) => [
    name.toLowerCase(),
    figure,
  ]);
  const limits = [
    ...Object.values(LIMITS),
    { name: "steps of a trace", most: TRACE_LIMITS.steps, unit: "steps" },
    { name: "changes in a trace", most: TRACE_LIMITS.changes, unit: "changes" },
  ];
  expect(rows.sort()).toEqual(
    limits.map((limit) => [limit.name.toLowerCase(), figureOf(limit)]).sort(),
  );
  expect(page).toContain(pastLimit("`march`", LIMITS.inlinedCalls));
});

/** The largest of each shape that is within its limit, and a size that would crash or hang without it. */
const EDGES: [shape: keyof typeof SHAPES, limit: Limit, largest: number, vast?: number][] = [
  ["blocks", LIMITS.nesting, 172],
  ["elseIfs", LIMITS.nesting, 172],
  ["callsInBlocks", LIMITS.nesting, 6, 60],
  ["nestedCalls", LIMITS.brackets, 382, 9000],
  ["operators", LIMITS.expressionDepth, 510, 20_000],
  ["swizzles", LIMITS.expressionDepth, 507, 20_000],
  ["nestedLoops", LIMITS.loopDepth, 127],
  ["callDepth", LIMITS.callDepth, 63, 2000],
  ["nestedTypes", LIMITS.typeDepth, 63, 120],
  ["constantsBackwards", LIMITS.forwardReferences, 127, 2000],
  ["includeDepth", LIMITS.includeDepth, 64, 4000],
  ["doublingStructs", LIMITS.typeMembers, 10, 60],
];

describe.each(EDGES)("%s", (shape, limit, largest, vast = largest + 1) => {
  test("at the limit gives its value in every stage", async () => {
    const { shader, diagnostics } = prepareFiles(SHAPES[shape](largest));
    expect(diagnostics).toEqual([]);
    const v = COLUMN + largest;
    expect(STAGES.probe(shader).prints.at(-1).values).toEqual([[v]]);
    expect(STAGES.frame(shader).pixels[0]).toBe(v);
    const [{ lo, hi }] = STAGES.proof(shader).bound;
    expect([lo <= largest, hi >= v]).toEqual([true, true]);
    expect(STAGES.check(shader, Infinity)).toContainEqual(
      expect.objectContaining({ kind: "assert", verdict: "proved" }),
    );
    expect(STAGES.export(shader).prints.at(-1)).toMatchObject({ expression: "v", trust: "exact" });
    expect(await STAGES.trace(shader)).toContainEqual(
      expect.objectContaining({ name: "v", value: String(v) }),
    );
  });

  test("past it is refused by name", () => {
    for (const size of [largest + 1, vast])
      expect(messagesOf(SHAPES[shape](size))).toContainEqual(naming(limit));
  });
});

const lines = (count: number, line: (index: number) => string) => times(count, line).join("\n");
const HALF = LIMITS.source.most / 2;
const USED_MUCH = (use: string) => around(`let v = ${`${use} + `.repeat(100)}x;`)["main.wgsl"];
const LONG_NUMBER = `1.${"0".repeat(50_000)}`;
const VERTEX =
  "@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(); }";
const COMPUTE = "@compute @workgroup_size(64) fn main() {}";
const table = (type: string) => `@group(0) @binding(0) var<storage> t: array<${type}>;
  @compute @workgroup_size(1) fn main() { _ = &t; }`;
const bound = (count: number, space: string, type: string) =>
  `${lines(count, (i) => `@group(0) @binding(${i}) var${space} t${i}: ${type};`)}
  @compute @workgroup_size(1) fn main() { ${lines(count, (i) => `_ = ${space && "&"}t${i};`)} }`;

test.each<[string, Limit, (extra: number) => Texts | string]>([
  ["a file", LIMITS.source, (extra) => padded(PLAIN, LIMITS.source.most + extra)],
  [
    "two files",
    LIMITS.source,
    (extra) => ({
      "main.wgsl": padded(`\n// @include "a.wgsl"\n${PLAIN}`, HALF),
      "a.wgsl": padded("", HALF - 1 + 2 * extra),
    }),
  ],
  ["a call tree", LIMITS.inlinedCalls, (extra) => SHAPES.doublingCalls(15 + extra)],
  [
    "all buffers",
    LIMITS.allMemory,
    (extra) => bound(32 + extra, "<storage>", "array<f32, 33554432>"),
  ],
  [
    "parameters",
    LIMITS.allValues,
    (extra) =>
      `fn f(${lines(4 + extra, (i) => `a${i}: array<f32, ${LIMITS.value.most}>,`)}) {} ${COMPUTE}`,
  ],
  ["includes", LIMITS.files, (extra) => SHAPES.includes(LIMITS.files.most - 1 + extra)],
  ["overrides", LIMITS.overrides, (extra) => SHAPES.overrides(LIMITS.overrides.most - 1 + extra)],
  ["prints", LIMITS.prints, (extra) => SHAPES.prints(LIMITS.prints.most - 1 + extra)],
  [
    "variables",
    LIMITS.allValues,
    (extra) =>
      lines(4 + extra, (i) => `var<private> a${i}: array<f32, ${LIMITS.value.most}>;`) + COMPUTE,
  ],
  [
    "a long function that is called often",
    LIMITS.inlinedSize,
    (extra) =>
      around(
        `var v = x;${"v = long(v);".repeat(1300 + 100 * extra)}`,
        `fn long(a: f32) -> f32 { var b = a; ${"b += a;".repeat(500)} return b; }`,
      ),
  ],
  [
    "instances",
    LIMITS.triangles,
    (extra) =>
      `// @set scene:vertices = 96 @set scene:instances = 65536\n${VERTEX}`.replace(
        "96",
        String(96 + 3 * extra),
      ),
  ],
  [
    "a dispatch",
    LIMITS.invocations,
    (extra) => `// @set scene:dispatch = 2048, ${2048 + extra}\n${COMPUTE}`,
  ],
  [
    "a fill",
    LIMITS.value,
    (extra) => `// @set t = ramp\n${table(`array<f32, ${LIMITS.value.most + extra}>`)}`,
  ],
])("the size of %s is taken up to its limit, and no further", (_, limit, make) => {
  expect(messagesOf(make(0))).toEqual([]);
  expect(messagesOf(make(1))).toEqual([naming(limit)]);
});

test.each<[string, Limit, Texts | string]>([
  ["constants that double", LIMITS.value, SHAPES.doublingConstants(60)],
  ["a local variable", LIMITS.value, SHAPES.localArray(LIMITS.value.most + 1)],
  [
    "a private variable",
    LIMITS.value,
    around("let v = a[0][0];", "var<private> a: array<array<f32, 60000>, 60000>;"),
  ],
  [
    "prints that double the calls",
    LIMITS.inlinedCalls,
    around(
      "let v = go40(x);",
      lines(
        41,
        (i) =>
          `fn go${i}(a: f32) -> f32 { return a; } ${i > 0 ? `// @print go${i - 1}(a), go${i - 1}(-a)` : ""}`,
      ),
    ),
  ],
  ["many uniforms", LIMITS.allValues, bound(300, "<uniform>", "array<vec4f, 4096>")],
  ["a deep import", LIMITS.brackets, `#import ${"a::{".repeat(9000)}b${"}".repeat(9000)}`],
  ["a count of instances", LIMITS.instances, `// @set scene:instances = 65537\n${VERTEX}`],
  ["a count of vertices", LIMITS.mesh, `// @set scene:vertices = 1e9\n${VERTEX}`],
  ["a count of workgroups", LIMITS.workgroups, `// @set scene:dispatch = 65536\n${COMPUTE}`],
  ["an array's length", LIMITS.storageBuffer, `// @set t.length = 1e9\n${table("f32")}`],
  ["defines that double", LIMITS.source, SHAPES.doublingDefines(60)],
  ["a long template value", LIMITS.source, `// @define A = ${LONG_NUMBER}\n${USED_MUCH("A")}`],
  ["a long shader def", LIMITS.source, `#define A ${LONG_NUMBER}\n${USED_MUCH("#{A}")}`],
  [
    "a deep print",
    LIMITS.brackets,
    around(`let v = x; // @print ${"(".repeat(999)}x${")".repeat(999)}`),
  ],
])("%s cannot get round a limit", (_, limit, texts) => {
  expect(messagesOf(texts)).toEqual([naming(limit)]);
});

test.each(["doublingLets", "doublingOverrides", "doublingIncludes"] as const)(
  "%s need no limit, since each part is worked out once",
  (shape) => {
    const { shader } = prepareFiles(SHAPES[shape](60));
    expect(STAGES.frame(shader).pixels[0]).toBe(COLUMN + 60);
    expect(STAGES.proof(shader).bound[0].hi).toBeGreaterThanOrEqual(COLUMN + 60);
  },
);

test("a constant table is laid out once, however often it is read", () => {
  const sizeWith = (reads: number): number => {
    const body = `var v = 0.0; ${lines(reads, (i) => `v += T[i32(x) + ${i}];`)}`;
    const { shader } = prepareFiles(
      around(body, `const T = array(${times(1000, (i) => `${i}.0`).join()});`),
    );
    expect(STAGES.frame(shader).pixels[0]).toBe(COLUMN * reads + (reads * (reads - 1)) / 2);
    return lower(shader, shader.program.functions.at(-1)).scalars.length;
  };
  expect(sizeWith(20)).toBeLessThan(1.2 * sizeWith(1));
});

test.each([
  [
    LIMITS.workgroupMemory,
    "var<workgroup> a: array<f32, 200000>; var<workgroup> b: array<f32, 200000>;",
    "a[0] = b[0];",
  ],
  [LIMITS.waiting, "", "var a: array<f32, 140000>; workgroupBarrier();"],
])("the CPU engine refuses a workgroup for $name", (limit, globals, body) => {
  const text = `${globals} @compute @workgroup_size(1024) fn main() { ${body} }`;
  const { shader } = prepare({ file: "main.wgsl", text });
  expect(() => lower(shader, shader.program.functions[0])).toThrow(pastLimit("", limit));
});

test("a value in JSON is quoted in part, however deep it is", () => {
  const text = `// @set t = ${"[".repeat(50_000)}${"]".repeat(50_000)}\n${table("f32")}`;
  expect(messagesOf(text)).toEqual([expect.stringMatching(/Expected f32, but this is \[{120}…/)]);
});

test("an array of large elements is guessed no longer than a buffer", () => {
  const { tables } = prepare({ file: "main.wgsl", text: table("array<f32, 2000000>") });
  expect(tables).toMatchObject([{ length: 16, fill: { kind: "zeros" } }]);
});

test.each([
  ["PNG", [0x89, ...times(15, () => 0), 0, 0, 0xea, 0x60, 0, 0, 0x20, 0x01]],
  ["JPEG", [0xff, 0xd8, 0xff, 0xe0, 0, 2, 0xff, 0xff, 0xc2, 0, 17, 8, 0x20, 0x01, 0xea, 0x60]],
])("a %s is refused for the size in its header, before it is decoded", (_, bytes) => {
  const text = '@group(0) @binding(0) var t: texture_2d<f32>; // @set t = "a"';
  const [{ message }] = prepare({
    file: "main.wgsl",
    text,
    files: filesOf({ a: bytes }),
  }).diagnostics;
  expect(message).toContain(pastLimit("At 60000×8193, it", LIMITS.textureSide));
});

test("an image with no texels is refused", () => {
  const bytes = Uint8Array.of(0x89, ...times(23, () => 0));
  expect(() => decodeImage({ id: "empty", bytes })).toThrow(/no texels/);
});

test.each([
  [LIMITS.mesh, filesOf({ a: `v 0 0 0\n${`f${" 1".repeat(1026)}\n`.repeat(1025)}` })],
  [LIMITS.namedFile, { a: { id: "a", bytes: new Uint8Array(LIMITS.namedFile.most + 1) } }],
])("a mesh's file is refused for $name", (limit, files) => {
  const text = `// @set scene:mesh = "a"\n${PLAIN}`;
  expect(prepare({ file: "main.wgsl", text, files }).diagnostics).toMatchObject([
    { message: naming(limit) },
  ]);
});

const scratch = scratchFiles();

test("a picture is refused for its own size, and for the textures that follow it", async () => {
  const file = scratch("many.wgsl", bound(5, "", "texture_storage_2d<r32float, write>"));
  expect(await lensJson("print", file, "--invocation", "0", "--size", "8192x8192")).toMatchObject({
    status: 1,
    diagnostics: [{ message: pastLimit("At 8192×8192, the shader", LIMITS.allMemory) }],
  });
  expect(() => loadShader(PLAIN, { size: [8193, 1] })).toThrow(pastLimit("", LIMITS.pictureSide));
});

test("a buffer that is too long to list is refused before the frame runs", async () => {
  const file = scratch("long.wgsl", table("f32"));
  expect(await lensJson("dump", file, "--set", `t.length=${LIMITS.dump.most + 1}`)).toMatchObject({
    status: 2,
    diagnostics: [{ message: naming(LIMITS.dump) }],
  });
});

test("the API and the command line give the refusal", async () => {
  const text = SHAPES.doublingCalls(40)["main.wgsl"];
  const message = pastLimit("`go16`", LIMITS.inlinedCalls);

  expect(loadShader(text).diagnostics).toMatchObject([{ line: 17, message }]);
  expect(await lensJson("print", scratch("main.wgsl", text), "--pixel", "0,0")).toMatchObject({
    status: 1,
    diagnostics: [{ line: 17, message }],
  });
});
