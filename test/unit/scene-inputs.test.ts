import { describe, expect, test } from "vitest";
import { toJson } from "../../src/scene/json";
import { inputValue } from "../../src/scene/values";
import { prepare } from "../../src/shader/prepare";
import { FILE, inFragment, problemsOf } from "../support/marked-text";
import { checkPrints } from "../support/observe";

const MOMENT = { width: 200, height: 100, time: 2.5, mouse: [30, 40] } as const;

const UNIFORMS = `
  const HALF = 0.5;
  struct Light { color: vec3f, power: f32 }
  struct Params { scale: f32, count: u32, shift: i32, m: mat2x2f, lights: array<Light, 2> }
  @group(0) @binding(0) var<uniform> u: Params;
  @group(0) @binding(1) var image: texture_2d<f32>;
  override fast: bool;`;

/** Each input's origin and value, by name. */
function inputsOf(text: string, settings: string[] = []): Record<string, unknown[]> {
  const { inputs, diagnostics } = prepare({ file: FILE, text, settings });
  expect(diagnostics).toEqual([]);
  return Object.fromEntries(
    inputs.map((input) => [
      input.name,
      [input.origin, toJson(input.type, inputValue(input, MOMENT))],
    ]),
  );
}

const member = (declaration: string): unknown[] =>
  Object.values(
    inputsOf(`struct P { ${declaration} } @group(0) @binding(0) var<uniform> params: P;`),
  )[0];

describe("a setting", () => {
  test.each([
    ["u.scale = 2.5", "u.scale", 2.5],
    ["scale=HALF * 3;", "u.scale", 1.5],
    ["scale=-0", "u.scale", "-0"],
    ["scale=NaN", "u.scale", "NaN"],
    ['scale="-Infinity"', "u.scale", "-Infinity"],
    ["shift=-0", "u.shift", 0],
    ["count=4000000000", "u.count", 4000000000],
    ["fast=true", "fast", true],
    ["scale=follow(time)", "u.scale", 2.5],
    ["lights[0].color=follow(mouse_x, 0.5, height)", "u.lights[0].color", [30, 0.5, 100]],
    ["u.lights[1].color=vec3(1, 2, 3)", "u.lights[1].color", [1, 2, 3]],
    ["lights[0].color=[1, 2, 3]", "u.lights[0].color", [1, 2, 3]],
    ["lights[1]=Light(vec3(0), 7)", "u.lights[1].power", 7],
    ['lights[1]={"power": 7, "color": [0, 0, 0]}', "u.lights[1].power", 7],
    [
      "m=[[1, 2], [3, 4]]",
      "u.m",
      [
        [1, 2],
        [3, 4],
      ],
    ],
  ])("%s, as a flag or an annotation", (setting, name, value) => {
    expect(inputsOf(UNIFORMS, [setting])[name]).toEqual(["set", value]);
    expect(inputsOf(`${UNIFORMS} // @set ${setting}`)[name]).toEqual(["set", value]);
  });

  test("of one component leaves the rest a guess", () => {
    expect(inputsOf(UNIFORMS, ["m[1].x=5"])["u.m"]).toEqual([
      "guess",
      [
        [1, 0],
        [5, 1],
      ],
    ]);
  });

  test("from a flag outranks @set, and a later one an earlier", () => {
    const text = `${UNIFORMS}\n// @set scale = 1\n// @set count = 1\n// @set count = 2`;
    expect(inputsOf(text, ["u.scale=3"])).toMatchObject({
      "u.scale": ["set", 3],
      "u.count": ["set", 2],
    });
  });

  test("by a whole name outranks a last part, but for a struct named as its member", () => {
    const text = `${UNIFORMS} override scale = 1.0;
      struct Time { time: f32 } @group(1) @binding(0) var<uniform> time: Time;`;
    expect(inputsOf(text, ["scale=9", "time=4"])).toMatchObject({
      scale: ["set", 9],
      "u.scale": ["guess", 1],
      "time.time": ["set", 4],
    });
  });

  test.each([
    ["power=1", "`power` could be u.lights[0].power or u.lights[1].power."],
    ["nope=1", "There is no input `nope`. The inputs are u.scale, u.count,"],
    ["lights[2].power=1", "There is no input"],
    ["lights[0].color.w=1", "There is no input"],
    ["scale", "is not of the form NAME = VALUE"],
    ["count=-1", "Cannot set `u.count` (u32). This constant does not fit in u32."],
    ["count=1.5", "Expected u32"],
    ["scale=u.scale", "must be a constant"],
    ["lights[0].color=[1, 2]", "Expected vec3f, but this is [1,2]."],
    ["m=[[1,", "Cannot set `u.m` (mat2x2f)."],
    ['image="a.png"', 'Cannot set `image` to "a.png". The file has not been read.'],
    ["image.size=2", "There is no setting `image.size`. Choose from image, image.srgb."],
    ["scene:mush=cube", "There is no setting `scene:mush`. Choose from scene:mesh,"],
    ["scale=follow(tim)", "There is no `tim` to follow. Choose from time, frame,"],
    ["scale=follow(width, height)", "f32 needs 1 to follow, and this has 2."],
    ["m=follow(view)", "Only a 4×4 matrix can follow `view`."],
    ["fast=follow(time)", "An override or a table cannot follow anything."],
  ])("%s is an error as a flag, and a warning as an annotation", (setting, words) => {
    const text = `${inFragment("")}${UNIFORMS}`;
    const flagged = prepare({ file: FILE, text, settings: [setting] });
    const annotated = prepare({ file: FILE, text: `// @set ${setting}\n${text}` });
    const message = expect.stringContaining(words);
    expect(flagged.diagnostics).toMatchObject([{ severity: "error", message }]);
    expect(annotated.diagnostics).toMatchObject([{ severity: "warning", message }]);
    expect([flagged, annotated].map(({ shader }) => Boolean(shader))).toEqual([false, true]);
  });

  test("reaches the shader", () =>
    checkPrints(`${UNIFORMS}
      // @set lights[1].color = vec3(1, 2, 3)
      // @set shift = -3
      ${inFragment("// @print u.lights[1].color, u.shift  //=> u.lights[1].color = (1, 2, 3) | u.shift = -3")}`));
});

