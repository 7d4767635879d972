import { describe, expect, test } from "vitest";
import { SHAPES, cross } from "../../src/assets/shapes";
import { CpuRenderer } from "../../src/cpu/renderer";
import { cameraMatrices, eyeOf } from "../../src/scene/camera";
import { follows, inputValue } from "../../src/scene/values";
import { vertexArguments, vertexData } from "../../src/scene/vertex-data";
import { prepare } from "../../src/shader/prepare";
import { filesOf } from "../support/files";
import { FILE, problemsOf } from "../support/marked-text";
import { checkPrints, probe, shaderOf } from "../support/observe";

const FRAGMENT = "@fragment fn f() -> @location(0) vec4f { return vec4f(1); }\n";
const counted = (body) =>
  `@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { ${body} }\n${FRAGMENT}`;
/** `p` must be among the parameters, and `m` is the only matrix. */
const meshed = (parameters, position = "m * vec4f(vec3f(p.xyz), 1)") => `
  @group(0) @binding(0) var<uniform> m: mat4x4f;
  @vertex fn v(${parameters.split(", ").map((text, index) => `@location(${index}) ${text}`)})
    -> @builtin(position) vec4f { return ${position}; }
  ${FRAGMENT}`;
const optionsOf = (text, request = {}) =>
  Object.fromEntries(shaderOf(text, request).scene.options.map(({ name, value }) => [name, value]));

describe("a stage that builds its own vertices", () => {
  const table = (corners) =>
    `return vec4f(array(${corners.replace(/\S+/g, "vec2f($&),")})[i], 0, 1);`;
  const STRIP = [0, 1, 2, 1, 3, 2];

  test.each([
    ["a table of 3", table("-1,-1 3,-1 -1,3"), [0, 1, 2]],
    ["a table of 6", table("-1,-1 1,-1 -1,1 -1,1 1,-1 1,1"), [0, 1, 2, 3, 4, 5]],
    ["a strip of 4", table("-1,-1 1,-1 -1,1 1,1"), STRIP],
    ["a fan of 4", table("-1,-1 1,-1 1,1 -1,1"), [0, 1, 2, 0, 2, 3]],
    [
      "a computed triangle",
      "return vec4f(vec2f(vec2((i << 1) & 2, i & 2)) * 2 - 1, 0, 1);",
      [0, 1, 2],
    ],
    ["a computed strip", "return vec4f(vec2f(vec2(i & 1, i >> 1)) * 2 - 1, 0, 1);", STRIP],
    [
      "a triangle that would run on",
      "return vec4f(f32(i) - 1, f32(i & 1) * 2 - 1, 0, 1);",
      [0, 1, 2],
    ],
  ])("draws %s whole", (_, body, indices) => {
    expect(vertexData(shaderOf(counted(body)).scene.geometry).indices).toEqual(indices);
  });

  test("takes a count and a topology", () => {
    const settings = ["scene:vertices=5", "scene:topology=fan"];
    const { geometry } = shaderOf(counted("return vec4f();"), { settings }).scene;
    expect(vertexData(geometry).indices).toEqual([0, 1, 2, 0, 2, 3, 0, 3, 4]);
  });

  test("is warned of a loop that is stopped", () => {
    const text = counted("while i < 9 {} return vec4f();");
    expect(problemsOf(prepare({ file: FILE, text, loopLimit: 8 }))).toEqual([
      expect.stringMatching(/^1:\d+ warning: This loop was stopped.* 8 passes, .* 128\.$/),
    ]);
  });
});

