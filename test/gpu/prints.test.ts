import { expect, test } from "vitest";
import { toProblem } from "../../src/dialects/places";
import { instrument } from "../../src/instrument/instrument";
import { hitsText } from "../../src/report/values";
import { prepare } from "../../src/shader/prepare";
import { fragment, MOMENT, useEngines } from "../support/engines";

const { compile, load, probe } = useEngines();

/** At pixel 4,6, on both engines. */
async function check(text, ...printed) {
  expect((await probe(text)).printed).toEqual(printed);
}

test("nested structs, arrays and matrices", () =>
  check(
    fragment(
      `let cells = array(Cell(vec2(p.x > 5.0, true), array(-1, 2)), Cell()); // @print
       let m = array(mat2x3f(p.xyz, p.yxw)); // @print
       return p;`,
      "struct Cell { on: vec2<bool>, ids: array<i32, 2> }",
    ),
    "cells = [{on: (false, true), ids: [-1, 2]}, {on: (false, false), ids: [0, 0]}]",
    "m = [[(4.5, 6.5, 0), (6.5, 4.5, 1)]]",
  ));

test("results that WGSL has no name for", () =>
  check(
    fragment(`let parts = modf(p.xy); // @print
      let e = frexp(p.x).exp; // @print frexp(p.x)
      let both = array(modf(p.x), modf(0.25)); // @print
      return p;`),
    "parts = {fract: (0.5, 0.5), whole: (4, 6)}",
    "frexp(p.x) = {fract: 0.5625, exp: 3}",
    "both = [{fract: 0.5, whole: 4}, {fract: 0.25, whole: 0}]",
  ));

test("in hexadecimal, a NaN has the bits that the GPU gave it", async () => {
  const { shader, gpu, cpu } = await load(
    fragment(`for (var k = 0u; k < 4; k++) {
        let odd = array(vec2f(1, bitcast<f32>(0xffc00100u + k + u32(p.z)))); // @print
      }
      return p;`),
  );
  const text = ({ prints }, radix) => hitsText(shader.prints[0].type, prints[0], 4, { radix });
  const report = await gpu.probe(MOMENT, [4, 6]);
  expect([text(report, 16), text(report, 10), text(cpu.probe([4, 6]), 16)]).toEqual([
    "[(0x3F800000, 0xFFC00100)], ..., [(0x3F800000, 0xFFC00103)] (4 passes)",
    "[(1, NaN)], ..., [(1, NaN)] (4 passes)",
    "[(0x3F800000, NaN)], ..., [(0x3F800000, NaN)] (4 passes)",
  ]);
});

test("NaN, infinity, -0 and subnormals keep their bits", () =>
  check(
    fragment(`let zero = u32(p.z);
      let odd = bitcast<vec4f>(vec4u(0x7fc00000, 0xff800000, 0x80000000, 1) + zero); // @print
      return p;`),
    "odd = (NaN, -Inf, -0, 1e-45)",
  ));

test("a constant keeps its precision, and its neighbours their types", async () => {
  const { printed, color } = await probe(
    fragment(`let a = p.z + (16777217.0 - 16777216.0); // @print 16777217.0 - 16777216.0
      let b = 1 << 3u; // @print 3u
      const N = 2; // @print
      var list: array<f32, N>; // @print N * 2
      return vec4f(a, f32(b), list[1], 1);`),
  );
  expect(printed).toEqual(["16777217.0 - 16777216.0 = 1", "3u = 3", "N = 2", "N * 2 = 4"]);
  expect(color).toEqual([1, 8, 0, 1]);
});

test("headers, continuing, else if and switch", () =>
  check(
    fragment(`var n = 0;
      for (var i = 0; i < 2; i += 1 + n) { // @print i < 2, 1 + n
      }
      loop {
        n++;
        continuing {
          // @print n
          break if n == 2; // @print
        }
      }
      if n == 0 {
      } else if n < 5 { // @print p.x > 1.0, n
      }
      switch n + 1 { // @print
        case 3: { n = 7; } // @print n
        default: {
          n = 9; // @print n
        }
      }
      return p;`),
    "i < 2 = true, true, false",
    "1 + n = 1, 1",
    "n = 1, 2",
    "n == 2 = false, true",
    "p.x > 1.0 = true",
    "n = 2",
    "n + 1 = 3",
    "n = 7",
    "n = not reached",
  ));

