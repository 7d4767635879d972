import type { Texts } from "./linked";

const ANNOTATED = `struct Light { color: vec3f, power: f32 }
@group(0) @binding(0) var<uniform> lights: array<Light, 2>; // @set lights[1].color = vec3(1, 0, 2)
override n = 2; // @range n = 1..4 @set n = 3 @print
// @set lights[0] = {"color": [1, 2, 3], "power": 4}
struct Out { @builtin(position) p: vec4f, @location(0) uv: vec2f }
@vertex fn vs(@builtin(vertex_index) i: u32) -> Out { // @print
  let p = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
  return Out(vec4f(p, 0, 1), p);
}
@fragment fn fs(in: Out) -> @location(0) vec4f {
  var sum = vec3f(); // @print sum.xy, lights[n - 2].power
  for (var i = 0; i < n; i++) { // @print i, i < n @assert i < 9
    sum += lights[i].color / in.uv.x; // @allow index, divide-by-zero @print i#1, array<f32, 2>(1, 2)
  }
  // @print &sum, length(sum)
  return vec4f(sum, 1);
}`;

const SETTINGS = `// @set scene:mesh = cube @set scene:instances = 2 @set scene:cull = back
// @set table = [1, 2, 3] @set image = pattern @set smooth_.wrap = repeat @set attribute:tint = vec3(1, 0, 0)
@group(0) @binding(0) var<uniform> mvp: mat4x4f;
@group(0) @binding(1) var<storage> table: array<f32>; // @set table[1] = 0.5
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var smooth_: sampler;
@group(0) @binding(4) var<uniform> clock: f32; // @set clock = follow(time) @range clock = 0..2
struct Out { @builtin(position) p: vec4f, @location(0) tint: vec3f }
@vertex fn vs(@location(0) position: vec3f, @location(1) tint: vec3f) -> Out {
  return Out(mvp * vec4(position, 1), tint); // @print position
}
@fragment fn fs(in: Out) -> @location(0) vec4f {
  let texel = textureSample(image, smooth_, in.tint.xy); // @print texel.r, dpdx(in.p.x)
  switch u32(clock) { case 0, 1: { discard; } default: {} }
  return texel * table[u32(in.p.x)]; // @allow index @print
}`;

/** Small shaders that between them use each dialect and annotation. The first file is the one that runs. */
export const MUTATED_PROJECTS: Record<string, Texts> = {
  annotations: { "/p/main.wgsl": ANNOTATED },
  settings: { "/p/main.wgsl": SETTINGS },
  "includes and templates": {
    "/p/main.wgsl": `// @include "common.wgsl"
// @define STEPS = 3 @define GAIN = 0.5
@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
  var sum = 0.0;
  for (var i = 0; i < {{STEPS}}; i++) { sum += wave(pos.x) * GAIN; } // @print sum * GAIN
  return vec4f(sum);
}`,
    "/p/common.wgsl": `diagnostic(off, derivative_uniformity);
// @define SCALE = 2.0
fn wave(x: f32) -> f32 { return sin(x * $SCALE); } // @print x`,
  },
  WESL: {
    "/p/main.wesl": `import package::noise::{hash, params as given};
import super::noise;
// @define FINE
@if(FINE && !FLAT) const STEPS = 3;
@else const STEPS = 1;
@if(FINE) { fn half(x: f32) -> f32 { return x / 2; } }
@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
  let x = hash(pos.xy) * given.scale; // @print x, noise::half(x)
  @if(FINE) { let y = half(x); } @elif(FLAT) { let y = 0.0; }
  return vec4f(x, y, package::noise::half(STEPS), 1); // @assert y < 9
}`,
    "/p/noise.wesl": `struct Params { scale: f32, @if(FINE) detail: f32 }
@group(0) @binding(0) var<uniform> params: Params; // @set params.scale = 2
fn half(x: f32) -> f32 { return x * 0.5; }
fn hash(p: vec2f) -> f32 { let half = half(p.x); return fract(sin(half) * 43.5); } // @print half`,
  },
  naga_oil: {
    "/p/main.wgsl": `#import bevy_sprite::mesh2d_vertex_output::VertexOutput
#import bevy_sprite::{mesh2d_view_bindings::globals as g}
#import my::tools::{twice}
#import "tools.wgsl" as tools
#define LEVEL 2
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tint: vec4f;
@fragment fn fragment(mesh: VertexOutput) -> @location(0) vec4f {
#if LEVEL >= 2
  let x = twice(mesh.uv.x) + f32(#LEVEL); // @print x
#else ifdef OTHER
  let x = 0.0;
#endif
  return tint * tools::twice(x) * g.time;
}`,
    "/p/tools.wgsl": `#define_import_path my::tools
#ifndef SLOW
fn twice(x: f32) -> f32 { return x * 2.0; } // @print
#endif`,
  },
  "compute.toys": {
    "/p/main.wgsl": `#define SIDE 2
#include "tools"
#storage counts array<atomic<u32>, SIDE>
#data seeds u32 1, 2
#workgroup_count clear 1 1 1
#dispatch_count main_image 2
@compute @workgroup_size(SIDE) fn clear(@builtin(local_invocation_index) i: uint) {
  atomicStore(&counts[i], data.seeds[i]); // @print i
}
@compute @workgroup_size(SIDE, SIDE) fn main_image(@builtin(global_invocation_id) id: uint3) {
  #assert id.x < SCREEN_WIDTH
  let n = float(atomicAdd(&counts[0], 1u)) * custom.gain; // @print n * SIDE
  textureStore(screen, id.xy, float4(glow(n), time.elapsed, 0, 1));
}`,
    "/p/tools.wgsl": "fn glow(x: float) -> float { return sqrt(x); }",
    "/p/main.wgsl.json": '{"uniforms": [{"name": "gain", "value": 0.5}], "float32Enabled": true}',
  },
};
