// What compute.toys declares for every shader. A paragraph comes in only if a name in it is used.

// @set time.frame = follow(step)
// @set time.elapsed = follow(time)
// @set time.delta = follow(frame_time)
struct Time { frame: u32, elapsed: f32, delta: f32 }
@group(0) @binding(2) var<uniform> time: Time;

// @set mouse.pos = follow(mouse_x, mouse_y)
// @set mouse.click = 0
struct Mouse { pos: vec2<u32>, click: i32 }
@group(0) @binding(3) var<uniform> mouse: Mouse;

// @set _keyboard = array<vec4<u32>, 2>()
@group(0) @binding(4) var<uniform> _keyboard: array<vec4<u32>, 2>;

// @set dispatch.id = follow(repeat)
struct DispatchInfo { id: u32 }
@group(0) @binding(8) var<uniform> dispatch: DispatchInfo;

// @set screen = zeros
@group(0) @binding(9) var screen: texture_storage_2d<rgba16float, write>;

// @set pass_in.copy = pass_out
@group(0) @binding(10) var pass_in: texture_2d_array<f32>;

// @set pass_out = zeros
@group(0) @binding(11) var pass_out: texture_storage_2d_array<PASS_FORMAT, write>;

// @set channel0.srgb = true
@group(0) @binding(12) var channel0: texture_2d<f32>;

// @set channel1.srgb = true
@group(0) @binding(13) var channel1: texture_2d<f32>;

// @set nearest.filter = nearest
// @set nearest.mips = nearest
// @set nearest.wrap = clamp-to-edge
@group(0) @binding(14) var nearest: sampler;

// @set bilinear.filter = linear
// @set bilinear.mips = nearest
// @set bilinear.wrap = clamp-to-edge
@group(0) @binding(15) var bilinear: sampler;

// @set trilinear.filter = linear
// @set trilinear.mips = linear
// @set trilinear.wrap = clamp-to-edge
@group(0) @binding(16) var trilinear: sampler;

// @set nearest_repeat.filter = nearest
// @set nearest_repeat.mips = nearest
// @set nearest_repeat.wrap = repeat
@group(0) @binding(17) var nearest_repeat: sampler;

// @set bilinear_repeat.filter = linear
// @set bilinear_repeat.mips = nearest
// @set bilinear_repeat.wrap = repeat
@group(0) @binding(18) var bilinear_repeat: sampler;

// @set trilinear_repeat.filter = linear
// @set trilinear_repeat.mips = linear
// @set trilinear_repeat.wrap = repeat
@group(0) @binding(19) var trilinear_repeat: sampler;

fn keyDown(code: u32) -> bool {
  let word = code >> 5u;
  return (_keyboard[word >> 2u][word & 3u] & (1u << (code & 31u))) != 0u;
}

// Each call is given an annotation where it stands, so nothing is counted here.
fn assert(counter: i32, holds: bool) {}

fn passStore(layer: i32, texel: vec2<i32>, color: vec4<f32>) {
  textureStore(pass_out, texel, layer, color);
}

fn passLoad(layer: i32, texel: vec2<i32>, level: i32) -> vec4<f32> {
  return textureLoad(pass_in, texel, layer, level);
}
