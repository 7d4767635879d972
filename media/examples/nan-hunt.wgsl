// Two operations here leave their domains, and a GPU may hide both.
// Choose Hazards in the preview's View list, then hover over a marked pixel.
@group(0) @binding(0) var<uniform> resolution: vec2f;

const NIGHT = vec3f(0.05, 0.07, 0.16);
const GLASS = vec3f(0.3, 0.62, 0.85);
const SUN = vec3f(-0.48, -0.6, 0.64);
const RADIUS = 0.38;

@fragment
fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
    let p = (pos.xy - 0.5 * resolution) / min(resolution.x, resolution.y) / RADIUS;
    if length(p) > 1.02 { return vec4f(NIGHT, 1.0); }

    let normal = vec3f(p, sqrt(1.0 - dot(p, p)));
    let light = pow(dot(normal, SUN), 1.5);
    return vec4f(GLASS * (0.25 + clamp(light, 0.0, 1.0)), 1.0);
}
