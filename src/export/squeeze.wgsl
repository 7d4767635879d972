// With m = |value| * lens_factor, a value from 0 up is m / (1 + m) / 2. A negative is 0.5 more.

const lens_not_reached_colour = vec4<f32>(1.0, 0.0, 1.0, 1.0);
const lens_nan_colour = vec4<f32>(0.0, 1.0, 1.0, 1.0);

fn lens_wanted_hit() -> u32 {
  return select(max(lens_hit, 1u) - 1u, lens_last_hit, lens_hit == 0u);
}

fn lens_squeeze(value: vec3<f32>) -> vec4<f32> {
  if lens_hits < max(lens_hit, 1u) {
    return lens_not_reached_colour;
  }
  let bits = bitcast<vec3<u32>>(value) & vec3<u32>(0x7fffffffu);
  if any(bits > vec3<u32>(0x7f800000u)) {
    return lens_nan_colour;
  }
  // No colour tells this from anything greater, and arithmetic on an infinity need not work.
  let greatest = bitcast<u32>(1e8 / lens_factor);
  let size = bitcast<vec3<f32>>(min(bits, vec3<u32>(greatest))) * lens_factor;
  let share = size / (1.0 + size) * 0.5;
  // Each sign keeps clear of 0.5, so that rounding to 8 bits or to an f16 cannot change it.
  let positive = min(share, vec3<f32>(0.5 - 1.0 / 2048.0));
  let negative = max(share + 0.5, vec3<f32>(0.5 + 1.0 / 2048.0));
  return vec4<f32>(select(positive, negative, value < vec3<f32>(0.0)), 1.0);
}
