// Rain on a pond. Right-click any name and choose Debug Print This Value.
struct Uniforms { resolution: vec2f, time: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;

const DEEP = vec3f(0.03, 0.2, 0.36);
const SHALLOW = vec3f(0.05, 0.29, 0.42);
const FOAM = vec3f(0.62, 0.92, 1.0);
const LEAF = vec3f(0.3, 0.68, 0.36);

// A ring that spreads and fades as it ages.
fn ring(p: vec2f, age: f32) -> f32 {
    let gap = abs(length(p) - 0.42 * age);
    let crest = 1.0 - smoothstep(0.0, 0.014, gap);
    return crest * (1.0 - age);
}

// A lily pad, with a notch cut out.
fn pad(p: vec2f) -> f32 {
    let notch = 0.3 * p.x - abs(p.y);
    let edge = max(length(p) - 0.11, notch);
    return 1.0 - smoothstep(0.0, 0.005, edge);
}

@fragment
fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
    let side = min(u.resolution.x, u.resolution.y);
    let p = (pos.xy - 0.5 * u.resolution) / side;

    var foam = 0.0;
    for (var i = 0; i < 3; i++) {
        let age = fract(0.2 * u.time + f32(i) / 3.0);
        foam += ring(p - vec2f(-0.1, -0.08), age);
    }

    let water = mix(DEEP, SHALLOW, p.y + 0.5);
    let lit = mix(water, FOAM, foam);
    let leaf = pad(p - vec2f(0.27, 0.29));
    return vec4f(mix(lit, LEAF, leaf), 1.0);
}
