var<private> lens_has_stored: bool;

fn lens_begin_invocation(key: u32, group: vec3<u32>) {
  lens_begin(key, (lens_capture.chosen != 0u) & all(group == lens_capture.chosen_group));
}

fn lens_end_invocation() {
  lens_report_stopped();
}

// The third coordinate is the layer or the slice.
fn lens_note_store(is_picture: bool, texel: vec3<u32>) {
  let is_here = (lens_capture.probing != 0u) & all(texel == vec3<u32>(lens_capture.pixel, 0u));
  if is_picture & is_here & !lens_has_stored {
    lens_has_stored = true;
    lens_list();
  }
}
