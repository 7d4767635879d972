import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { codeOf } from "../../src/cpu/stage";
import { unpack } from "../../src/scene/pack";
import { prepare } from "../../src/shader/prepare";
import { SourceError } from "../../src/text/diagnostic";
import { casesFolder, expected } from "../support/command-line";
import { MOMENT, shaderOf } from "../support/observe";

function rendererOf(text: string, moment = MOMENT): CpuRenderer {
  const shader = shaderOf(text);
  return new CpuRenderer(shader.program, shader.scene, moment, shader);
}

const hitsOf = ({ prints }) => prints.map(({ values }) => values.flat());
const words = (cpu: CpuRenderer, variable: string, count: number) => [
  ...new Uint32Array(cpu.readBuffer({ variable, offset: 0, size: count * 4 }).buffer),
];
const compute = (before: string, body: string, size = 1) => `${before}
  @compute @workgroup_size(${size}) fn main(@builtin(global_invocation_id) id: vec3u) {\n${body}\n}`;
const fragment = (before: string, body: string) => `${before}
  @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {\n${body}\n}`;
const OUT =
  "@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;\n// @set out = zeros";

test.each(expected.stages)("$file with $args", ({ file, args: [flag, where], prints, color }) => {
  const cpu = rendererOf(readFileSync(join(casesFolder, file), "utf8"), {
    width: 512,
    height: 512,
    time: 0,
  });
  const place = where.split(",").map(Number);
  const report = {
    "--vertex": () => cpu.vertices([{ vertex: place[0], instance: 0 }])[0],
    "--pixel": () => cpu.probe(place),
    "--invocation": () => cpu.invocation(place),
  }[flag]();
  expect(hitsOf(report)).toEqual(prints.map(({ hits }) => hits.flat()));
  expect(report.color).toEqual(color);
});

describe("a compute stage", () => {
  test("writes halves of one word from different invocations", () => {
    const cpu = rendererOf(
      compute(
        `enable f16;
        @group(0) @binding(0) var<storage, read_write> out: array<f16, 6>;
        var<workgroup> flags: array<bool, 6>;`,
        "flags[id.x] = id.x != 2; workgroupBarrier(); out[id.x] = f16(id.x) * 0.5h - f16(flags[5 - id.x]);",
        6,
      ),
    );
    const bytes = cpu.readBuffer({ variable: "out", offset: 0, size: 12 });
    expect(unpack(cpu.scene.variables[0].type, bytes)).toEqual([-1, -0.5, 0, 1.5, 1, 1.5]);
  });

  test("reports on an invocation as it ran after the earlier workgroups", () => {
    const cpu = rendererOf(compute(OUT, "out[id.x] = out[max(id.x, 1) - 1] + 3; // @print"));
    expect(words(cpu, "out", 8)).toEqual([3, 6, 9, 12, 15, 18, 21, 24]);
    expect(hitsOf(cpu.invocation([5, 0, 0]))).toEqual([[18]]);
    expect(hitsOf(cpu.invocation([8, 0, 0]))).toEqual([[]]);
    expect(() => cpu.readBuffer({ variable: "out", offset: 32, size: 4 })).toThrow("has 32 bytes");
  });

  test("blames a stopped loop and a hazard only on the invocation that met it", () => {
    const body = "var n = 0u; while id.x == 1 { n++; } out[id.x] = n / (id.x ^ 2);";
    const cpu = rendererOf(compute(OUT, body, 4));
    const faults = (x: number) => {
      const { cappedLoops, hazards } = cpu.invocation([x, 0, 0]);
      return [...cappedLoops, ...hazards.map(({ kind }) => kind)];
    };
    expect([0, 1, 2, 3].map(faults)).toEqual([[], [0, "loop-limit"], ["divide-by-zero"], []]);
  });

  test("runs every pass of a loop that changes only memory", () => {
    const before = `${OUT}\n// @set scene:dispatch = 1\nfn peek(i: u32) -> u32 { let v = out[i]; out[i] = v + 1 - i; return 0; }`;
    const cpu = rendererOf(compute(before, "while peek(0) + peek(1) == 0 {}"));
    expect(words(cpu, "out", 2)).toEqual([cpu.scene.loopLimit + 1, 0]);
  });

  test("names who stored a texel, and whether others did", () => {
    const cpu = rendererOf(
      compute(
        "// @set scene:dispatch = 3\n@group(0) @binding(0) var t: texture_storage_2d<rgba8unorm, write>;",
        "textureStore(t, vec2(id.x / 2, 0), vec4f(f32(id.x), 0.5, -1, 1));",
      ),
    );
    expect(cpu.probe([0, 0]).writer).toEqual({ invocation: [1, 0, 0], hasRivals: true });
    expect(cpu.probe([1, 0])).toMatchObject({
      color: [1, Math.fround(128 / 255), 0, 1],
      writer: { invocation: [2, 0, 0], hasRivals: false },
    });
    expect(cpu.probe([2, 0]).writer).toBeUndefined();
  });
});

