// Capture. Each fragment or invocation has a key, which counts from 1 in the order of drawing.
// A probe lists the keys at one pixel, and then runs again to log one of them. A second pass, at
// the end of this file, turns the logged bits into digits.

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
  stopped: array<atomic<u32>, lens_loop_slots>,
  // An outcome for each wanted fragment. Then each log: a count of hits, and the hits.
  logs: array<u32>,
}

var<private> lens_key: u32;
var<private> lens_discarded: bool;

// The chosen one, and those that work in step with it, always have the full loop limit.
fn lens_begin(key: u32, is_in_step: bool) {
  lens_key = key;
  lens_probing = is_in_step & (key == lens_capture.chosen);
  if !is_in_step {
    lens_hurry(atomicLoad(&lens_capture.runaways));
  }
}

// Each place keeps the greater key and hands on the lesser, which sorts them in any order of arrival.
fn lens_list() {
  atomicAdd(&lens_capture.listed, 1u);
  var key = lens_key;
  for (var place = 0u; place < lens_list_length; place++) {
    key = min(key, atomicMax(&lens_capture.latest[place], key));
  }
}

// Counts a hit, and says whether to write it. A full log goes on counting.
fn lens_open(log: u32, capacity: u32, width: u32) -> bool {
  var has_room = false;
  if lens_probing & !lens_discarded & (lens_muted == 0u) {
    let hits = lens_capture.logs[log];
    lens_capture.logs[log] = hits + 1u;
    lens_cursor = log + 1u + hits * width;
    has_room = hits < capacity;
  }
  return has_room;
}

// Kept for the end, since an atomic inside a loop slows every pass. Only the full limit blames a loop.
fn lens_report_stopped() {
  if !lens_has_loops {
    return;
  }
  let may_have_stopped = lens_probing | (lens_total_passes + lens_idle_passes > lens_loop_limit);
  if !lens_discarded & (lens_runaways == 0u) & may_have_stopped {
    for (var index = 0u; index < lens_loop_slots; index++) {
      if lens_stopped[index] {
        atomicOr(&lens_capture.runaways, 1u << (index % 32u));
        if lens_probing | (lens_capture.probing == 0u) {
          atomicStore(&lens_capture.stopped[index], 1u);
        }
      }
    }
  }
}
