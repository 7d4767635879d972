import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { loadShader } from "../../src/api/main";

const TEXT = `
struct Light { color: vec3f, power: f32 }
struct Scene { scale: f32, count: u32, basis: mat3x3f, lights: array<Light, 2>, shift: vec2i }
struct Cells { total: atomic<u32>, cells: array<Light> }
// @set cells.length = 2
// @set points.length = 2
// @set weights.length = 2
@group(1) @binding(2) var<uniform> u: Scene;
@group(0) @binding(0) var<storage, read_write> grid: Cells;
@group(0) @binding(1) var<storage> points: array<vec3f>;
@group(0) @binding(2) var<storage> weights: array<f32>;
@id(7) override steps = 4;
override twice = steps * 2;
override smoothed: bool;`;

const bytesOf = (shader, name) => shader.buffers().find((own) => own.name === name).bytes;
const floatsOf = (shader, name) => [...new Float32Array(bytesOf(shader, name).buffer)];

describe("an assignment", () => {
  test("packs at any depth, by any end of a path", () => {
    const shader = loadShader(TEXT);
    shader.uniforms.scale = 2.5;
    shader.uniforms.u.count = 0;
    shader.uniforms.basis = Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9);
    shader.uniforms.lights[0] = { power: 4, color: [1, 2, 3] };
    shader.uniforms.u.lights[1].color = [1, 0, 0];
    shader.uniforms.lights[1].color.g = 0.5;
    shader.uniforms["lights[1].color.z"] = -0;
    shader.uniforms["lights[1].power"] = NaN;
    shader.uniforms.shift = Int32Array.of(0, 0);
    expect(floatsOf(shader, "u")).toEqual(
      [
        [2.5, 0, 0, 0],
        [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0],
        [1, 2, 3, 4, 1, 0.5, -0, NaN],
        [0, 0, 0, 0],
      ].flat(),
    );
    expect(shader.buffers()[0]).toMatchObject({ space: "uniform", group: 1, binding: 2 });
  });

  test("reads back as the shader would read it", () => {
    const { uniforms } = loadShader(TEXT);
    uniforms.scale = 0.1;
    uniforms.basis = [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0];
    uniforms.shift = [-1, 2];
    expect([uniforms.scale, uniforms.basis[2], uniforms.shift.x]).toEqual([
      Math.fround(0.1),
      [7, 8, 9],
      -1,
    ]);
  });

  test("of a whole list gives a runtime-sized array its length", () => {
    const shader = loadShader(TEXT);
    shader.storage.weights = Float32Array.of(1, 2, 3);
    shader.storage.grid = { total: 0, cells: [{ color: [1, 2, 3], power: 4 }] };
    shader.storage.cells = [...shader.storage.cells, { color: [5, 6, 7], power: 8 }];
    expect(shader.storage.weights).toEqual([1, 2, 3]);
    expect(floatsOf(shader, "grid")).toEqual([0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test("to an override reaches the defaults that depend on it", () => {
    const { overrides } = loadShader(TEXT);
    overrides.steps = -5;
    overrides.smoothed = true;
    expect({ ...overrides }).toEqual({ steps: -5, twice: -10, smoothed: true });
  });

  test("leaves what was read before it as it was", () => {
    const { uniforms } = loadShader(TEXT);
    const [red, blue] = [1, 2].map((power) => ({ color: [power, 0, 0], power }));
    uniforms.lights = [red, blue];
    const { lights } = uniforms;
    [lights[0], lights[1]] = [lights[1], lights[0]];
    expect(uniforms.u.lights).toEqual([blue, red]);
    lights.reverse();
    const { color } = lights[0];
    uniforms.u = { ...uniforms.u, lights: [blue, blue] };
    expect(color).toEqual(red.color);
    expect(() => (color[0] = 3)).toThrow("has since been replaced");
  });

  test("reaches neither bytes that were handed out nor another shader", () => {
    const [shader, other] = [loadShader(TEXT), loadShader(TEXT)];
    const before = bytesOf(shader, "u");
    shader.uniforms.scale = 9;
    expect(before).toEqual(bytesOf(other, "u"));
  });
});

test.each([
  [(s) => (s.uniforms.scael = 1), /no uniform `scael`. Choose from u.scale, u.count/],
  [(s) => s.uniforms.scael, /no uniform `scael`/],
  [(s) => (s.uniforms.steps = 1), /no uniform `steps`/],
  [(s) => (s.uniforms.power = 1), /could be u.lights\[0].power or u.lights\[1].power/],
  [(s) => (s.uniforms.u.size = 1), /`u` \(Scene\) has no `size`. Choose from scale, count, basis/],
  [(s) => (s.uniforms.lights[2] = {}), /has no `2`. Choose from 0 to 1/],
  [(s) => (s.uniforms.shift.z = 1), /Choose from 0 to 1, x, y/],
  [(s) => (s.storage["cells[5000]"] = [1, 2, 3, 4]), /no storage buffer `cells\[5000]`/],
  [(s) => (s.uniforms.scale = "2"), /`u.scale` \(f32\) to "2". It takes a number/],
  [(s) => (s.uniforms.scale = 1e39), /within ±3.4e38/],
  [(s) => (s.uniforms.count = -1), /whole number from 0/],
  [(s) => (s.uniforms.shift = [1, 2.5]), /`u.shift\[1]` \(i32\) to 2.5/],
  [(s) => (s.uniforms.shift = [1, 2, 3]), /to a list of 3. It takes a list of 2 i32/],
  [(s) => (s.uniforms.shift = new Array(2)), /to undefined/],
  [(s) => (s.uniforms.basis = new Float32Array(16)), /a list of 3 vec3f, or of all their 9/],
  [(s) => (s.uniforms.lights[0] = { power: 1 }), /takes an object with color, power/],
  [(s) => (s.uniforms.lights = [{ color: [9, 9, 9], power: 9 }, null]), /`u.lights\[1]`.* null/],
  [(s) => (s.storage.points = new Float32Array(12)), /a list of one or more vec3f\.$/],
  [(s) => (s.storage.weights = []), /one or more f32/],
  [(s) => s.storage.weights.shift(), /shape of `weights` is fixed/],
  [(s) => (s.storage.weights.length = 1), /shape of `weights` is fixed/],
  [(s) => delete s.uniforms.u.scale, /shape of `u` is fixed/],
  [(s) => (s.overrides.smoothed = 1), /true or false/],
  [(s) => (s.uniforms = {}), /read only/],
])("%s throws, and changes nothing", (mistake, message) => {
  const shader = loadShader(TEXT);
  const all = () => JSON.stringify([shader, shader.buffers()]);
  const before = all();
  expect(() => mistake(shader)).toThrow(message);
  expect(all()).toBe(before);
});

describe("the values pass for plain data", () => {
  const plain = { u: { constructor: 1, length: [2, 3], then: 4, toJSON: 5, toString: 6 } };
  const odd = () => {
    const { uniforms } = loadShader(`
      struct U { constructor: f32, length: vec2f, then: f32, toJSON: f32, toString: f32 }
      @group(0) @binding(0) var<uniform> u: U;`);
    for (const [name, value] of Object.entries(plain.u)) uniforms[name] = value;
    return uniforms;
  };

  test("with members that JavaScript has its own use for", async () => {
    const uniforms = odd();
    expect(JSON.stringify(uniforms)).toBe(JSON.stringify(plain));
    expect(await uniforms).toBe(uniforms);
    expect([uniforms.constructor, uniforms.u.length.length]).toEqual([1, 2]);
    expect(inspect(uniforms)).toBe(inspect(plain));
  });

  test("and without them", async () => {
    const shader = loadShader(TEXT);
    const { uniforms } = shader;
    expect(await uniforms.u).toBe(uniforms.u);
    expect([Object.keys(uniforms), "scale" in uniforms, "size" in uniforms]).toEqual([
      ["u"],
      true,
      false,
    ]);
    uniforms.shift = [3, 4];
    expect([Array.isArray(uniforms.shift), `${uniforms.shift}`, `${uniforms}`]).toEqual([
      true,
      "3,4",
      "[object Object]",
    ]);
    expect(uniforms.shift.map((side) => side * 2)).toStrictEqual([6, 8]);
    expect(inspect(shader, { depth: 3 })).toContain("shift: [ 3, 4 ]");
    expect(() => (uniforms.constructor = 1)).toThrow("no uniform `constructor`");
  });
});

test("a layout gives each member's size and the padding after it", () => {
  const { layout } = loadShader(TEXT).buffers()[0];
  expect(layout.map((row) => Object.values(row).join(" "))).toEqual([
    "u Scene 0 112 0",
    "u.scale f32 0 4 0",
    "u.count u32 4 4 8",
    "u.basis mat3x3f 16 48 0 16",
    "u.lights array<Light, 2> 64 32 0 16",
    "u.lights[0] Light 64 16 0",
    "u.lights[0].color vec3f 64 12 0",
    "u.lights[0].power f32 76 4 0",
    "u.shift vec2i 96 8 8",
  ]);
});
