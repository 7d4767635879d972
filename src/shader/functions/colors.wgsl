// How a previewed function's result is shown. PREFIX stands for a name that the shader lacks.

// Grey from zero up, and blue below it, so that the edge of a distance field is sharp.
fn PREFIX_signed(value: f32) -> vec3f {
  if value < 0.0 {
    return vec3f(0.15, 0.35, 0.65) - value * vec3f(0.5, 0.55, 0.35);
  }
  return vec3f(value);
}

// Neighbouring numbers get unlike colours, and zero is black.
fn PREFIX_whole(value: u32) -> vec3f {
  let mixed = vec3u(value) * vec3u(0x9e3779b1u, 0x45d9f3b3u, 0xc2b2ae3du);
  return vec3f(mixed >> vec3u(24u)) / 255.0;
}

// Filled between the axis and the curve. `level` is the value that this row stands for.
fn PREFIX_graph(value: f32, level: f32, is_axis: bool) -> vec3f {
  if is_axis {
    return vec3f(0.55);
  }
  if (level > 0.0) & (level <= value) {
    return vec3f(0.95, 0.65, 0.25);
  }
  if (level < 0.0) & (level >= value) {
    return vec3f(0.25, 0.5, 0.85);
  }
  return vec3f(0.1);
}