describe("attributes", () => {
  test("with no camera hold a quad that fills the picture", () =>
    checkPrints(`
      struct Out { @builtin(position) p: vec4f, @location(0) st: vec2f }
      @vertex fn v(@location(0) position: vec3f, @location(1) uv: vec2f) -> Out {
        return Out(vec4(position, 1), uv);
      }
      @fragment fn f(in: Out) -> @location(0) vec4f {
        return vec4f();  // @print in.st  //=> in.st = (0.28125, 0.8125)
      }`));

  test.each([
    ["p: vec3f", "cube", ["position"]],
    ["p: vec3f, aNormal: vec3f, vert_tan: vec4f", "sphere", ["position", "normal", "tangent"]],
    ["p: vec4i, normal: vec4i", "cube", ["position", "normal"]],
    [
      "tex_coord0: vec2f, p: vec4f, joints: vec4u, k: f32",
      "cube",
      ["uv", "position", "zero", "one"],
    ],
    [
      "p: vec3f, model_2: vec4f, inst_color: vec3f",
      "cube",
      ["position", "instance-column-2", "instance-color"],
    ],
    ["p: vec3f, corner: vec2f", "quad", ["instance-offset", "position"]],
  ])("%s are fed from a %s", (parameters, shape, feeds) => {
    const { geometry } = shaderOf(
      meshed(
        parameters,
        parameters.includes("corner") ? "m * vec4f(p + vec3(corner, 0), 1)" : undefined,
      ),
    ).scene;
    expect([geometry.vertices.shape, geometry.attributes.map(({ feed }) => feed)]).toEqual([
      shape,
      feeds,
    ]);
    expect(geometry.instances).toBe(feeds.join().includes("instance") ? 16 : 1);
  });

  test("take another feed, or a constant", () => {
    const settings = ["attribute:a = uv", "attribute:b = vec2u(7, 8)", "scene:mesh = quad"];
    const { geometry } = shaderOf(meshed("p: vec3f, a: vec3f, b: vec2u"), { settings }).scene;
    expect(vertexArguments(geometry, 1, 0)).toEqual([1, -1, 0, 1, 1, 0, 7, 8]);
  });
});

test("there is an instance for each element that the instance's index picks", () => {
  const text = `@group(0) @binding(0) var<storage> places: array<vec4f>;
    fn place(n: u32) -> vec4f { return places[n]; }
    @vertex fn v(@builtin(instance_index) n: u32) -> @builtin(position) vec4f { return place(n); }`;
  expect(optionsOf(text, { settings: ["places.length=7"] })["scene:instances"]).toBe("7");
});

test.each(Object.keys(SHAPES))("the %s's triangles face the way of its normals", (name) => {
  const { vertices, indices } = SHAPES[name];
  const dot = (p, q) => p.reduce((sum, value, axis) => sum + value * q[axis], 0);
  for (let start = 0; start < indices.length; start += 3) {
    const [a, b, c] = indices.slice(start, start + 3).map((index) => vertices[index]);
    const edge = ({ position }) => position.map((value, axis) => value - a.position[axis]);
    expect(dot(cross(edge(b), edge(c)), a.normal)).toBeGreaterThanOrEqual(0);
    expect(dot(a.tangent, a.normal)).toBeCloseTo(0);
    expect(dot(edge(b), a.tangent) * (b.uv[0] - a.uv[0])).toBeGreaterThanOrEqual(0);
  }
});

