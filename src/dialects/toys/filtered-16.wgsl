// The place wraps, and the four texels round it do not.
fn passSampleLevelBilinearRepeat(layer: i32, uv: vec2<f32>, level: f32) -> vec4<f32> {
  return textureSampleLevel(pass_in, bilinear, fract(uv), layer, level);
}
