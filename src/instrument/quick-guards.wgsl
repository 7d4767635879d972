// A frame's guards keep one count for all loops. While that stays within one loop's limit, exact
// guards would have stopped nothing. If it does not, the frame is thrown away and drawn with them.

var<private> lens_total_passes: u32;
var<private> lens_runaways: u32;

fn lens_heed_runaways() {
  if lens_has_guards {
    lens_total_passes = atomicLoad(&lens_capture.overran) * lens_loop_limit;
  }
}

fn lens_enter(passes: ptr<private, u32>, index: u32) {}

fn lens_must_stop(passes: ptr<private, u32>) -> bool {
  lens_total_passes += 1u;
  return lens_total_passes > lens_loop_limit;
}

// A loop that is proved to end soon pays for all its passes beforehand.
fn lens_enter_brief(passes: ptr<private, u32>, index: u32, most: u32) {
  lens_total_passes += most;
}

fn lens_must_stop_brief(passes: ptr<private, u32>) -> bool {
  return false;
}

fn lens_report_stopped() {
  if lens_has_guards & !lens_discarded & (lens_total_passes + lens_idle_passes > lens_loop_limit) {
    atomicStore(&lens_capture.overran, 1u);
  }
}
