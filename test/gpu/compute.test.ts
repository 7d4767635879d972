import { expect, test } from "vitest";
import { MOMENT, useEngines, valuesOf, wordsOf } from "../support/engines";

const { load } = useEngines();
const compute = (body, before = "", size = "4, 4") => `${before}
  @compute @workgroup_size(${size})
  fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    ${body}
  }`;
const picture = (type) => `@group(0) @binding(0) var picture: texture_storage_${type};`;
const pixelOf = ({ pixels }, [x, y]) => [
  ...pixels.subarray((y * MOMENT.width + x) * 4).slice(0, 4),
];

test.each([
  ["2d<rgba8unorm, write>", "id.xy, vec4f(2, 0, 1, 1)", [1, 0, 1, 1]],
  ["2d<bgra8unorm, write>", "vec2i(id.xy), vec4(1, 0, 0, 1)", [1, 0, 0, 1]],
  ["2d<r32uint, read_write>", "id.xy, vec4u(4000000000 + id.x)", [4000000005, 0, 0, 1]],
  ["2d_array<rgba16sint, write>", "id.xy, id.z, vec4i(id.xyzz) - 9", [-4, -9, -9, -9]],
  ["3d<rgba16float, write>", "id, vec4f(id.xyzz) / 2", [2.5, 0, 0, 0]],
  ["1d<rg32float, write>", "id.x, vec4f(id.xxxx)", [5, 5, 0, 1]],
])("a texture_storage_%s is the picture", async (type, args, color) => {
  const size = type.startsWith("1d") ? "4" : "4, 4";
  const body = `textureStore(picture, ${args});\n// @print id`;
  const { gpu, cpu } = await load(compute(body, picture(type), size));
  const report = await gpu.probe(MOMENT, [5, 0]);
  expect(report).toMatchObject({ color, writer: { invocation: [5, 0, 0], hasRivals: false } });
  expect(valuesOf(report)).toEqual([[5, 0, 0]]);
  expect(cpu.probe([5, 0])).toMatchObject(report);
  expect(pixelOf(await gpu.render(MOMENT), [5, 0])).toEqual(color.map(Math.fround));
});

test("the writer is whoever stored that texel of that texture, through any parameters", async () => {
  const { gpu } = await load(
    compute(
      `let me = id.xy; // @print
       put(other, me);
       if me.y == 0 { put(picture, me.yx + vec2(1, 0)); put(picture, me.yx + vec2(1, 0)); }
       if me.x == 2 { put(picture, vec2(9, 9)); }`,
      `${picture("2d<rgba8unorm, write>")}
       @group(0) @binding(1) var other: Image;
       alias Image = texture_storage_2d<rgba8unorm, write>;
       fn put(image: Image, at: vec2u) { store(at, image); }
       fn store(at: vec2u, image: Image) { textureStore(image, at, vec4f(1)); }`,
    ),
  );
  const probes = [
    [1, 7],
    [9, 9],
    [3, 3],
  ].map((pixel) => gpu.probe(MOMENT, pixel));
  const [alone, contested, unwritten] = await Promise.all(probes);
  expect([alone.writer, valuesOf(alone)]).toEqual([
    { invocation: [7, 0, 0], hasRivals: false },
    [[7, 0]],
  ]);
  expect(contested.writer).toEqual({ invocation: [2, 11, 0], hasRivals: true });
  expect([unwritten.color, unwritten.writer, valuesOf(unwritten)]).toEqual([
    [0, 0, 0, 0],
    undefined,
    [[]],
  ]);
});

const COUNTER = compute(
  "let before = count; // @print\ncount += 1;",
  "@group(0) @binding(0) var<storage, read_write> count: u32; // @set count = 10",
  "1",
);

test("with no storage texture the picture is empty, and every frame starts afresh", async () => {
  const { gpu } = await load(COUNTER);
  for (const step of [0, 1]) {
    expect(new Set((await gpu.render({ ...MOMENT, step })).pixels)).toEqual(new Set([0]));
    expect(await wordsOf(gpu, "count", 1, { ...MOMENT, step })).toEqual([11]);
  }
  expect((await gpu.probe(MOMENT, [0, 0])).color).toBeNull();
  expect(valuesOf(await gpu.invocation(MOMENT, [1, 0, 0]))).toEqual([[]]);
});

test("a scene that keeps goes by its steps, and no question disturbs it", async () => {
  const { gpu } = await load(COUNTER, { settings: ["scene:keep=true"] });
  const ask = async (step) => [
    ...valuesOf(await gpu.invocation({ ...MOMENT, step }, [0, 0, 0])).flat(),
    ...(await wordsOf(gpu, "count", 1, { ...MOMENT, step })),
  ];
  const starts = [
    [0, 10],
    [1, 11],
    [1, 11],
    [5, 12],
    [6, 13],
    [5, 10],
    [6, 11],
    [0, 10],
  ];
  for (const [step, start] of starts) {
    await gpu.render({ ...MOMENT, step });
    expect([await ask(step + 1), await ask(step)]).toEqual([
      [start + 1, start + 2],
      [start, start + 1],
    ]);
  }
  for (const step of [1, 2, 3]) await gpu.render({ ...MOMENT, step });
  expect(await ask(2)).toEqual([12, 13]);
});