describe("a name", () => {
  test.each([
    ["time: f32", 2.5],
    ["iTime: f32", 2.5],
    ["U_TIME: f32", 2.5],
    ["elapsed: f32", 2.5],
    ["i_frame: u32", 150],
    ["deltaTime: f32", Math.fround(1 / 60)],
    ["resolution: vec2f", [200, 100]],
    ["iResolution: vec3f", [200, 100, 1]],
    ["viewport_size: vec2u", [200, 100]],
    ["viewport: vec4f", [0, 0, 200, 100]],
    ["rez: vec4f", [200, 100, 1, 1]],
    ["screenWidth: i32", 200],
    ["height: f32", 100],
    ["aspect_ratio: f32", 2],
    ["u_mouse: vec4f", [30, 40, 0, 0]],
    ["mouseY: f32", 40],
  ])("%s follows the moment", (declaration, value) => {
    expect(member(declaration)).toEqual(["live", value]);
  });

  test.each(["lifetime: f32", "it: u32", "size: f32", "line_width: f32", "time: array<vec4f, 1>"])(
    "%s does not",
    (declaration) => expect(member(declaration)[0]).toBe("guess"),
  );

  test("can be the variable's", () => {
    const text = "struct P { x: f32, y: f32 } @group(0) @binding(0) var<uniform> mouse: P;";
    expect(inputsOf(text)).toEqual({ "mouse.x": ["live", 30], "mouse.y": ["live", 40] });
  });

  test("the mouse rests in the middle", () =>
    checkPrints(`@group(0) @binding(0) var<uniform> mouse: vec2f;  // @print  //=> mouse = (8, 4)
      ${inFragment("")}`));

  test.each([
    [
      "view_proj: mat2x2f",
      [
        [1, 0],
        [0, 1],
      ],
    ],
    ["zoom: f32", 1],
    ["n_lines: f32", 6],
    ["camera_up: vec3f", [0, 1, 0]],
    ["color: u32", 0xffc080ff],
    ["center: vec2f", [0, 0]],
    ["maxIterations: u32", 32],
    ["mode: i32", 0],
    ["sides: u32", 4],
    ["base_color: vec4f", [expect.any(Number), expect.any(Number), expect.any(Number), 1]],
  ])("%s suggests a guess", (declaration, value) => {
    expect(member(declaration)).toEqual(["guess", value]);
  });

  test("that suggests nothing gets varied values from 0.25 to 1", () => {
    const values = (member("k: array<vec4f, 4>")[1] as number[][]).flat();
    expect(values.filter((value) => value < 0.25 || value > 1)).toEqual([]);
    expect(new Set(values).size).toBeGreaterThan(4);
  });
});