describe("a fragment stage that writes", () => {
  const COUNTER = "@group(0) @binding(0) var<storage, read_write> n: atomic<u32>;";

  test("writes nothing once it is discarded", () => {
    const body = "if p.x > 3 { discard; } let d = dpdx(p.x); atomicAdd(&n, 1); return vec4f(d);";
    expect(words(rendererOf(fragment(COUNTER, body)), "n", 1)).toEqual([3 * MOMENT.height]);
  });

  test("is probed as it ran in the frame", () => {
    const moment = { width: 37, height: 21, time: 0 };
    const cpu = rendererOf(fragment(COUNTER, "return vec4f(f32(atomicAdd(&n, 1)));"), moment);
    const { pixels } = cpu.render();
    expect(new Set(pixels).size).toBe(37 * 21);
    for (const [x, y] of [
      [0, 0],
      [5, 3],
      [36, 20],
      [17, 18],
    ])
      expect(cpu.probe([x, y]).color[0]).toBe(pixels[(y * 37 + x) * 4]);
  });

  test("keeps what it wrote for the next step", () => {
    const body = "if all(p.xy < vec2(1)) { atomicAdd(&n, 1); } return p;";
    const { program, scene } = shaderOf(fragment(`// @set scene:keep = true\n${COUNTER}`, body));
    const count = (step: number) =>
      words(new CpuRenderer(program, scene, { ...MOMENT, step }), "n", 1)[0];
    expect([0, 1, 1, 7, 3, 4, 0].map(count)).toEqual([1, 2, 2, 3, 1, 2, 1]);
  });
});

describe("overlapping triangles", () => {
  const layers = (settings: string, body: string, result = "-> @location(0) vec4f") => `
    // @set scene:vertices = 3
    // @set scene:instances = 20
    ${settings}
    struct Out { @builtin(position) p: vec4f, @location(0) @interpolate(flat) i: u32 }
    @vertex fn vs(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> Out {
      let z = abs(f32(i) - 6.5) / 16;
      return Out(vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[v], z, 1), i);
    }
    @fragment fn fs(in: Out) ${result} { ${body} }`;

  test.each([
    ["less-equal", "", 7],
    ["less-equal", "if in.i == 7 { discard; }", 6],
    ["less-equal", "if in.i / 2 == 3 { discard; }", 8],
    ["greater-equal", "if in.i > 12 { discard; }", 0],
    ["always", "", 19],
  ])("with %s and `%s` show instance %d", (depth, body, instance) => {
    const cpu = rendererOf(
      layers(`// @set scene:depth = ${depth}`, `${body} return vec4f(f32(in.i));`),
    );
    expect(new Set(cpu.render().pixels)).toEqual(new Set([instance]));
    const { fragments, dropped, inputs } = cpu.probe([4, 6]).coverage;
    const others = [19, 18, 17].filter((other) => other !== instance).slice(0, 2);
    expect(fragments.slice(0, 3).map((fragment) => fragment.instance)).toEqual([
      instance,
      ...others,
    ]);
    expect([dropped, inputs]).toEqual([4, [4.5, 6.5, Math.abs(instance - 6.5) / 16, 1, instance]]);
  });

  test("are black where the stage has no colour", () => {
    const { pixels } = rendererOf(layers("", "", "")).render({ x: 3, y: 3, width: 1, height: 1 });
    expect([...pixels]).toEqual([0, 0, 0, 1]);
  });
});

