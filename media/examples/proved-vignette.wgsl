// Click Proof in the preview. One assertion holds at every pixel, for every strength.
// The other is refuted: click its witness to see where.
struct Uniforms { resolution: vec2f, strength: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
// @set u.strength = 1.2
// @range u.strength = 0..2.5

const PAPER = vec3f(0.93, 0.82, 0.62);

@fragment
fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
    let offset = pos.xy / u.resolution - 0.5;
    let shade = 1.0 - u.strength * dot(offset, offset);
    // @assert shade <= 1.0
    // @assert shade >= 0.0
    return vec4f(PAPER * shade, 1.0);
}