describe("an override", () => {
  const text = "override twice = n * 2; override n = 4u; override time: f32;";

  test("has its default, or else a guess that does not follow the clock", () => {
    expect(inputsOf(text)).toMatchObject({
      n: ["default", 4],
      twice: ["default", 8],
      time: ["guess", expect.any(Number)],
    });
  });

  test("follows the overrides that its default names", () => {
    expect(inputsOf(text, ["n=5"]).twice).toEqual(["default", 10]);
  });

  test("skips the right side of && in its default", () => {
    expect(inputsOf("override d = 0.0; override far = d != 0 && 1 / d > 2;").far).toEqual([
      "default",
      false,
    ]);
  });

  test("whose default has no value is an error", () => {
    const faulty = "override i = 2; override k = array(1, 2)[i];";
    expect(problemsOf(prepare({ file: FILE, text: faulty }))).toEqual([
      "1:30 error: Index 2 is out of bounds for array<i32, 2>.",
    ]);
  });
});

describe("@range", () => {
  test.each([
    ["scale = 0..60", "u.scale", [0], [60]],
    ["lights[1].color.g = 1..2", "u.lights[1].color", [null, 1, null], [null, 2, null]],
    ["scale=-1.5 .. HALF", "u.scale", [-1.5], [0.5]],
    ["lights[0].color = 0..vec3(1, 2, 3)", "u.lights[0].color", [0, 0, 0], [1, 2, 3]],
  ])("reads %s", (range, name, low, high) => {
    const { inputs } = prepare({ file: FILE, text: `${UNIFORMS} // @range ${range}` });
    expect(inputs.filter(({ ranges }) => ranges)).toMatchObject([
      { name, ranges: low.map((end, index) => (end === null ? null : [end, high[index]])) },
    ]);
  });

  test("warns when it is wrong", () =>
    checkPrints(`${UNIFORMS}
      // @range scale = 0..1
      // @range scale = 1        //=> ! not of the form NAME = LOW..HIGH
      // @range scale = 0...5    //=> ! not of the form
      // @range scale = 2..1     //=> ! must run upwards
      // @range scale = NaN..1   //=> ! must run upwards
      // @range count = 0..1.5   //=> ! Expected u32
      // @range nope = 0..1      //=> ! no input \`nope\`
      // @range m = 0..1         //=> ! Only numbers and vectors
      ${inFragment("")}`));
});

describe("where a name says nothing, a guess goes by use", () => {
  const guessed = (members: string, body: string): unknown[] =>
    Object.values(
      inputsOf(
        `struct P { ${members} } @group(0) @binding(0) var<uniform> u: P; fn f() { ${body} }`,
      ),
    )[0];
  const scattered = expect.toSatisfy((value) => value >= 0.25 && value <= 1);

  test.each([
    [
      "a: vec4f",
      "let w = u.a.x; let h = u.a[1]; var time = u.a.z; let count = u.a.w;",
      [200, 100, 2.5, 6],
    ],
    [
      "a: vec4f",
      "let slots = u.a; let res = vec2(slots.w, slots.x);",
      [100, scattered, scattered, 200],
    ],
    [
      "a: array<vec4f, 2>",
      "let mouse = u.a[1].zw;",
      [expect.anything(), [scattered, scattered, 30, 40]],
    ],
    ["a: vec2f", "let w = u.a.x; let time = u.a.y * 2;", [scattered, scattered]],
    ["p1: f32", "let t = u.p1;", 2.5],
    ["softness: f32", "let t = u.softness;", scattered],
    ["bands: f32", "let k = floor(u.bands);", 2],
    ["kind: f32", "let k = u.kind; if k == 3 {} else if k == 5 {}", 3],
    ["aa: f32", "for (var i = 0; i < i32(u.aa); i++) {}", 2],
    ["lines: f32", "for (var i = 0.0; i < u.lines; i += 1) {}", 8],
    ["steps: f32", "let n = u32(u.steps);", 32],
  ])("%s in %s", (members, body, value) => {
    expect(guessed(members, body)).toEqual(["guess", value]);
  });
});
