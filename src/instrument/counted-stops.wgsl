fn lens_heed_runaways() {
  if lens_has_guards {
    lens_hurry(atomicLoad(&lens_capture.runaways));
  }
}

// Kept for the end, since an atomic inside a loop slows every pass. Only the full limit blames a loop.
fn lens_report_stopped() {
  if !lens_has_guards {
    return;
  }
  let is_asked = lens_probing & (lens_capture.probing != 0u);
  let may_have_stopped = is_asked | (lens_total_passes + lens_idle_passes > lens_loop_limit);
  if !lens_discarded & (lens_runaways == 0u) & may_have_stopped {
    for (var index = 0u; index < lens_loop_slots; index++) {
      if lens_stopped[index] {
        atomicOr(&lens_capture.runaways, 1u << (index % 32u));
        if is_asked | (lens_capture.probing == 0u) {
          atomicStore(&lens_capture.stopped[index], 1u);
        }
      }
    }
  }
}