test("text with no spaces, and prints that share their ends", () =>
  check(
    fragment(
      "return-vec4f(f(p.x)*p.y); // @print f(p.x), f(p.x)*p.y, p.y, p, -vec4f(f(p.x)*p.y)",
      "fn f(x:f32)->f32{if!(x>1.){return 0.;}return-x;} // @print x",
    ),
    "x = 4.5",
    "f(p.x) = -4.5",
    "f(p.x)*p.y = -29.25",
    "p.y = 6.5",
    "p = (4.5, 6.5, 0, 1)",
    "-vec4f(f(p.x)*p.y) = (29.25, 29.25, 29.25, 29.25)",
  ));

test("pointers, parameters and module scope", () =>
  check(
    fragment(
      `var v = p.xy;
       bump(&v, 2.0);
       bump(&v, GAIN);
       return vec4f(v, 0, 1);`,
      `const GAIN = 0.25; // @print
       var<private> calls = 3u; // @print
       override bias = 0.5; // @print
       fn bump(q: ptr<function, vec2f>, by: f32) { // @print
         (*q).y += by; // @print
         calls++;
       }`,
    ),
    "GAIN = 0.25",
    "calls = 3",
    "bias = 0.5",
    "q = (4.5, 6.5), (4.5, 8.5)",
    "by = 2, 0.25",
    "(*q).y = 8.5, 8.75",
  ));

test("printing an array does not read it before its index has run", async () => {
  const text = fragment(
    "let v = pool[claim()]; // @print pool[1], pool, v\nreturn p;",
    "var<private> pool: array<f32, 2>;\nfn claim() -> i32 { pool[1] = 7; return 1; }",
  );
  await check(text, "pool[1] = 7", "pool = [0, 0]", "v = 7");
});

test("printing an override leaves its && to spare what follows", () =>
  check(
    fragment("if N != 0 && 10 / N > 1 { discard; } // @print N\nreturn p;", "override N = 0;"),
    "N = 0",
  ));

test("a bare var is zero each time that it is reached", () =>
  check(
    fragment(
      `for (var k: i32; k < 3; k++) {
         var z: vec2i;
         z += k + once(); // @print z.x
       }
       return p;`,
      "fn once() -> i32 { var n: i32; n++; return n; }",
    ),
    "z.x = 1, 2, 3",
  ));

test("a phony assignment of a pointer still runs its index", () =>
  check(
    fragment(
      "var a = array(1, 2);\n_ = &a[next()]; // @print calls\nreturn p;",
      "var<private> calls = 0;\nfn next() -> i32 { calls++; return calls; }",
    ),
    "calls = 1",
  ));

test("a float matches however it is spelled", () =>
  check(
    fragment("var x = 2.0;\nx = x * 2.0; // @print x * 2., x * 20e-1\nreturn p;"),
    "x * 2. = 4",
    "x * 20e-1 = 4",
  ));

test("assignment to a swizzle", () =>
  check(
    fragment(`var v = array(p, p);
      v[u32(p.w)].yx = v[1].xy; // @print
      v[1].wz += vec2(1, 2); // @print
      v[1].zyx.xz = vec2(8, 9); // @print v[1]
      return v[1];`),
    "v[u32(p.w)].yx = (4.5, 6.5)",
    "v[1].wz = (2, 2)",
    "v[1] = (9, 4.5, 8, 2)",
  ));

test("a call that only a print makes adds no hit to the prints inside it", () =>
  check(
    fragment(
      `let a = twice(p.x);
       // @print twice(100.0)
       return vec4f(twice(a));`,
      "fn twice(x: f32) -> f32 {\nreturn x * 2.0; // @print\n}",
    ),
    "x * 2.0 = 9, 18",
    "twice(100.0) = 200",
  ));

test("nothing is reported after a discard, though neighbours still need the pixel", async () => {
  const text = fragment(`let before = p.x; // @print
    if p.x < 5.0 { discard; }
    let slope = dpdxFine(p.x * p.x); // @print
    return vec4f(slope);`);
  expect(await probe(text)).toMatchObject({
    color: null,
    printed: ["before = 4.5", "slope = not reached"],
  });
  expect((await probe(text, {}, [5, 6])).printed).toEqual(["before = 5.5", "slope = 10"]);
});

test("nor after a discard inside a loop", async () => {
  const text = fragment(`for (var i = 0; i < 3; i++) { // @print
      for (var j = 0; j < 4; j++) { if p.y > 1.0 {discard;} }
    }
    return p;`);
  expect(await probe(text)).toMatchObject({ color: null, printed: ["i = 0"] });
});

