// Where this fragment's outcome goes, plus 1: its depth, whether it was kept, and four channels.
var<private> lens_outcome: u32;

fn lens_begin_fragment(key: u32, position: vec4<f32>) {
  let pixel = vec2<u32>(position.xy);
  let is_probe = lens_capture.probing != 0u;
  lens_begin(key, is_probe & all(pixel / 2u == lens_capture.pixel / 2u));
  let is_here = is_probe & all(pixel == lens_capture.pixel);
  lens_probing &= is_here;
  lens_outcome = u32(is_here);
}

// Only a mesh can put several fragments on a pixel.
fn lens_list_fragment(depth: f32) {
  if lens_outcome != 0u {
    lens_list();
    lens_outcome = 0u;
    for (var place = 0u; place < lens_list_length; place++) {
      lens_outcome += u32(lens_capture.wanted[place] == lens_key) * (place * lens_outcome_length + 1u);
    }
  }
  if lens_outcome != 0u {
    lens_capture.logs[lens_outcome - 1u] = bitcast<u32>(depth);
  }
}

// A discarded fragment should write nothing more, but SwiftShader lets one from a loop go on.
fn lens_before_discard() {
  lens_report_stopped();
  lens_discarded = true;
}

fn lens_end_fragment(color: vec4<f32>, bits: vec4<u32>, depth: f32) -> vec4<f32> {
  lens_report_stopped();
  if (lens_outcome != 0u) & !lens_discarded {
    lens_cursor = lens_outcome - 1u;
    lens_put(bitcast<u32>(clamp(depth, 0.0, 1.0)));
    lens_put(1u);
    lens_put(bits.x);
    lens_put(bits.y);
    lens_put(bits.z);
    lens_put(bits.w);
  }
  if lens_capture.probing != 0u {
    return lens_key_color();
  }
  return color;
}