test("a kept texture lasts until the picture changes size", async () => {
  const { gpu } = await load(
    compute(
      "textureStore(picture, id.xy, textureLoad(picture, id.xy) + 1);",
      picture("2d<r32float, read_write>"),
    ),
    { settings: ["scene:keep=true"] },
  );
  const moments = [20, 20, 20, 8, 8].map((width, step) => ({ ...MOMENT, width, step }));
  const frames = await Promise.all(moments.map((moment) => gpu.render(moment)));
  expect(frames.map(({ pixels }) => pixels[0])).toEqual([1, 2, 3, 1, 2]);
});

test("an override sizes the workgroup and its memory, though no statement names it", async () => {
  const { gpu } = await load(
    compute(
      "cells[lane] = lane; workgroupBarrier();\nlet last = cells[7]; // @print",
      "override side = 2; // @set side = 8\nvar<workgroup> cells: array<u32, side>;",
      "side",
    ),
  );
  const { gpu: unset } = await load(
    compute(
      "cells[lane] = 1;\n// @print cells[0]",
      "override side: u32; // @set side = 4\nvar<workgroup> cells: array<u32, side>;",
      "side",
    ),
  );
  expect(valuesOf(await gpu.invocation(MOMENT, [0, 0, 0]))).toEqual([[7]]);
  expect(valuesOf(await unset.invocation(MOMENT, [0, 0, 0]))).toEqual([[1]]);
});

const STEERERS = `
  fn counted(n: u32) -> u32 { var i = 0u; loop { if i == n { return i; } i++; } }
  fn grow(n: ptr<function, u32>) { for (var i = 0; i < 3; i++) { *n += 1; } }
  fn wait(n: u32) { for (var i = 0u; i < n; i++) { workgroupBarrier(); } }
  var<workgroup> flag: u32;`;

test.each([
  ["a variable", "for (var i = 0; i < 3; i++) { n += 1; }"],
  ["a result", "n = counted(3);"],
  ["a pointer parameter", "grow(&n);"],
  ["a pointer", "let to = &n; for (var i = 0; i < 3; i++) { *to += 1; }"],
  ["a return", "n = 3; for (var i = 0u; i < 2; i++) { if i == n { return; } }"],
  ["a break", "var k = 0; while k < 3 { k++; } loop { if n == u32(k) { break; } n++; }"],
  ["a condition", "var k = 0; while k < 3 { k++; } if k == 3 { n = 3; }"],
  ["a uniform load", "flag = 3; loop { if workgroupUniformLoad(&flag) == n { break; } n++; }"],
  ["a function that others call alone", "if lane == 1 { flag = counted(lane); } n = counted(3);"],
])("a loop may steer a barrier through %s", async (_, steer) => {
  const body = `var n = 0u;\n${steer}\nwait(n); // @print n\nfor (var i = 0u; i < lane; i++) {}\nworkgroupBarrier();`;
  const { gpu } = await load(compute(body, STEERERS));
  const report = await gpu.invocation(MOMENT, [1, 2, 0]);
  expect([valuesOf(report), report.cappedLoops]).toEqual([[[3]], []]);
});

test("a loop round a barrier is stopped at its limit", async () => {
  const body = "var n = 0;\nwhile n >= 0 { workgroupBarrier(); n++; }\n// @print n";
  const { gpu } = await load(compute(body), { loopLimit: 100 });
  const report = await gpu.invocation(MOMENT, [3, 3, 0]);
  expect([valuesOf(report), report.cappedLoops]).toEqual([[[100]], [0]]);
});

test("endless loops round barriers end, however deep the calls, and are cut short all over a frame", async () => {
  const { gpu } = await load(
    compute(
      `var n = 0;
       while n >= 0 { middle(); n++; }
       textureStore(picture, id.xy, vec4f(f32(n)));`,
      `${picture("2d<r32float, write>")}
       fn inner() { for (var i = 0; i < 1; i *= 1) { workgroupBarrier(); } }
       fn middle() { for (var i = 0; i < 1; i *= 1) { inner(); } }`,
    ),
    { loopLimit: 600 },
  );
  const { pixels, cappedLoops } = await gpu.render({ ...MOMENT, width: 8, height: 4 });
  expect(cappedLoops).toContain(0);
  expect(new Set(pixels.filter((_, index) => index % 4 === 0))).toEqual(new Set([64]));
});

test("an endless loop before a barrier is cut short all over a frame, but not in a probe", async () => {
  const body = `var n = 0u;
    while n != 7 { n += 2; }
    if n > 0 { workgroupBarrier(); } // @print n
    textureStore(picture, id.xy, vec4f(f32(n)));`;
  const { gpu } = await load(compute(body, picture("2d<r32float, write>")), { loopLimit: 600 });
  const { pixels, cappedLoops } = await gpu.render(MOMENT);
  expect(cappedLoops).toEqual([0]);
  expect(new Set(pixels.filter((_, index) => index % 4 === 0))).toEqual(new Set([32]));
  expect(valuesOf(await gpu.probe(MOMENT, [9, 9]))).toEqual([[1200]]);
});

test("an invocation reports only its own stopped loop, and has the full limit", async () => {
  const body = "var n = 0;\nwhile lane == 1 { n++; }\nworkgroupBarrier();\n// @print n";
  const { gpu } = await load(compute(body), { settings: ["scene:dispatch=3"] });
  expect((await gpu.render(MOMENT)).cappedLoops).toEqual([0]);
  const [stopped, other] = await Promise.all([9, 8].map((x) => gpu.invocation(MOMENT, [x, 0, 0])));
  expect([valuesOf(stopped), stopped.cappedLoops, other.cappedLoops]).toEqual([[[65536]], [0], []]);
});
