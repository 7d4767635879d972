// Right-click a name: Debug Print This Value.
struct Uniforms { resolution: vec2f, time: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;

const DEEP = vec3f(0.03, 0.17, 0.33);
const SHALLOW = vec3f(0.06, 0.33, 0.45);
const FOAM = vec3f(0.62, 0.92, 1.0);
const LEAF = vec3f(0.27, 0.64, 0.38);
const PETAL = vec3f(1.0, 0.74, 0.84);

// A ring that spreads and fades as it ages.
fn ripple(p: vec2f, age: f32) -> f32 {
    let gap = abs(length(p) - 0.45 * age);
    let crest = 1.0 - smoothstep(0.0, 0.012, gap);
    return crest * (1.0 - age);
}

// A disc whose radius swells once for each lobe.
fn lobed(p: vec2f, radius: f32, lobes: f32) -> f32 {
    let swell = abs(sin(0.5 * lobes * atan2(p.y, p.x)));
    let edge = length(p) - radius * mix(0.4, 1.0, sqrt(sqrt(swell)));
    return 1.0 - smoothstep(0.0, 0.005, edge);
}

@fragment
fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
    let uv = pos.xy / u.resolution;
    let side = min(u.resolution.x, u.resolution.y);
    let p = (pos.xy - 0.5 * u.resolution) / side;

    var foam = 0.0;
    for (var i = 0; i < 3; i++) {
        let age = fract(0.2 * u.time + f32(i) / 3.0);
        foam += ripple(p + 0.08, age);
    }

    let water = mix(DEEP, SHALLOW, uv.y * uv.y * uv.y);
    var color = mix(water, FOAM, foam);
    let lily = p - vec2f(0.28, 0.3);
    color = mix(color, LEAF, lobed(lily, 0.15, 1.0));
    color = mix(color, PETAL, lobed(lily + 0.03, 0.06, 6.0));
    return vec4f(color, 1.0);
}
