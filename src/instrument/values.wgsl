// Values. Every fragment or invocation keeps one hit of one print, and counts that print's hits.
// The logs hold four planes, and `lens_capture.value` says where the last three start:
// - the key that owns each pixel: the greatest of those that ran there, or that stored it;
// - each pixel's count of hits plus 1, and then each pixel's words;
// - with a mesh, the keys that show, as two floats each; in a dispatch, a record for each invocation.

alias lens_Word = atomic<u32>;

const lens_last_hit = 0xffffffffu;

var<private> lens_wanted: lens_Value;
var<private> lens_hits: u32;
var<private> lens_words: vec4<u32>;
var<private> lens_place: vec2<u32>;
// Whether anything will read what this one kept.
var<private> lens_is_owner: bool;

fn lens_begin(key: u32) {
  lens_key = key;
  lens_probing = true;
  lens_wanted = lens_capture.value;
  lens_heed_runaways();
}

fn lens_open(log: u32, capacity: u32, width: u32) -> bool {
  let counts = (log == lens_wanted.log) & !lens_discarded & (lens_muted == 0u);
  let is_taken = counts & ((lens_wanted.hit == lens_hits) | (lens_wanted.hit == lens_last_hit));
  lens_hits += u32(counts);
  lens_cursor = 0u;
  return is_taken;
}

fn lens_put(bits: u32) {
  let is_here = vec4<u32>(lens_cursor - lens_wanted.start) == vec4<u32>(0u, 1u, 2u, 3u);
  lens_words = select(lens_words, vec4<u32>(bits), is_here);
  lens_cursor += 1u;
}

fn lens_write(count: u32, words: u32) {
  atomicStore(&lens_capture.logs[count], lens_hits + 1u);
  for (var index = 0u; index < lens_wanted.size; index++) {
    atomicStore(&lens_capture.logs[words + index], lens_words[index]);
  }
}

fn lens_pixel_at(place: vec2<u32>) -> u32 {
  return place.y * u32(lens_capture.size.x) + place.x;
}

fn lens_write_pixel(pixel: u32) {
  lens_write(lens_wanted.counts + pixel, lens_wanted.words + pixel * lens_wanted.size);
}

fn lens_begin_fragment(key: u32, position: vec4<f32>) {
  lens_begin(key);
  lens_place = vec2<u32>(position.xy);
  lens_is_owner = true;
}

// A mesh is drawn twice: first to find which fragment each pixel is about, and then to keep its value.
fn lens_list_fragment(depth: f32) {
  let pixel = lens_pixel_at(lens_place);
  if lens_wanted.is_listing != 0u {
    atomicMax(&lens_capture.logs[pixel], lens_key);
    lens_is_owner = false;
  } else {
    let shown = lens_wanted.spare + lens_place.y * lens_wanted.spare_row + lens_place.x * 2u;
    let high = bitcast<f32>(atomicLoad(&lens_capture.logs[shown]));
    let low = bitcast<f32>(atomicLoad(&lens_capture.logs[shown + 1u]));
    let key = (u32(high) << 16u) | u32(low);
    lens_is_owner = lens_key == select(key, atomicLoad(&lens_capture.logs[pixel]), key == 0u);
  }
}

fn lens_before_discard() {
  lens_report_stopped();
  if lens_is_owner & !lens_discarded {
    lens_write_pixel(lens_pixel_at(lens_place));
  }
  lens_discarded = true;
}

fn lens_end_fragment(color: vec4<f32>, bits: vec4<u32>, depth: f32) -> vec4<f32> {
  lens_before_discard();
  return lens_key_color();
}

fn lens_begin_invocation(key: u32, group: vec3<u32>) {
  lens_begin(key);
}

// `lens_capture.pixel` is the corner beyond the texels that are in the picture.
fn lens_note_store(is_picture: bool, texel: vec3<u32>) {
  if is_picture & all(texel < vec3<u32>(lens_capture.pixel, 1u)) {
    atomicMax(&lens_capture.logs[lens_pixel_at(texel.xy)], lens_key);
    lens_is_owner = true;
  }
}

fn lens_record_of(key: u32) -> u32 {
  return lens_wanted.spare + (key - 1u) * (1u + lens_wanted.size);
}

fn lens_end_invocation() {
  lens_report_stopped();
  if lens_is_owner {
    lens_write(lens_record_of(lens_key), lens_record_of(lens_key) + 1u);
  }
}

// After a dispatch, gives each texel that it stored the record of its owner.
@compute @workgroup_size(8, 8)
fn lens_gather(@builtin(global_invocation_id) id: vec3<u32>) {
  if !all(id.xy < lens_capture.pixel) {
    return;
  }
  let pixel = lens_pixel_at(id.xy);
  let key = atomicLoad(&lens_capture.logs[pixel]);
  if key == 0u {
    return;
  }
  lens_wanted = lens_capture.value;
  lens_hits = atomicLoad(&lens_capture.logs[lens_record_of(key)]) - 1u;
  for (var index = 0u; index < lens_wanted.size; index++) {
    lens_words[index] = atomicLoad(&lens_capture.logs[lens_record_of(key) + 1u + index]);
  }
  lens_write_pixel(pixel);
  atomicStore(&lens_capture.logs[pixel], 0u);
}
