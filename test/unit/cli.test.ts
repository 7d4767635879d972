import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import {
  casesFolder,
  checkPrintCase,
  expected,
  lens,
  lensJson,
  readNpy,
  scratchFiles,
} from "../support/command-line";
import { testScenes } from "../support/command-scenes";
import { readLabel } from "../support/read-label";

const scratch = scratchFiles();
const computeOnly = scratch("compute.wgsl", "@compute @workgroup_size(1) fn main() {}");
const fragment = (body) =>
  `@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {\n${body}\n}`;

describe("print", () => {
  test.each(expected.print)("$file", (entry) => checkPrintCase(entry, "cpu"));

  test("--at acts as an annotation, with or without a file and an expression", async () => {
    const at = ["--at", "8", "--at", "branch.wgsl:7:pos.x > 3.0", "--at", "9:v, v * 2.0"];
    const { prints } = await lensJson("print", "tiles/branch.wgsl", "--pixel", "4,6", ...at);
    expect(
      prints.map(({ line, expression, type, hits }) => [line, expression, type, hits]),
    ).toEqual([
      [7, "pos.x > 3.0", "bool", [true]],
      [8, "pos.x / u.resolution.x < 0.5", "bool", [true]],
      [9, "v", "f32", [0.75]],
      [9, "v * 2.0", "f32", [1.5]],
    ]);
  });

  test("spells out the floats that JSON cannot hold, and names their hazards", async () => {
    const body =
      "let z = p.x - p.x;\nlet a = 1.0 / z; // @allow divide-by-zero\nreturn vec4f(a, -a, sqrt(z - 2.0), -z);";
    const { color, hazards } = await lensJson(
      "print",
      scratch("odd.wgsl", fragment(body)),
      "--pixel",
      "0,0",
    );
    expect(color).toEqual(["Infinity", "-Infinity", "NaN", "-0"]);
    expect(hazards).toMatchObject([{ line: 4, kind: "domain", operands: [-2] }]);
  });

  test("hazards that a select passes over do not crowd out real ones", async () => {
    const body = `var s = 0.0;
      for (var i = 0; i < 3000; i++) { let x = -f32(i) - 1; s += select(sqrt(x), 0.0, x < 0); }
      // @assert s > 1
      return vec4f(log(s));`;
    const { hazards } = await lensJson(
      "print",
      scratch("crowd.wgsl", fragment(body)),
      "--pixel",
      "0,0",
    );
    expect(hazards).toMatchObject([
      { kind: "assert", line: 4 },
      { kind: "domain", line: 5 },
    ]);
  });

  test("a derivative that lacks its neighbour is a hazard, and a note on its print", async () => {
    const file = scratch("edge.wgsl", fragment("if p.x < 5 {\n// @print dpdx(p.x)\n}\nreturn p;"));
    const at = (pixel) => lensJson("print", file, "--pixel", pixel);
    expect(await at("2,0")).toMatchObject({
      prints: [{ hits: [1] }],
      hazards: [],
      diagnostics: [{ severity: "info", line: 3 }],
    });
    expect((await at("4,0")).hazards).toMatchObject([{ kind: "domain", line: 3 }]);
  });

  test("says which inputs were guessed", async () => {
    const args = [
      "print",
      "print/layout.wgsl",
      "--pixel",
      "0,0",
      "--set",
      "gain=2",
      "--set",
      "offset=[1,2]",
    ];
    const guessed = ["light.direction", "light.tint", "light.basis", "light.count"];
    expect((await lensJson(...args)).guessed).toEqual(guessed);
    expect((await lens(...args)).stdout).toContain(guessed.join(", "));
  });

  test("a file as Windows saves it gives the same result", async () => {
    const text = readFileSync(join(casesFolder, "print/in-place.wgsl"), "utf8");
    const printed = async (content) =>
      lensJson("print", scratch("saved.wgsl", content), "--pixel", "4,6");
    expect(await printed(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(await printed(text));
  });
});

test("inspect lists entry points, and inputs at their offsets", async () => {
  const { entryPoints, inputs } = await lensJson(
    "inspect",
    "print/layout.wgsl",
    "--set",
    "gain=2.5",
  );
  expect(entryPoints).toEqual([{ name: "main", stage: "fragment" }]);
  expect(Object.fromEntries(inputs.map(({ name, offset }) => [name, offset]))).toEqual(
    expected.offsets,
  );
  expect(inputs[1]).toEqual({
    name: "light.gain",
    type: "f32",
    offset: 12,
    value: 2.5,
    origin: "set",
  });
});

test("inspect succeeds on a file that has nothing to run", async () => {
  const result = await lensJson("inspect", scratch("library.wgsl", "fn helper() {}"));
  expect(result).toMatchObject({
    status: 0,
    entryPoints: [],
    diagnostics: [{ severity: "info" }],
  });
});

describe("an image", () => {
  const sampling = (name, setting = "") =>
    scratch(
      name,
      `${setting}
      @group(0) @binding(0) var albedo: texture_2d<f32>;
      @group(0) @binding(1) var near: sampler;
      struct Lights { count: u32, colors: array<vec3f> }
      @group(1) @binding(0) var<storage> lights: Lights;
      ${fragment("return textureSample(albedo, near, lights.colors[0].xy);")}`,
    );
  const corrupt = scratch(
    "cut.png",
    readFileSync(join(casesFolder, "tiles/quarters.png")).subarray(0, 40),
  );

  test("is listed by inspect, with samplers, tables, options and layouts", async () => {
    const settings = ["albedo=tiles/quarters.png", "near.filter=nearest", "colors.length=3"];
    const args = ["inspect", sampling("listed.wgsl"), ...settings.flatMap((own) => ["--set", own])];
    const { width, height } = decode(readFileSync(join(casesFolder, "tiles/quarters.png")));
    expect(await lensJson(...args)).toMatchObject({
      textures: [{ name: "albedo", group: 0, binding: 0, size: [width, height, 1] }],
      samplers: [{ name: "near", filter: "nearest" }],
      tables: [{ name: "lights.colors", element: "vec3f", length: 3, offset: 16, stride: 16 }],
      options: expect.arrayContaining([
        { name: "near.filter", value: "nearest", origin: "set", choices: ["linear", "nearest"] },
      ]),
      buffers: [{ group: 1, size: 64, layout: [{}, { size: 4, padding: 12 }, { size: 48 }] }],
      guessed: ["lights.count", "lights.colors"],
    });
    expect((await lens(...args)).stdout).toMatch(/lights\.count +u32 +0 +4 +12\n/);
  });

  test.each([
    ["absent.png", /`albedo`.*no such file/],
    [corrupt, /`albedo`.*not a whole PNG/],
  ])(
    "that cannot be read is a wrong call in a flag, and a warning in @set",
    async (path, cause) => {
      const message = expect.stringMatching(cause);
      expect(
        await lensJson("inspect", sampling("flag.wgsl"), "--set", `albedo=${path}`),
      ).toMatchObject({
        status: 2,
        diagnostics: [{ severity: "error", message }],
      });
      expect(
        await lensJson("inspect", sampling("set.wgsl", `// @set albedo = "${path}"`)),
      ).toMatchObject({
        status: 0,
        diagnostics: [{ severity: "warning", line: 1, message }],
        guessed: expect.arrayContaining(["albedo"]),
      });
    },
  );
});

describe("every stage", () => testScenes("cpu"));

describe("render", () => {
  const shader = () =>
    scratch("ramp.wgsl", fragment("if p.x > 2.0 { discard; }\nreturn vec4f(p.x, p.y, -3.0, 1.0);"));

  test("a .npy is unclamped, by rows, with zeros where nothing was drawn", async () => {
    const result = await lensJson("render", shader(), "--size", "3x2", "-o", scratch("ramp.npy"));
    expect(result).toMatchObject({ status: 0, engine: "cpu", milliseconds: expect.any(Number) });
    const { header, pixels } = readNpy(scratch("ramp.npy"));
    expect(header.slice(0, 8)).toBe("\x93NUMPY\x01\x00");
    expect(header).toMatch(/'descr': '<f4', 'fortran_order': False, 'shape': \(2, 3, 4\), } *\n$/);
    expect(header.length % 64).toBe(0);
    expect([...pixels.subarray(12)]).toEqual([0.5, 1.5, -3, 1, 1.5, 1.5, -3, 1, 0, 0, 0, 0]);
  });

  test("a .png is clamped", async () => {
    await lens("render", shader(), "--size", "2x1", "-o", scratch("ramp.png"));
    expect([...decode(readFileSync(scratch("ramp.png"))).data]).toEqual([
      128, 128, 0, 255, 255, 128, 0, 255,
    ]);
  });

  test("--overlay draws the digits", async () => {
    await lens(
      "render",
      "print/side-effects.wgsl",
      "--size",
      "300x100",
      "--overlay",
      "--pixel",
      "4,6",
      "-o",
      scratch("digits.png"),
    );
    const { data, width, height } = decode(readFileSync(scratch("digits.png")));
    expect(readLabel(data, width, height)).toEqual(["next() = 13", "second = 40"]);
  });

  test("an endless loop gives a picture and a warning on that loop", async () => {
    const result = await lensJson(
      "render",
      "faults/endless-loop.wgsl",
      "--size",
      "64x4",
      "-o",
      scratch("loop.npy"),
    );
    expect(result).toMatchObject({
      status: 0,
      diagnostics: [{ severity: "warning", line: 5, column: 5 }],
    });
    expect(readNpy(scratch("loop.npy")).pixels[63 * 4]).toBe(63.5 / 32);
  });
});

describe("a loop that never ends nor stalls", () => {
  const file = scratch(
    "count.wgsl",
    fragment("var n = 0.0;\nwhile p.x > 0 { n += 1; }\nreturn vec4f(n);"),
  );

  test.each([
    ["2x2", 65536],
    ["48x48", 256],
  ])("is rendered at %s with a limit of %i", async (size, limit) => {
    const { diagnostics } = await lensJson(
      "render",
      file,
      "--size",
      size,
      "-o",
      scratch("count.npy"),
    );
    expect(new Set(readNpy(scratch("count.npy")).pixels)).toEqual(new Set([limit]));
    expect(diagnostics).toMatchObject([
      { line: 3, message: expect.stringContaining(`make ${limit.toLocaleString("en-US")} passes`) },
    ]);
  });

  test("is owned up to by a dump", async () => {
    const text = `@group(0) @binding(0) var<storage, read_write> n: u32;
      @compute @workgroup_size(1) fn main() { while n >= 0 { n++; } }`;
    const args = ["dump", scratch("spin.wgsl", text), "--loop-limit", "5", "--frames", "2"];
    expect(await lensJson(...args)).toMatchObject({
      buffers: [{ value: 10 }],
      diagnostics: [{ severity: "warning", line: 2 }],
    });
  });

  test("in every invocation or vertex is cut short for a print, which gives the lower limit", async () => {
    const loop = "var n = 0u; while n != 7 { n += 2; }";
    const texts = [
      `@group(0) @binding(0) var t: texture_storage_2d<r32uint, write>;
       @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
         ${loop} textureStore(t, id.xy, vec4(n));
       }`,
      `// @set scene:instances = 17
       struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(flat) n: u32 }
       @vertex fn main(@location(0) position: vec2f) -> Out { ${loop} return Out(vec4(position, 0, 1), n); }`,
    ];
    for (const text of texts) {
      const args = ["print", scratch("spin.wgsl", text), "--size", "32x32", "--pixel", "9,9"];
      const { color, diagnostics } = await lensJson(...args);
      expect(color).toEqual([512, 0, 0, 1]);
      expect(diagnostics.map(({ message }) => message).join()).toContain("may make 256 passes");
    }
  });

  test("is owned up to by a proof", async () => {
    const result = await lensJson(
      "prove",
      "faults/endless-loop.wgsl",
      "--size",
      "64x4",
      "--tolerance",
      "255",
    );
    expect(result).toMatchObject({ mayCapLoop: true, diagnostics: [{ severity: "warning" }] });
  });
});

describe("prove", () => {
  test.each(expected.regions)("bounds $region of $file", async ({ file, size, region, red }) => {
    const { lo, hi, refusal } = await lensJson(
      "prove",
      file,
      "--size",
      `${size}x${size}`,
      "--region",
      region,
    );
    expect([lo[0], hi[0], refusal]).toEqual([...red, null]);
  });

  test("lists tiles that add up to the share and hold the rendered pixels", async () => {
    const common = ["tiles/ring.wgsl", "--size", "128x128"];
    const { provenShare, tiles } = await lensJson(
      "prove",
      ...common,
      "--tiles",
      "-o",
      scratch("tiles.png"),
    );
    await lens("render", ...common, "-o", scratch("ring.npy"));
    const { pixels } = readNpy(scratch("ring.npy"));
    expect(provenShare).toBeGreaterThanOrEqual(expected.tiles[0].atLeast);
    expect(tiles.reduce((area, { width, height }) => area + width * height, 0)).toBe(
      provenShare * 128 * 128,
    );
    const escapes = ({ x, y, width, height, lo, hi }) =>
      Array.from({ length: height }, (_, row) => ((y + row) * 128 + x) * 4).some((start) =>
        pixels
          .subarray(start, start + width * 4)
          .some((value, index) => !(lo[index % 4] <= value && value <= hi[index % 4])),
      );
    expect(tiles.filter(escapes)).toEqual([]);
    expect(decode(readFileSync(scratch("tiles.png")))).toMatchObject({ width: 128, height: 128 });
  });

  test("bounds a derivative", async () => {
    const result = await lensJson("prove", "print/uniformity.wgsl");
    expect(result).toMatchObject({ status: 0, refusal: null, diagnostics: [] });
  });

  test("says when a region may be NaN", async () => {
    const file = scratch("root.wgsl", fragment("return vec4f(sqrt(p.x - 2.0), 0.0, 0.0, 1.0);"));
    expect((await lensJson("prove", file, "--region", "0,0,4,4")).mayBeNaN).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });
});

describe("a failure names its cause", () => {
  const ring = "tiles/ring.wgsl";
  test.each([
    [2, /no such file/, ["inspect", "absent.wgsl"]],
    [2, /--pixel/, ["print", ring]],
    [2, /X,Y/, ["print", ring, "--pixel", "1.5,2"]],
    [2, /outside the 8x8/, ["print", ring, "--pixel", "8,0", "--size", "8x8"]],
    [2, /from 1 to 8192/, ["inspect", ring, "--size", "0x4"]],
    [2, /no input `gain`.*u\.resolution/, ["inspect", ring, "--set", "gain=1"]],
    [2, /vec2f/, ["inspect", ring, "--set", "resolution=true"]],
    [2, /Choose from main/, ["print", ring, "--pixel", "0,0", "--entry", "other"]],
    [2, /99/, ["print", ring, "--pixel", "0,0", "--at", "99"]],
    [2, /other\.wgsl/, ["print", ring, "--pixel", "0,0", "--at", "other.wgsl:7"]],
    [2, /\.png or \.npy/, ["render", ring, "-o", "out.jpg"]],
    [2, /Cannot write/, ["render", ring, "--size", "2x2", "-o", "absent/out.png"]],
    [2, /needs --pixel/, ["render", ring, "-o", "absent/out.png", "--overlay"]],
    [2, /unknown command/, ["paint", ring]],
    [1, /no picture/, ["print", computeOnly, "--pixel", "0,0"]],
    [1, /no picture.*storage texture/, ["render", computeOnly, "-o", "absent/out.png"]],
    [1, /no vertex stage/, ["print", ring, "--vertex", "0"]],
    [2, /`main` has no compute/, ["print", ring, "--invocation", "0,0,0", "--entry", "main"]],
    [2, /Give one of/, ["print", ring, "--pixel", "0,0", "--vertex", "0"]],
    [2, /vertices run from 0 to 2/, ["print", "print/vertex.wgsl", "--vertex", "3"]],
    [2, /scene:instances/, ["print", "print/vertex.wgsl", "--vertex", "0", "--instance", "1"]],
    [2, /0,0,0 to 7,0,0/, ["print", "print/compute.wgsl", "--invocation", "0,1,0"]],
    [2, /`sum`. Choose from total/, ["dump", "print/compute.wgsl", "--buffer", "sum"]],
  ])("with status %i: %s", async (status, message, args) => {
    expect(await lensJson(...args)).toMatchObject({
      status,
      diagnostics: [{ severity: "error", message: expect.stringMatching(message) }],
    });
  });

  test("an error in the shader is given by file, line and column", async () => {
    const file = scratch("broken.wgsl", fragment("  return vec4f(absent);"));
    const { status, stdout, stderr } = await lens("print", file, "--pixel", "0,0");
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toContain(`${file}:2:16: error: \`absent\``);
  });
});
