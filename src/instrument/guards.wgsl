// Loop guards. They count as the CPU engine's do, so both engines stop a loop at the same pass.

// The passes of all loops together.
var<private> lens_total_passes: u32;
// One bit for each loop, modulo 32, that has been stopped at another pixel of this frame. To let
// every pixel run such a loop to the limit would hold the GPU for minutes, so it gets fewer passes.
var<private> lens_runaways: u32;

fn lens_hurry(runaways: u32) {
  lens_runaways = runaways;
  lens_total_passes = u32(runaways != 0u) * lens_budget_cut;
}

// A loop that has been stopped stays stopped, so an endless inner loop is paid for only once.
fn lens_enter(passes: ptr<private, u32>, index: u32) {
  if *passes <= lens_loop_limit {
    *passes = ((lens_runaways >> (index % 32u)) & 1u) * lens_limit_cut;
  }
}

fn lens_must_stop(passes: ptr<private, u32>) -> bool {
  *passes += 1u;
  lens_total_passes += 1u;
  return (*passes > lens_loop_limit) | (lens_total_passes > lens_loop_budget);
}

// For a loop that is proved to end soon, which other guards can let run.
fn lens_enter_brief(passes: ptr<private, u32>, index: u32, most: u32) {
  lens_enter(passes, index);
}

fn lens_must_stop_brief(passes: ptr<private, u32>) -> bool {
  return lens_must_stop(passes);
}
