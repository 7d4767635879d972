import { describe, expect, test } from "vitest";
import { codeOf } from "../../src/cpu/stage";
import { Uncompilable } from "../../src/wasm/assembler/encoding";
import { Compilation } from "../../src/wasm/compile";
import { expectSameFrame, shaderOf } from "../support/backends";
import { Dice } from "../support/random-expression";
import { randomShader } from "../support/random-shader";
import { VARIED_SHADERS } from "../support/varied-shaders";

/** Raise WASM_SEEDS for a long search after changing the compiler. */
const SEEDS = Array.from({ length: Number(process.env.WASM_SEEDS ?? 12) }, (_, seed) => seed);
const MOMENT = { width: 19, height: 11, time: 0 };
/** Under the lowest, the budget of all loops together runs out too. */
const LIMITS = [1, 3, 65536];

const withDerivatives = (text: string): string =>
  text
    .replaceAll("fract(", "fwidthFine(")
    .replaceAll("floor(", "dpdy(")
    .replaceAll("sin(", "dpdx(");

/** Calls that never run, but are so many that the helpers are not inlined. */
const withRealCalls = (text: string): string =>
  text.replace(/(?<=fn main.*\n)/, () => {
    const calls = ["first", "second"]
      .filter((name) => text.includes(`fn ${name}`))
      .map((name) => `_ = ${name}(1, 2, &idle);`.repeat(100));
    return `var idle = 0.0;\nif pos.x < 0 { ${calls.join("")} }\n`;
  });

/** Invocations race for shared words, between barriers, from some offset on, that not all come to. */
function asRacingCompute(text: string, seed: number, from = 0): string {
  const dice = new Dice(seed);
  const additions = [
    "workgroupBarrier();",
    "workgroupBarrier(); a += pool[m % 5];",
    "pool[u32(n) % 5] = b;",
    "m += atomicAdd(&count, 1) % 3;",
  ];
  const body = text
    .replaceAll("discard;", "")
    .replace(
      /^ {4,}(?=[abnm] [-+*]?= |if )/gm,
      (indent, offset) =>
        indent + (additions[offset < from ? 2 + dice.below(5) : dice.below(7)] ?? ""),
    )
    .replace(/@fragment\nfn main\(.*/, "fn main_color(pos: vec4f) -> vec4f {");
  return `// @set scene:dispatch = 2, 2, 1
    // @set out.length = 72
    ${body}
    @group(0) @binding(0) var<storage, read_write> out: array<vec4f>;
    @group(0) @binding(1) var<storage, read_write> count: atomic<u32>;
    var<workgroup> pool: array<f32, 5>;
    @compute @workgroup_size(6, 3) fn main(@builtin(global_invocation_id) id: vec3u) {
      out[id.y * 12 + id.x] = main_color(vec4f(vec2f(id.xy) + 0.5, 0, 1));
    }`;
}

describe("compiled code gives the reference's bits", { timeout: 600_000 }, () => {
  test.each<[string, (text: string, seed: number) => string]>([
    ["as they are", (text) => text],
    ["with derivatives under any control flow", withDerivatives],
    ["with calls that are not inlined", (text) => withRealCalls(withDerivatives(text))],
    ["as compute stages that race", asRacingCompute],
    [
      "as compute stages with calls",
      (text, seed) => withRealCalls(asRacingCompute(text, seed, text.indexOf("fn main"))),
    ],
  ])("for random shaders %s", (label, vary) => {
    const first = label.length * SEEDS.length;
    for (const seed of SEEDS.map((own) => first + own))
      expectSameFrame(
        shaderOf(vary(randomShader(seed), seed), LIMITS[seed % 3]),
        MOMENT,
        `seed ${seed}`,
      );
  });

  test.each(Object.entries(VARIED_SHADERS))("for %s", (_, text) => {
    expectSameFrame(shaderOf(text, 300), MOMENT);
  });

  test("for the bits of a NaN, however it was made", () => {
    const { pixels } = expectSameFrame(
      shaderOf(`@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4u {
        let loaded = bitcast<f32>(0xffa00000u + u32(p.x));
        return bitcast<vec4u>(vec4f(p.z / p.z, -sqrt(-p.x), loaded, -loaded + log(-p.y))) >> vec4u(16);
      }`),
      MOMENT,
    );
    expect(new Set(pixels)).toEqual(new Set([0x7fc0]));
  });

  test("where an inner loop stays stopped, and the budget runs out in some lanes", () => {
    const text = `@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      var counts = vec4f();
      for (var i = 0.0; i < p.y * 2; i += 1) {
        for (var j = 0.0; j < p.x + i - 8; j += 1) { counts.x += 1; }
        for (var j = 0.0; j < p.x; j += 1) { counts.y += 1; }
        counts.z += 1;
      }
      loop { counts.w += 1; if p.x > 4 { break; } }
      return counts;
    }`;
    for (const limit of [4, 12, 18, 20])
      expect(expectSameFrame(shaderOf(text, limit), MOMENT).cappedLoops).not.toEqual([]);
  });
});

describe("a call tree that doubles at each level", () => {
  /** The deepest that is within the limit on a call tree's size. */
  const DEPTH = 12;
  const LONG_LEAF = `var m = mat4x4f(vec4(x), vec4(x), vec4(x), vec4(x)); ${"m *= m;".repeat(8)} if m[0].x == 7 { return 1; }`;
  const tree = (depth: number, leaf: string, stage: string): string => {
    const levels = Array.from(
      { length: depth },
      (_, level) => `fn level${level + 1}(x: f32) -> f32 {
        if x > 2 { return level${level}(x * 0.75) + 1; }
        return level${level}(x * 3);
      }`,
    );
    return `fn level0(x: f32) -> f32 { ${leaf} return sin(x); } ${levels.join("\n")} ${stage.replace("top", `level${depth}`)}`;
  };

  test("gives code that grows in step with it", () => {
    const stage =
      "@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { return vec4f(top(p.x)); }";
    const sizeAt = (depth: number): number => {
      const { program, scene } = shaderOf(tree(depth, LONG_LEAF, stage));
      const code = codeOf(program, scene, "main");
      const compilation = new Compilation(code, code.result, scene.loopLimit);
      for (const routine of compilation.flat.routines.keys()) compilation.functionFor(routine);
      return compilation.module.finish().bytes.length;
    };
    expect(sizeAt(DEPTH)).toBeLessThan(3 * sizeAt(DEPTH / 2));
    expectSameFrame(shaderOf(tree(DEPTH, LONG_LEAF, stage)), { width: 1, height: 1, time: 0 });
  });

  test("is left to the reference evaluator if it has a barrier", () => {
    const stage = `@group(0) @binding(0) var<storage, read_write> out: f32;
      @compute @workgroup_size(1) fn main() { out = top(5); }`;
    const shader = shaderOf(tree(DEPTH, `workgroupBarrier(); ${LONG_LEAF}`, stage));
    const code = codeOf(shader.program, shader.scene, "main");
    expect(() => new Compilation(code, code.result, shader.scene.loopLimit)).toThrow(Uncompilable);
    expect(expectSameFrame(shader, { width: 1, height: 1, time: 0 }).left.get("out")[0]).not.toBe(
      0,
    );
  });
});
