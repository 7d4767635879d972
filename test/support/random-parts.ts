import { times } from "../../src/text/lists";
import type { Dice } from "./random-expression";

/** Where the random code runs. On a mesh it is in the fragment stage. */
export type RandomStage = "picture" | "mesh" | "vertex" | "compute" | "texels";

const WIDE_PRELUDE = `enable f16;
diagnostic(off, derivative_uniformity);
struct Inputs { k: f32, n: i32 }
struct Settings { pad: f32, gain: f32 }
`;

/** Each is added only to a shader that uses its name, since reading text is most of a trial's cost. */
const WIDE_PARTS = {
  "u.": `// @range u.k = -0.5..1.25
// @range u.n = -1..2
@group(0) @binding(0) var<uniform> u: Inputs;`,
  data: `// @set data = random(7)
// @set data.length = 20
@group(0) @binding(1) var<storage> data: array<Item>;`,
  settings: `// @range settings.gain = 0..2
@group(0) @binding(2) var<storage> settings: Settings;`,
  image: `// @set image = "random.png"
@group(0) @binding(3) var image: texture_2d<f32>;`,
  smooth_: "@group(0) @binding(4) var smooth_: sampler;",
  sharp: `// @set sharp.filter = nearest
// @set sharp.wrap = mirror-repeat
@group(0) @binding(5) var sharp: sampler;`,
  "shadow,": `// @set shadow = "random.png"
@group(0) @binding(6) var shadow: texture_depth_2d;
@group(0) @binding(7) var nearer: sampler_comparison;`,
  sky: `// @set sky = "square.png"
@group(0) @binding(8) var sky: texture_cube<f32>;`,
  layers: `// @set layers = "random.png"
@group(0) @binding(9) var layers: texture_2d_array<f32>;`,
  samples: "@group(0) @binding(10) var samples: texture_multisampled_2d<f32>;",
  tally: "@group(0) @binding(11) var<storage, read_write> tally: atomic<u32>;",
  scratch: "@group(0) @binding(12) var<storage, read_write> scratch: array<f32, 3>;",
  canvas: "@group(0) @binding(13) var canvas: texture_storage_2d<rgba8unorm, write>;",
  level: `// @range level = -1..1
override level: f32 = 0.25;`,
  noise: `fn noise(p: vec2f) -> f32 {
  let cell = floor(p);
  let h = fract(sin(cell.x * 7.1 + cell.y * 3.7 + vec4f(0.0, 7.1, 3.7, 10.8)) * 437.5);
  return lerp(mix(h.x, h.y, cubic(p.x - cell.x)), blend(h.z, h.w, cubic(fract(p.x))), fract(p.y));
}`,
  cubic: "fn cubic(t: f32) -> f32 { return t * t * (3.0 - 2.0 * t); }",
  quintic: "fn quintic(t: f32) -> f32 { return t * t * t * (t * (t * 6.0 - 15.0) + 10.0); }",
  lerp: "fn lerp(a: f32, b: f32, t: f32) -> f32 { return a + (b - a) * t; }",
  blend: "fn blend(a: f32, b: f32, t: f32) -> f32 { return a * (1.0 - t) + t * b; }",
  wrapped: "fn wrapped(x: f32) -> f32 { return x - 0.7 * floor(x / 0.7); }",
  climb: `fn climb(x: f32) -> f32 {
  var height = x;
  for (var i = 0; i < 4; i++) { if height > 1.0 { return f32(i); } height += 0.4; }
  return sqrt(height);
}`,
  chosen: `fn chosen(n: i32, x: f32) -> f32 {
  switch n { case 0, 2: { return x; } case 1: { if x < 0.0 { break; } return -x; } default: {} }
  return 1.0 / x;
}`,
  march: `fn march(x: f32, y: f32) -> f32 {
  var t = 0.0;
  for (var i = 0; i < 5; i++) {
    let gap = 1.0 + t * (0.2 * sin(x) - 0.7) + y * y * 0.1;
    if gap < 0.05 { break; }
    t += gap;
  }
  return t;
}`,
  rise: "fn rise(t: f32, w: f32) -> f32 { return (sin(t + 0.01) * w - sin(t - 0.01)) * 50.0; }",
  swap: `fn swap(p: ptr<function, array<f32, 4>>, i: u32, q: ptr<private, f32>) {
  let held = p[i];
  if held < *q { p[i] = *q; }
  *q = held;
}`,
};

/** The text with all that it needs declared. */
export function withParts(text: string): string {
  for (const [name, part] of Object.entries(WIDE_PARTS))
    if (text.includes(name)) text += `${part}\n`;
  return WIDE_PRELUDE + text;
}

