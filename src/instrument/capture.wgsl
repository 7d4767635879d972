// Capture. Each fragment or invocation has a key, which counts from 1 in the order of drawing.

// What values.wgsl is to keep, and where.
struct lens_Value {
  log: u32,
  hit: u32,
  start: u32,
  size: u32,
  counts: u32,
  words: u32,
  spare: u32,
  spare_row: u32,
  is_listing: u32,
}

struct lens_Capture {
  size: vec2<f32>,
  pixel: vec2<u32>,
  chosen_group: vec3<u32>,
  chosen: u32,
  probing: u32,
  runaways: atomic<u32>,
  // Those that were known before this run.
  known_runaways: u32,
  // How many keys the pixel had, and the greatest of them in falling order.
  listed: atomic<u32>,
  latest: array<atomic<u32>, lens_list_length>,
  // The fragments whose depth and colour are asked for.
  wanted: array<u32, lens_list_length>,
  // No shader uses this. A probe's texel is copied here, to be read back with the rest.
  shown: vec4<f32>,
  // Set by quick guards, if exact ones might have stopped a loop.
  overran: atomic<u32>,
  value: lens_Value,
  stopped: array<atomic<u32>, lens_loop_slots>,
  // An outcome for each wanted fragment. Then each log: a count of hits, and the hits.
  logs: array<lens_Word>,
}

var<private> lens_key: u32;
var<private> lens_discarded: bool;

// A key as a colour, so that the depth test itself says which fragment shows.
fn lens_key_color() -> vec4<f32> {
  return vec4<f32>(f32(lens_key >> 16u), f32(lens_key & 0xffffu), 0.0, 0.0);
}

fn lens_invocation_key(id: vec3<u32>, counts: vec3<u32>) -> u32 {
  return (id.z * counts.y + id.y) * counts.x + id.x + 1u;
}
