// Capture. A probe draws one scissored pixel, and every print there adds its raw bits to a log.
// A second pass, at the end of this file, turns those bits into digits.

struct lens_Capture {
  size: vec2<f32>,
  probing: u32,
  // How many fragments the probed pixel had. The logs are sound only if there was one.
  fragments: atomic<u32>,
  // Set to 1 when a loop is stopped, which has the frame drawn again with `runaways` known to all.
  redraws: atomic<u32>,
  runaways: atomic<u32>,
  stopped: array<atomic<u32>, lens_loop_slots>,
  // Each log is a count of hits, and then the hits.
  logs: array<u32>,
}

var<private> lens_probing: bool;
var<private> lens_discarded: bool;
var<private> lens_stopped: array<bool, lens_loop_slots>;
var<private> lens_cursor: u32;
// Above zero while a print evaluates a call of its own, whose lines the shader did not run.
var<private> lens_muted: u32;
// Such calls have a loop budget of their own, so they cannot stop the shader.
var<private> lens_idle_passes: u32;

fn lens_begin() {
  lens_probing = lens_capture.probing != 0u;
  if lens_probing {
    atomicAdd(&lens_capture.fragments, 1u);
  } else {
    lens_runaways = atomicLoad(&lens_capture.runaways);
    lens_total_passes = u32(lens_runaways != 0u) * lens_budget_cut;
  }
}

// A discarded fragment should write nothing more, but SwiftShader lets one from a loop go on.
fn lens_before_discard() {
  lens_report_stopped();
  lens_discarded = true;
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

fn lens_mute() -> u32 {
  lens_swap_budgets();
  lens_muted += 1u;
  return 1u;
}

fn lens_unmute(levels: u32) {
  lens_muted -= levels;
  lens_swap_budgets();
}

fn lens_swap_budgets() {
  if lens_muted == 0u {
    let passes = lens_total_passes;
    lens_total_passes = lens_idle_passes;
    lens_idle_passes = passes;
  }
}

// Of the loops that stop for the budget, only the first is blamed.
fn lens_note_stopped(index: u32) {
  lens_stopped[index] |= lens_total_passes <= lens_loop_budget + 1u;
}

// Kept for the end, since an atomic inside a loop slows every pass. Only the full limit blames a loop.
fn lens_report_stopped() {
  if !lens_discarded & (lens_runaways == 0u) & (lens_total_passes + lens_idle_passes > lens_loop_limit) {
    for (var index = 0u; index < lens_loop_slots; index++) {
      if lens_stopped[index] {
        atomicStore(&lens_capture.stopped[index], 1u);
        atomicStore(&lens_capture.redraws, 1u);
        atomicOr(&lens_capture.runaways, 1u << (index % 32u));
      }
    }
  }
}