/** Entry points that call `shade(pos: vec4f) -> vec4f`. */
export function entriesFor(dice: Dice, stage: Exclude<RandomStage, "picture">): string {
  if (stage === "mesh") return meshEntries(dice);
  if (stage === "texels") return texelEntry(dice);
  if (stage === "vertex")
    return `// @set scene:vertices = 6
// @set scene:instances = 2
@vertex fn main(@builtin(vertex_index) i: u32, @builtin(instance_index) j: u32) -> @builtin(position) vec4f {
  return shade(vec4f(f32(i) * 2.0, f32(j) * 3.0 + 2.5, 0.0, 1.0));
}
@fragment fn white() -> @location(0) vec4f { return vec4f(1.0); }
`;
  return `// @set scene:dispatch = 2, 1, 2
var<workgroup> passed: array<f32, 4>;
@compute @workgroup_size(2, 2)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
  passed[i] = shade(vec4f(f32(id.x) * 3.0, f32(id.y + 4u * id.z), 0.0, 1.0)).x;
  workgroupBarrier();
  // @assert passed[3u - i] < 1.0
}
`;
}

/** A compute stage that stores its own texel, which it finds from any of the ids. */
function texelEntry(dice: Dice): string {
  const [width, height] = [dice.pick([1, 2, 3, 8]), dice.pick([1, 2, 5])];
  const corner = `group.xy * vec2u(${width}, ${height})`;
  const texel = dice.pick([
    "id.xy",
    `${corner} + local.xy`,
    `${corner} + vec2u(i % ${width}, i / ${width})`,
  ]);
  const store = (color: string): string => `textureStore(picture, texel, ${color});`;
  const shaded = "shade(vec4f(vec2f(texel) + 0.5, 0.0, 1.0))";
  const body = dice.pick([
    store(shaded),
    store(`${shaded} * 0.125 + 0.5`),
    `if texel.x + 2 > count.x * ${width} { return; }\n${store(shaded)}`,
    `${store("vec4f(0.3)")}\nlet color = ${shaded};\nif color.x > 0.0 { ${store("color")} }`,
  ]);
  const format = dice.pick(["rgba8unorm", "rgba16float", "rgba32float"]);
  return `@group(1) @binding(0) var picture: texture_storage_2d<${format}, write>;
@compute @workgroup_size(${width}, ${height})
fn main(
  @builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) i: u32,
) {
let texel = ${texel};
${body}
}
`;
}

/** Three large triangles that overlap, of which two share an edge. */
function meshEntries(dice: Dice): string {
  const along = () => dice.pick([-3, -1.5, -1, -0.7, -0.3, 0, 0.4, 1, 3]);
  const corners = times(7, () => {
    const [depth, w] = [dice.pick([-0.2, 0.1, 0.5, 0.5, 0.9]), dice.pick([1, 1, 1, 0.5, 3, -1])];
    return `vec4f(${along()}, ${along()}, ${depth}, 1) * ${w}`;
  });
  const listed = [0, 1, 2, 2, 1, 3, 4, 5, 6].map((index) => corners[index]);
  const extra = dice.pick([
    ...times(4, () => ["@location(1) other: f32", "color.x"]),
    ["@builtin(frag_depth) depth: f32", "color.w"],
    ["@builtin(sample_mask) mask: u32", "u32(color.x)"],
  ]);
  return `// @set scene:vertices = 9
// @set scene:depth = ${dice.pick(["less-equal", "less-equal", "greater-equal", "always"])}
struct Corner {
  @builtin(position) pos: vec4f,
  @location(0) @interpolate(${dice.pick(["perspective", "linear"])}) across: f32,
  @location(1) down: f32,
  @location(2) @interpolate(flat) triangle: u32,
}
struct Shaded { @location(0) color: vec4f, ${extra[0]} }
@vertex fn corner(@builtin(vertex_index) i: u32) -> Corner {
  let pos = array(${listed.join(", ")})[i]${dice.pick(["", "", "", " + vec4f(u.k, 0, 0, 0)"])};
  return Corner(pos, pos.x * 9.0 + 9.0, 8.0 - pos.y * 7.0${dice.pick(["", "", " + u.k"])}, i / 3u);
}
@fragment fn main(in: Corner, @builtin(front_facing) isFront: bool) -> Shaded {
  let across = ${dice.pick(["in.across", "in.pos.x + f32(in.triangle)", "in.pos.z * 9.0"])};
  let color = shade(vec4f(across, ${dice.pick(["in.down", "in.pos.y + f32(isFront)", "in.pos.w"])}, 0.0, 1.0));
  return Shaded(color, ${extra[1]});
}
`;
}
