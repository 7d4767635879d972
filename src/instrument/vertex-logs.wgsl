// Each vertex has a row: its index, its instance, a flag for each stopped loop, and then for each log
// a count of hits, where they go and how many fit there.

struct lens_Capture {
  rows: u32,
  logs: array<u32>,
}

var<private> lens_row: u32;

fn lens_begin_vertex(row: u32) -> vec2<u32> {
  lens_probing = true;
  lens_row = row * lens_row_length;
  return vec2<u32>(lens_capture.logs[lens_row], lens_capture.logs[lens_row + 1u]);
}

// Counts a hit, and says whether to write it. A full log goes on counting.
fn lens_open(log: u32, capacity: u32, width: u32) -> bool {
  var has_room = false;
  if lens_muted == 0u {
    let entry = lens_row + log;
    let hits = lens_capture.logs[entry];
    lens_capture.logs[entry] = hits + 1u;
    lens_cursor = lens_capture.logs[entry + 1u] + hits * width;
    has_room = hits < min(capacity, lens_capture.logs[entry + 2u]);
  }
  return has_room;
}

fn lens_report_stopped() {
  for (var index = 0u; index < lens_loop_slots; index++) {
    lens_capture.logs[lens_row + 2u + index] = u32(lens_stopped[index]);
  }
}

fn lens_put(bits: u32) {
  lens_capture.logs[lens_cursor] = bits;
  lens_cursor += 1u;
}
