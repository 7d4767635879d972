// Logs. In the invocation that is asked about, every print adds its raw bits to a log.

var<private> lens_probing: bool;
var<private> lens_stopped: array<bool, lens_loop_slots>;
var<private> lens_cursor: u32;
// Above zero while a print evaluates a call of its own, whose lines the shader did not run.
var<private> lens_muted: u32;
// Such calls have a loop budget of their own, so they cannot stop the shader.
var<private> lens_idle_passes: u32;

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
