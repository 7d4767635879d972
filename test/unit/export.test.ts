import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeColour, parseColour } from "../../src/export/decode";
import { exportDigits } from "../../src/export/digits";
import { exportSqueezed } from "../../src/export/squeezed";
import { prepare } from "../../src/shader/prepare";
import { lens, lensJson, scratchFiles } from "../support/command-line";

const scratch = scratchFiles();

const shader = (body: string, declarations = "") => `${declarations}
struct In { @builtin(position) pos: vec4f, @location(0) uv: vec2f, @builtin(sample_index) n: u32 }
@fragment fn fs(in: In) -> @location(0) vec4f {
  var x = in.pos.x;
  ${body}
  return vec4f(x);
}`;

const STORAGE = "@group(0) @binding(0) var<storage, read_write> data: array<u32>;";
const ATOMIC = "@group(0) @binding(0) var<storage, read_write> flag: atomic<u32>;";
const exported = (text: string) => exportDigits(prepare({ file: "a.wgsl", text }).shader, [9, 9]);

test.each([
  ["exact", "x += in.pos[1] + dpdx(in.pos.yx).x; // @print x\n x = in.uv.x;"],
  ["exact", "if in.uv.x > 0.5 { _ = 1; }\n // @print x"],
  ["exact", "x = f32(data[0]); // @print x", STORAGE],
  ["estimated", "x = in.pos.z; // @print x"],
  ["estimated", "if in.uv.x > 0.5 { x = 1.0; }\n // @print x"],
  ["estimated", "if in.uv.x > 0.5 { return vec4f(); }\n // @print x"],
  ["estimated", "if in.uv.x > 0.5 { discard; }\n // @print x"],
  ["estimated", "let far = in.uv.x > 0.5 && x > 1.0; // @print x > 1.0"],
  ["estimated", "for (var i = 0; i < 2; i++) {\n // @print x\n x = in.uv.x; }"],
  ["estimated", "loop { x += 1.0; if x > in.uv.x { break; } }\n // @print x"],
  [
    "estimated",
    "put(&x, in.uv.x);\n // @print x",
    "fn put(p: ptr<function, f32>, v: f32) { *p = v; }",
  ],
  ["estimated", "let p = &x; x = in.uv.x;\n // @print *p"],
  [
    "estimated",
    "x = read(); g = in.uv.x; x = read();",
    "var<private> g: f32;\nfn read() -> f32 {\n return g; // @print\n}",
  ],
  ["unknown", "x = f32(in.n); // @print x"],
  ["unknown", "data[1] = 2u;\n x = f32(data[0]); // @print x", STORAGE],
  ["unknown", "data[0] = u32(x + 1.0); // @print x + 1.0", STORAGE],
])("a print is %s in: %s", (trust, body, declarations?: string) => {
  expect(exported(shader(body, declarations)).prints.map((print) => print.trust)).toEqual([trust]);
});

test.each([
  [/has no print/, shader("")],
  [/`cs` is a compute stage/, "@compute @workgroup_size(1) fn cs() {\n let a = 1; // @print\n}"],
  [
    /in vertex code/,
    `@vertex fn vs() -> @builtin(position) vec4f {\n return vec4f(); // @print\n}\n@fragment fn fs() -> @location(0) vec4f { return vec4f(); }`,
  ],
  [/does not use `data`/, shader("// @print data[0]", STORAGE)],
  [/repeat this `atomicExchange`/, shader("x = f32(atomicExchange(&flag, 1u)); // @print", ATOMIC)],
  [/might never end/, shader("while data[0] < 9u { data[0]++; } // @print x", STORAGE)],
  [/`for` header/, shader("for (data[0] = 1u; x < 9.0; x += 1.0) {} // @print x", STORAGE)],
  [/`abs` hides a builtin/, shader("x += abs; // @print", "override abs = 1.0;")],
])("an export is refused with %s", (reason, text) => {
  expect(() => exported(text)).toThrow(reason);
});

test("the user's text cannot end a comment of ours", () => {
  const { shader: prepared } = prepare({
    file: "a.wgsl",
    text: shader("let größe = x;"),
    extraPrints: [
      { line: 5, expression: "größe +\u2028 1.0" },
      { line: 5, expression: "größe" },
    ],
  });
  const texts = [exportDigits(prepared, [9, 9]), exportSqueezed(prepared, prepared.prints[0], 1)];
  for (const { text } of texts) {
    expect(text.match(/\/\/.*gr.*/g).join()).toMatch(/^[ -~]+$/);
    expect(prepare({ file: "b.wgsl", text }).diagnostics).toEqual([]);
  }
});

test("a colour decodes to a range, whichever way it is written", () => {
  const decoded = (text: string, isSrgb = false) => decodeColour(parseColour(text), 0.5, isSrgb);
  expect(decoded("#40bf00ff")).toEqual(decoded("rgb(64, 191, 0)"));
  expect(decoded("0.25 0.75 0.0").channels.map(({ value }) => value)).toEqual([2, -2, 0]);
  const [{ low, high }] = decoded("137", true).channels;
  expect([low < 2, high > 2, high - low < 0.1]).toEqual([true, true, true]);
  expect(decoded("#ff00ff").mark).toBe("not reached");
  expect(["", "256", "1.5", "#123", "red", "-1"].map(parseColour).filter(Boolean)).toEqual([]);
});

test("the command line writes an export, and never over the shader", async () => {
  const text = shader("x *= in.uv.x; // @print");
  const [file, output] = [scratch("a.wgsl", text), scratch("b.wgsl")];
  const [written, shown, squeezed, over, bare, decoded] = await Promise.all([
    lensJson("export", file, "--pixel", "700,500", "--at", "4", "-o", output),
    lens("export", file, "--pixel", "700,500", "--at", "4"),
    lensJson("export", file, "--squeeze", "--factor", "0.1", "--at", "4"),
    lens("export", file, "--pixel", "1,1", "-o", file),
    lens("export", file),
    lens("decode", "64", "--factor", "0.1"),
  ]);
  expect(written).toMatchObject({
    status: 0,
    entry: "fs",
    prints: [{ trust: "exact" }, { trust: "estimated" }],
  });
  expect(readFileSync(output, "utf8")).toBe(shown.stdout);
  expect(squeezed).toMatchObject({
    label: null,
    prints: [{ line: 4 }],
    wgsl: expect.stringContaining("= 1e-1;"),
  });
  expect([over.status, bare.status, readFileSync(file, "utf8")]).toEqual([2, 2, text]);
  expect(decoded.stdout).toBe("10.0787, from 9.92188 to 10.2381\n");
});
