// Not every GPU filters 32-bit texels, so the four round the place are blended here. They wrap.
fn passSampleLevelBilinearRepeat(layer: i32, uv: vec2<f32>, level: f32) -> vec4<f32> {
  let size = vec2<i32>(textureDimensions(pass_in));
  let place = fract(uv) * vec2<f32>(size) - 0.5;
  let low = (vec2<i32>(floor(place)) + size) % size;
  let high = (low + 1) % size;
  let share = fract(place);
  let above = mix(textureLoad(pass_in, low, layer, 0), textureLoad(pass_in, vec2(high.x, low.y), layer, 0), share.x);
  let below = mix(textureLoad(pass_in, vec2(low.x, high.y), layer, 0), textureLoad(pass_in, high, layer, 0), share.x);
  return mix(above, below, share.y);
}