describe("a hazard", () => {
  const hazardsOf = (text: string) =>
    rendererOf(text)
      .probe([4, 6])
      .hazards.map(({ kind, operands, stack }) => [
        kind,
        operands.flatMap(({ value }) => value),
        ...stack.map(({ name, span }) => `${name}: ${text.slice(span.start, span.end)}`),
      ]);

  test("carries its call stack", () => {
    const before =
      "fn root(x: f32) -> f32 { return sqrt(x); } fn both(x: f32) -> f32 { return root(x) + root(-x); }";
    expect(hazardsOf(fragment(before, "return vec4f(both(p.x));"))).toEqual([
      ["domain", [-4.5], "root: sqrt(x)", "both: root(-x)", "main: both(p.x)"],
    ]);
  });

  test.each([
    ["var<storage> t: array<vec4f>;\n// @set t.length = 4", "t[u32(p.x)]", [4]],
    ["var<storage> t: array<vec4f>;\n// @set t.length = 4", "t[4]", [4]],
    ["var t: texture_2d<f32>;", "textureLoad(t, vec2i(p.xy) - 5, 0)", [-1, 1, 0]],
    ["var t: texture_2d<f32>;", "textureLoad(t, vec2i(), 30)", [0, 0, 30]],
  ])("is raised by reading past %s with %s", (declaration, read, operands) => {
    const text = (value: string) =>
      fragment(`@group(0) @binding(0) ${declaration}`, `return ${value};`);
    expect(hazardsOf(text(read))).toEqual([["index", operands, `main: ${read}`]]);
    expect(hazardsOf(text(`select(${read}, p, true)`))).toEqual([]);
  });
});

test("code is lowered once, and follows the size of each moment", () => {
  const { program, scene } = shaderOf(
    fragment(
      "@group(0) @binding(0) var t: texture_2d<f32>;",
      "return vec4f(vec4(textureDimensions(t), textureNumLevels(t), 0));",
    ),
  );
  for (const [width, height, levels] of [
    [5, 3, 3],
    [2, 17, 5],
  ]) {
    const cpu = new CpuRenderer(program, scene, { width, height, time: 0 });
    expect(cpu.code).toBe(codeOf(program, scene, "main"));
    expect(cpu.probe([0, 0]).color).toEqual([width, height, levels, 0]);
  }
});

test("immediates are read as uniforms are", () => {
  const text = fragment("// @set k = vec4f(1, 2, 3, 4)\nvar<immediate> k: vec4f;", "return k;");
  expect(rendererOf(text).probe([0, 0]).color).toEqual([1, 2, 3, 4]);
});

test.each([
  ["subgroupAdd", compute(`enable subgroups;\n${OUT}`, "out[0] = subgroupAdd(id.x);")],
  [
    "subgroup_size",
    "enable subgroups; @compute @workgroup_size(1) fn main(@builtin(subgroup_size) n: u32) {}",
  ],
  [
    "`tile` has 0 elements",
    compute("override N = 0; var<workgroup> tile: array<u32, N>;", "tile[id.x] = 1;"),
  ],
  ["workgroup size, which is 1,024 invocations", compute("", "", 2048)],
])("what cannot be run is refused: %s", (words, text) => {
  expect(() => rendererOf(text)).toThrow(words);
  expect(() => rendererOf(text)).toThrow(SourceError);
});

test.each([
  [
    "textureSample(t, s, ‹p.xyz›)",
    "coordinates of `textureSample` must be vec2f, but this is vec3f",
  ],
  ["textureSample(t, ‹c›, p.xy)", "must be sampler, but this is sampler_comparison"],
  ["‹textureSampleLevel(t, s, p.xy)›", "takes (texture, sampler, coordinates, level, [offset])"],
  ["textureSample(t, s, p.xy, ‹vec2i(p.xy)›)", "must be a constant from -8 to 7"],
  ["textureGather(‹4›, t, s, p.xy)", "must be a constant from 0 to 3"],
  ["textureLoad(t, ‹p.xy›, 0)", "must be vec2i or vec2u"],
  ["‹textureSampleCompare(t, c, p.xy, 0.5)›", "cannot take"],
  ["‹textureLoad(w, vec2(0))›", "cannot take"],
  ["textureStore(w, vec2(0), ‹vec4u()›)", "must be vec4f"],
  ["atomicAdd(&n, ‹1i›)", "Expected u32"],
  ["‹atomicLoad(&n, 1)›", "cannot take"],
  ["‹arrayLength(&n)›", "cannot take"],
])("%s is an error", (call, message) => {
  const marked = fragment(
    [
      "t: texture_2d<f32>",
      "s: sampler",
      "c: sampler_comparison",
      "w: texture_storage_2d<r32float, write>",
    ]
      .map((handle, index) => `@group(0) @binding(${index}) var ${handle};`)
      .join("\n") + "@group(1) @binding(0) var<storage, read_write> n: atomic<u32>;",
    `_ = ${call}; return p;`,
  );
  const { diagnostics } = prepare({ file: "test.wgsl", text: marked.replace(/[‹›]/g, "") });
  expect(diagnostics).toMatchObject([
    {
      message: expect.stringContaining(message),
      span: { start: marked.indexOf("‹"), end: marked.indexOf("›") - 1 },
    },
  ]);
});