test("a full log counts what it drops, and spares its neighbour", async () => {
  const { prints } = await probe(
    fragment(`let first = 1; // @print
      for (var i = 0; i < 5000; i++) { // @print
      }
      let last = 2; // @print
      return p;`),
  );
  expect(prints.map(({ values, dropped }) => [values.length, values.at(-1), dropped])).toEqual([
    [1, [1], 0],
    [4096, [4095], 904],
    [1, [2], 0],
  ]);
});

test("a shader may declare every name that injected code uses", async () => {
  const body = "for (var k = 0; k < 2; k++) {\nlet q = p.xy * 2; // @print q\n}\nreturn p;";
  const plain = `@fragment fn main(@builtin(position) p: Color) -> @location(0) Color {\n${body}\n}`;
  const { instrumented } = await load(`alias Color = vec4f;\n${plain}`);
  const injected = new Set(instrumented.main.text.replace(/\/\/.*/g, "").match(/\b[a-z]\w*/gi));
  const taken =
    /^(main|Color|vec4|f32|alias|break|case|const|continue|default|diagnostic|discard|else|false|fn|for|if|let|loop|return|struct|switch|true|var|while)$/;
  const shadows = [...injected]
    .filter((name) => !taken.test(name))
    .map((name) => `fn ${name}() {}`);
  expect(shadows).toEqual(
    expect.arrayContaining(["fn bitcast() {}", "fn u32() {}", "fn lens_capture() {}"]),
  );
  await check(`alias Color = vec4<f32>; ${shadows.join(" ")}\n${plain}`, "q = (9, 13), (9, 13)");
});

test("renamed types, members, overrides and locals still print", () =>
  check(
    fragment(
      `let u32 = 2;
       let lens_print_0 = vec3f(lens_radius * p.x, u32); // @print lens_print_0, lens_print_0.vec3f
       return p;`,
      "// @set lens_radius = 2\noverride lens_radius: f32;\nstruct vec3f { lens_x: f32, vec3f: i32 }",
    ),
    "lens_print_0 = {lens_x: 9, vec3f: 2}",
    "lens_print_0.vec3f = 2",
  ));

test("the user's own uniformity directives and attributes do not reject a guard", () =>
  check(
    `diagnostic(error, derivative_uniformity);
     @diagnostic(error, derivative_uniformity)
     @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
       for (var i = 0; i < 1; i++) {
         let d = dpdx(p.x); // @print
       }
       return p;
     }`,
    "d = 1",
  ));

test("a function shared with the vertex and compute stages prints for the pixel alone", () =>
  check(
    `fn total(x: f32) -> f32 {
       var sum = 0.0;
       for (var i = 0; i < 2; i++) { sum += x; }
       return sum; // @print
     }
     @compute @workgroup_size(1) fn work() { if total(1) > 0 { workgroupBarrier(); } }
     @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
       return vec4f(total(f32(i & 1) * 2) - 1, total(f32(i >> 1) * 2) - 1, 0, 1);
     }
     ${fragment("return vec4f(total(p.x));")}`,
    "sum = 9",
  ));

test("a probe leaves the picture alone, and probes made together do not mix", async () => {
  const { gpu } = await load(fragment("let x = p.x; // @print\nreturn vec4f(x);"));
  const [frame, ...reports] = await Promise.all([
    gpu.render(MOMENT),
    ...[0, 7, 19].map((x) => gpu.probe(MOMENT, [x, 11])),
  ]);
  expect(reports.map(({ prints }) => prints[0].values)).toEqual([[[0.5]], [[7.5]], [[19.5]]]);
  expect(frame.pixels[4 * 7]).toBe(7.5);
  await expect(gpu.probe(MOMENT, [20, 0])).rejects.toThrow(/outside the 20×12 picture/);
});

test("an error that only the GPU's compiler finds is on the user's own line and column", async () => {
  const text = fragment(
    "let a = p.x; // @print\nif a > 1.0 { return vec4f(dpdx(a)); } // @print a\nreturn p;",
  );
  const { shader, source } = prepare({ file: "test.wgsl", text });
  const compiled = await compile(instrument(shader));
  expect(compiled.shader).toBeUndefined();
  expect(toProblem(source, compiled.diagnostics[0])).toMatchObject({
    severity: "error",
    line: 4,
    column: 27,
  });
});

test("every line of the user's keeps its number", async () => {
  const text = fragment("let marked = p.x; // @print\nreturn p;", "fn unused(\n) {\n}");
  const lineOf = (within) => within.split("\n").findIndex((line) => line.includes("let marked"));
  const { instrumented } = await load(text);
  expect(lineOf(instrumented.main.text)).toBe(lineOf(text));
  expect(instrumented.main.text).toContain("let marked = p.x; lens_print_0(marked); // @print");
});
