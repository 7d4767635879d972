import { times } from "../../src/text/lists";
import type { Texts } from "./linked";

const lines = (count: number, line: (index: number) => string): string =>
  times(count, line).join("\n");

/** `body` has `x`, the pixel's column, and must declare `v`, which is printed and is the colour. */
export function around(body: string, before = ""): Texts {
  const header = "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {";
  const ending = "// @print v\n// @assert v > -9.0\nreturn vec4f(v);\n}";
  return { "main.wgsl": `${before}\n${header}\nlet x = floor(pos.x);\n${body}\n${ending}\n` };
}

/** A first line, and `n` more that each build on the one before. */
const ladder = (n: number, first: string, next: (own: number, below: number) => string): string =>
  `${first}\n${lines(n, (below) => next(below + 1, below))}`;

const backwards = (text: string): string => text.split("\n").reverse().join("\n");

const files = (n: number, text: (index: number) => string): Texts =>
  Object.fromEntries(times(n, (index) => [`m${index}.wgsl`, text(index)]));

/** Shaders of any size in one respect. In each, `v` comes to `x + n`. */
export const SHAPES = {
  statements: (n) => around(`var v = x;\n${lines(n, () => "v += 1.0;")}`),
  lets: (n) =>
    around(`${ladder(n, "let a0 = x;", (i, j) => `let a${i} = a${j} + 1.0;`)}\nlet v = a${n};`),
  branches: (n) =>
    around(`var v = x;\n${lines(n, (i) => `if x < ${i}.0 { v += 1.0; } else { v -= -1.0; }`)}`),
  loops: (n) =>
    around(`var v = x;\n${lines(n, () => "for (var i = 0; i < 2; i++) { v += 0.5; }")}`),
  cases: (n) =>
    around(
      `var v = x;\nswitch i32(x) + ${n} {\n${lines(n, (i) => `case ${i}: { v = ${i}.0; }`)}\ndefault: { v += ${n}.0; } }`,
    ),
  functions: (n) =>
    around(
      `var v = x;\n${lines(n, (i) => `v = go${i}(v);`)}`,
      lines(
        n,
        (i) => `fn go${i}(a: f32) -> f32 {\n  let b = a + ${i + 1}.0;\n  return b - ${i}.0;\n}`,
      ),
    ),
  unusedFunctions: (n) =>
    around(
      `let v = x + ${n}.0;`,
      lines(n, (i) => `fn go${i}(a: f32) -> f32 { var b = a; b *= 2.0; return b; }`),
    ),
  comments: (n) =>
    around(
      `let v = x + ${n}.0;`,
      lines(n, () => `// ${"words ".repeat(16)}`),
    ),
  blankLines: (n) => around(`${"    \n".repeat(n)}let v = x + ${n}.0;`),
  prints: (n) => around(`var v = x;\n${lines(n, () => "v += 1.0; // @print")}`),
  printsOnOwnLines: (n) => around(`var v = x;\n${lines(n, () => "v += 1.0;\n// @print v")}`),
  printsInFunctions: (n) =>
    around(
      `var v = x;\n${lines(n, (i) => `v = go${i}(v);`)}`,
      lines(n, (i) => `fn go${i}(a: f32) -> f32 {\n  return a + 1.0; // @print\n}`),
    ),
  assertions: (n) => around(`var v = x;\n${lines(n, () => "v += 1.0; // @assert v > 0.0")}`),
  hits: (n) => around(`var v = x;\nfor (var i = 0; i < ${n}; i++) {\nv += 1.0; // @print\n}`),
  uniforms: (n) =>
    around(
      `var v = x;\n${lines(n, (i) => `v += u.m${i};`)}`,
      `struct U {\n${lines(n, (i) => `m${i}: f32, // @set u.m${i} = 1 @range u.m${i} = 1..2`)}\n}\n@group(0) @binding(0) var<uniform> u: U;`,
    ),
  globals: (n) =>
    around(
      `var v = x;\n${lines(n, (i) => `v += g${i};`)}`,
      lines(n, (i) => `var<private> g${i} = 1.0;`),
    ),
  constantTable: (n) =>
    around(
      `let v = table[i32(x)] + ${n}.0;`,
      `const table = array(\n${lines(n, (i) => `${i}.0,`)});`,
    ),
  localArray: (n) =>
    around(`var a: array<f32, ${n}>;\na[i32(x)] = x;\nlet v = a[i32(x)] + ${n}.0;`),
  uniformArray: (n) =>
    around(
      `let v = x + ${n}.0 + floor(u[i32(x)].a.x * 0.0);`,
      `struct S { a: vec4f }\n@group(0) @binding(0) var<uniform> u: array<S, ${n}>;`,
    ),
  storageArray: (n) =>
    around(
      `let v = x + f32(arrayLength(&table)) + floor(table[i32(x)] * 0.0);`,
      `@group(0) @binding(0) var<storage> table: array<f32>; // @set table.length = ${n}`,
    ),
  imports: (n) => ({
    ...around(
      `var v = x;\n${lines(n, (i) => `v = go${i}(v);`)}`,
      lines(n, (i) => `import package::m${i}::go${i};`),
    ),
    ...files(
      n,
      (i) => `fn one() -> f32 { return 1.0; }\nfn go${i}(a: f32) -> f32 { return a + one(); }`,
    ),
  }),
  importedFunctions: (n) => ({
    ...around(`var v = x;\n${lines(n, (i) => `v = package::m0::go${i}(v);`)}`),
    "m0.wgsl": lines(n, (i) => `fn go${i}(a: f32) -> f32 { let b = a + 1.0; return b; }`),
  }),
  includes: (n) => ({
    ...around(
      `var v = x;\n${lines(n, (i) => `v = go${i}(v);`)}`,
      lines(n, (i) => `// @include "m${i}.wgsl"`),
    ),
    ...files(n, (i) => `fn go${i}(a: f32) -> f32 { return a + 1.0; }`),
  }),
  conditions: (n) =>
    around(`var v = x;\n${lines(n, () => "@if(!OFF) v += 1.0;\n@if(OFF) v = 0.0;")}`),
  conditionalBlocks: (n) =>
    around(`var v = x;\n${lines(n, () => "@if(!OFF) { let a = 1.0; v += a; }")}`),
  shaderDefs: (n) =>
    around(`var v = x;\n${lines(n, () => "#ifdef OFF\nv = 0.0;\n#else\nv += 1.0;\n#endif")}`),
  templateValues: (n) =>
    around(`var v = x;\n${lines(n, () => "v += ONE;")}`, "// @define ONE = 1.0"),

  blocks: (n) => around(`var v = x;\n${"if x >= 0.0 { v += 1.0;\n".repeat(n)}${"}".repeat(n)}`),
  nestedLoops: (n) =>
    around(`var v = x;\n${"for (var i = 0; i < 1; i++) { v += 1.0;\n".repeat(n)}${"}".repeat(n)}`),
  elseIfs: (n) =>
    around(
      `var v = x;\n${lines(n, (i) => `if x == -${i + 1}.0 { v = 0.0; } else`)} { v += ${n}.0; }`,
    ),
  brackets: (n) => around(`let v = ${"(".repeat(n)}x${")".repeat(n)} + ${n}.0;`),
  nestedCalls: (n) => around(`let v = ${"abs(".repeat(n)}x${")".repeat(n)} + ${n}.0;`),
  operators: (n) => around(`let v = x${" + 1.0".repeat(n)};`),
  logic: (n) => around(`let v = select(0.0, x + ${n}.0, x >= 0.0${" && x < 1e4".repeat(n)});`),
  signs: (n) => around(`let v = ${"- - ".repeat(n / 2)}x + ${n}.0;`),
  swizzles: (n) => around(`let v = vec2(x)${".yx".repeat(n)}.x + ${n}.0;`),
  nestedTypes: (n) =>
    around(
      `var s: S${n};\ns${".a".repeat(n + 1)} = x;\nlet v = s${".a".repeat(n + 1)} + ${n}.0; // @print s`,
      backwards(ladder(n, "struct S0 { a: f32 }", (i, j) => `struct S${i} { a: S${j} }`)),
    ),
  constants: (n) =>
    around(
      `let v = x + c${n};`,
      ladder(n, "const c0 = 0.0;", (i, j) => `const c${i} = c${j} + 1.0;`),
    ),
  constantsBackwards: (n) =>
    around(
      `let v = x + c${n};`,
      backwards(ladder(n, "const c0 = 0.0;", (i, j) => `const c${i} = c${j} + 1.0;`)),
    ),
  overrides: (n) =>
    around(
      `let v = x + c${n};`,
      ladder(n, "override c0 = 0.0;", (i, j) => `override c${i} = c${j} + 1.0;`),
    ),
  callDepth: (n) =>
    around(
      `let v = go${n}(x);`,
      backwards(
        ladder(
          n,
          "fn go0(a: f32) -> f32 { return a; }",
          (i, j) => `fn go${i}(a: f32) -> f32 { return go${j}(a) + 1.0; }`,
        ),
      ),
    ),
  callsInBlocks: (n) =>
    around(
      `let v = go${n}(x);`,
      ladder(
        n,
        "fn go0(a: f32) -> f32 { return a; }",
        (i, j) =>
          `fn go${i}(a: f32) -> f32 { ${"if a >= 0.0 { ".repeat(20)}return go${j}(a)${" + 0.0".repeat(20)} + 1.0;${"}".repeat(20)} return 0.0; }`,
      ),
    ),
  includeDepth: (n) => ({
    ...around(`let v = x + c0;`, '// @include "m0.wgsl"'),
    ...files(n, (i) => (i < n - 1 ? `// @include "m${i + 1}.wgsl"\nconst c${i} = ${n}.0;` : "")),
  }),
  importDepth: (n) => ({
    ...around(`let v = x + package::m0::c;`),
    ...files(n, (i) => `const c = 1.0${i < n - 1 ? ` + package::m${i + 1}::c` : ""};`),
  }),

  deepest: (n) =>
    around(
      `let v = go${n}(x);`,
      ladder(
        n,
        "fn go0(a: f32) -> f32 { return a; }",
        (i, j) =>
          `fn go${i}(a: f32) -> f32 { if a >= 0.0 { if a < 1e4 { return go${j}(a) + 0.0 + 1.0; } } return 0.0; }`,
      ),
    ),
  bareBlocks: (n) => around(`var v = x;\n${"{ v += 1.0;\n".repeat(n)}${"}".repeat(n)}`),
  switches: (n) =>
    around(`var v = x;\n${"switch 0 { default: { v += 1.0;\n".repeat(n)}${"}}".repeat(n)}`),
  doublingCalls: (n) =>
    around(
      `let v = go${n}(x);`,
      ladder(
        n,
        "fn go0(a: f32) -> f32 { return a; }",
        (i, j) =>
          `fn go${i}(a: f32) -> f32 { return max(go${j}(a), go${j}(a - ${2 ** j}.0)) + 1.0; }`,
      ),
    ),
  doublingStructs: (n) =>
    around(
      `var s: S${n};\ns${".b".repeat(n + 1)} = x;\nlet v = s${".b".repeat(n + 1)} + ${n}.0;`,
      ladder(n, "struct S0 { b: f32 }", (i, j) => `struct S${i} { a: S${j}, b: S${j} }`),
    ),
  doublingConstants: (n) =>
    around(
      `let v = x + c${n}${"[1]".repeat(n)};`,
      ladder(n, `const c0 = ${n}.0;`, (i, j) => `const c${i} = array(c${j}, c${j});`),
    ),
  doublingLets: (n) =>
    around(
      `${ladder(n, "let a0 = x;", (i, j) => `let a${i} = (a${j} + a${j}) * 0.5 + 1.0;`)}\nlet v = a${n};`,
    ),
  doublingOverrides: (n) =>
    around(
      `let v = x + c${n};`,
      ladder(n, "override c0 = 0.0;", (i, j) => `override c${i} = (c${j} + c${j}) * 0.5 + 1.0;`),
    ),
  doublingIncludes: (n) => ({
    ...around(`let v = x + c0;`, '// @include "m0.wgsl"'),
    ...files(n, (i) =>
      i < n - 1 ? `// @include "m${i + 1}.wgsl"\n`.repeat(2) + `const c${i} = ${n}.0;` : "",
    ),
  }),
  doublingDefines: (n) => ({
    "main.wgsl": `${ladder(n, "#define D0 1.0", (i, j) => `#define D${i} max(D${j}, D${j})`)}
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
let v = f32(id.x) + D${n} * ${n}.0; // @print
textureStore(screen, id.xy, vec4f(v));
}`,
  }),
} satisfies Record<string, (n: number) => Texts>;
