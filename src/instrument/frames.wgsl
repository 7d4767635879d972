// A frame logs nothing, so every print comes to nothing when it is compiled.

alias lens_Word = u32;

fn lens_begin_fragment(key: u32, position: vec4<f32>) {
  lens_heed_runaways();
}

fn lens_list_fragment(depth: f32) {}

fn lens_before_discard() {
  lens_report_stopped();
  lens_discarded = true;
}

fn lens_end_fragment(color: vec4<f32>, bits: vec4<u32>, depth: f32) -> vec4<f32> {
  lens_report_stopped();
  return color;
}

fn lens_begin_invocation(key: u32, group: vec3<u32>) {
  lens_heed_runaways();
}

fn lens_note_store(is_picture: bool, texel: vec3<u32>) {}

fn lens_end_invocation() {
  lens_report_stopped();
}

fn lens_open(log: u32, capacity: u32, width: u32) -> bool {
  return false;
}

fn lens_put(bits: u32) {}