describe("the camera", () => {
  const followed = (members) => {
    const text = `struct U { ${members.map((name) => `${name}: mat4x4f`)} }
      @group(0) @binding(0) var<uniform> u: U; ${counted("return vec4f();")}`;
    return prepare({ file: FILE, text }).inputs.map(({ components: [first] }) =>
      typeof first === "string" ? first.replace("[0]", "") : "identity",
    );
  };

  test.each([
    [
      ["model", "viewMatrix", "proj"],
      ["identity", "view", "projection"],
    ],
    [
      ["mvp", "normalModelMatrix", "invViewProj"],
      ["viewProjection", "identity", "inverseViewProjection"],
    ],
    [
      ["clip_from_world", "world_from_view", "view_to_clip"],
      ["viewProjection", "inverseView", "projection"],
    ],
    [
      ["world", "projection"],
      ["identity", "viewProjection"],
    ],
    [
      ["transform", "other"],
      ["viewProjection", "identity"],
    ],
    [["model"], ["identity"]],
  ])("drives %j", (names, roles) => expect(followed(names)).toEqual(roles));

  test("sees its target in the middle, from where its position says", () => {
    const camera = { yaw: 1, pitch: -0.3, distance: 7, target: [1, 2, 3] };
    const { viewProjection, inverseView } = cameraMatrices(camera, 1.5);
    const clip = [0, 1, 2, 3].map((row) =>
      [1, 2, 3, 1].reduce(
        (sum, value, column) => sum + value * viewProjection[column * 4 + row],
        0,
      ),
    );
    expect(clip).toEqual([0, 0, 6.867, 7].map((value) => expect.closeTo(value, 2)));
    expect([...inverseView.slice(12, 15)]).toEqual(
      eyeOf(camera).map((value) => expect.closeTo(value)),
    );
  });

  test("of the moment outranks the setting", () => {
    const text = `// @set scene:camera = 0, 0, 3
      @group(0) @binding(0) var<uniform> camera_pos: vec3f;
      @fragment fn f() -> @location(0) vec4f { return camera_pos.xyzz; }`;
    const { scene } = shaderOf(text);
    const moment = { width: 1, height: 1, time: 0 };
    const camera = { yaw: 0, pitch: 0, distance: 2, target: [1, 0, 0] };
    expect(follows(scene, "camera")).toBe(true);
    expect(inputValue(scene.inputs[0], moment, scene.camera)).toEqual([0, 0, 3]);
    expect(inputValue(scene.inputs[0], { ...moment, camera }, scene.camera)).toEqual([1, 0, 2]);
  });
});

describe("an OBJ file", () => {
  const SQUARE =
    "# a square\nv 10 0 0\nv 12 0 0 \nv 12 2 0\nv 10 2 0\nvt 0 0\nvt 1 1\no thing\nf 1/1 2/1 \\\n -2/2 4/2\n";
  const request = (obj) => ({ settings: ['scene:mesh="a.obj"'], files: filesOf({ "a.obj": obj }) });
  const text = meshed("p: vec3f, normal: vec3f, uv: vec2f");

  test.each([SQUARE, `\uFEFF${SQUARE.replaceAll("\n", "\r\n").replaceAll(" ", "\t")}`])(
    "gives its own coordinates, with the camera on it (%#)",
    (obj) => {
      const shader = shaderOf(text, request(obj));
      const { geometry, camera } = shader.scene;
      expect(vertexData(geometry).indices).toEqual([0, 1, 2, 0, 2, 3]);
      expect(vertexArguments(geometry, 2, 0)).toEqual([12, 2, 0, 0, 0, 1, 1, 0]);
      expect(camera.target).toEqual([11, 1, 0]);
      const moment = { width: 9, height: 9, time: 0 };
      expect(
        new CpuRenderer(shader.program, shader.scene, moment, shader).probe([4, 4]).color,
      ).toEqual([1, 1, 1, 1]);
    },
  );

  test.each([
    ["v 0 0 0\nf 1 1 2", "On its line 2, `2` names a vertex that is not above it."],
    ["v 0,5 1 1", "On its line 1, `v` needs 3 or more numbers."],
    ["v 0 0 0\nf 1 1", "On its line 2, a face needs three corners."],
    ["", "It has no faces."],
  ])("that is broken is named with its line (%#)", (obj, reason) => {
    const { files } = request(obj);
    const { shader } = prepare({ file: FILE, text: `// @set scene:mesh = "a.obj"${text}`, files });
    expect(shader.scene.faults).toEqual([
      { name: "scene:mesh", message: `Cannot set \`scene:mesh\` to "a.obj". ${reason}` },
    ]);
    expect(shader.scene.geometry.vertices.shape).toBe("sphere");
  });
});

