var<private> lens_has_stored: bool;

fn lens_begin_invocation(id: vec3<u32>, group: vec3<u32>, groups: vec3<u32>, size: vec3<u32>) {
  let counts = groups * size;
  let is_in_step = (lens_capture.chosen != 0u) & all(group == lens_capture.chosen_group);
  lens_begin((id.z * counts.y + id.y) * counts.x + id.x + 1u, is_in_step);
}

// The third coordinate is the layer or the slice.
fn lens_note_store(is_picture: bool, texel: vec3<u32>) {
  let is_here = (lens_capture.probing != 0u) & all(texel == vec3<u32>(lens_capture.pixel, 0u));
  if is_picture & is_here & !lens_has_stored {
    lens_has_stored = true;
    lens_list();
  }
}
