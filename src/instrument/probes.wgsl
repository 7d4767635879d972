// A probe lists the keys at one pixel, and then runs again to log one of them. A second pass, at
// the end of this file, turns the logged bits into digits.

alias lens_Word = u32;

// The chosen one, and those that work in step with it, always have the full loop limit.
fn lens_begin(key: u32, is_in_step: bool) {
  lens_key = key;
  lens_probing = is_in_step & (key == lens_capture.chosen);
  if !is_in_step {
    lens_heed_runaways();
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

fn lens_put(bits: u32) {
  lens_capture.logs[lens_cursor] = bits;
  lens_cursor += 1u;
}