describe("a stage that the file lacks", () => {
  const VERTEX = `
    struct U { gain: f32 }
    @group(0) @binding(0) var<uniform> u: U;
    struct Out { @builtin(position) position: vec4f, @location(1) @interpolate(flat, either) n: i32, @location(0) uv: vec2f }
    const uv = 2.0;
    fn shift() -> f32 { return uv; }
    @vertex fn main(@location(0) position: vec2f) -> Out {
      return Out(vec4(position, 0, 1), -3, vec2(shift() * u.gain));
    }`;

  test("shows a vertex stage's outputs, each as a target", () => {
    expect(probe(shaderOf(VERTEX)).color).toEqual([2, 2, 0, 1]);
    expect(probe(shaderOf(VERTEX, { settings: ["scene:target=n"] })).color).toEqual([-3, 0, 0, 1]);
    const { scene } = shaderOf(VERTEX, { settings: ["scene:target=1"] });
    expect([scene.output.member, scene.fields.map(({ name }) => name)]).toEqual(["n", ["n", "uv"]]);
    expect(prepare({ file: FILE, text: VERTEX }).entryPoints).toEqual([
      { name: "main", stage: "vertex" },
    ]);
  });

  const OWN = `// @set scene:vertex = "v.wgsl"
    // @set gain = 5
    struct U { gain: f32, }
    @group(0) @binding(0) var<uniform> u : U;
    struct Out { @location(0) color: vec4f }
    const uv = 100.0;
    fn shift() -> f32 { return uv; }
    const position = 1;
    const step = 1;
    @fragment fn main(@location(0) st: vec2f) -> Out { return Out(vec4(st.x, shift(), u.gain, 1)); }`;

  test("comes from another file, which shares only what it declares alike", () => {
    const shader = shaderOf(OWN, { files: filesOf({ "v.wgsl": VERTEX }) });
    expect(probe(shader).color).toEqual([10, 100, 5, 1]);
    expect(shader.scene.inputs.map(({ name }) => name)).toEqual(["u.gain"]);
  });

  test.each([
    ["enable clip_distances;", "It has `enable clip_distances`, so this file needs that too."],
    ["const a = step(1, 2);", "It calls WGSL's `step`, which this file hides."],
    ["\nfn f() { oops(); }", "On its line 2: `oops`"],
    [counted("return vec4f();"), "It has no vertex stage that gives all the inputs of `main`."],
  ])("is full-screen if the other file will not do (%#)", (other, reason) => {
    const prepared = prepare({ file: FILE, text: OWN, files: filesOf({ "v.wgsl": other }) });
    expect(problemsOf(prepared)).toEqual([expect.stringContaining(reason)]);
    expect(prepared.shader.scene.geometry).toBeUndefined();
  });

  test("puts a fragment stage on a mesh", () => {
    const text = `// @set scene:mesh = sphere
      // @set scene:camera = 0, 0, 5
      @fragment fn f(@location(2) normal: vec3f) -> @location(0) vec4f { return vec4(normal, 1); }`;
    const shader = shaderOf(text);
    const renderer = new CpuRenderer(
      shader.program,
      shader.scene,
      { width: 9, height: 9, time: 0 },
      shader,
    );
    expect(renderer.probe([4, 4]).color).toEqual(
      [0, 0, 1, 1].map((value) => expect.closeTo(value)),
    );
    expect(renderer.probe([0, 0]).color).toBeNull();
  });
});

test.each([
  ["", [2, 3, 0, 1]],
  ["a", [1, 1, 1, 1]],
  ["2", [1, 1, 1, 1]],
  ["d", [0.5, 0, 0, 1]],
])("the target `%s` is shown", (target, color) => {
  const text = `struct Out { @builtin(frag_depth) d: f32, @location(2) a: vec4f, @location(1) b: vec2f }
    @fragment fn f() -> Out { return Out(0.5, vec4(1), vec2(2, 3)); }`;
  expect(
    probe(shaderOf(text, { settings: target ? [`scene:target=${target}`] : [] })).color,
  ).toEqual(color);
});

test("a print that needs a derivative says so where no fragment stage reaches it", () => {
  const text = counted("let x = 1.0; // @print dpdx(x)\nreturn vec4f(x);");
  expect(prepare({ file: FILE, text }).diagnostics).toMatchObject([
    { severity: "info", message: expect.stringContaining("no fragment stage reaches it") },
  ]);
});
