// Each invocation paints one texel. Print a value, and hover to pick the invocation.
@group(0) @binding(0) var canvas: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(1) var<uniform> time: f32;

const CELL_SIZE = 72.0;
const DUSK = vec3f(0.2, 0.16, 0.42);
const EMBER = vec3f(0.98, 0.62, 0.36);

// From 0 to 1. Whole numbers hash alike on every GPU.
fn scatter(cell: vec2i) -> vec2f {
    var bits = bitcast<vec2u>(cell) * vec2u(747796405u, 2891336453u);
    bits = (bits ^ (bits.yx >> vec2u(13u))) * 277803737u + bits.yx;
    return vec2f(bits >> vec2u(16u)) / 65536.0;
}

@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(canvas)) { return; }
    let p = (vec2f(id.xy) + 0.5) / CELL_SIZE;

    var nearest = 2.0;
    var warmth = 0.0;
    for (var i = 0; i < 9; i++) {
        let cell = vec2i(p) + vec2i(i % 3 - 1, i / 3 - 1);
        let chance = scatter(cell);
        let seed = vec2f(cell) + 0.5 + 0.35 * sin(0.6 * time + 6.28 * chance);
        let gap = distance(p, seed);
        if gap < nearest {
            nearest = gap;
            warmth = chance.x;
        }
    }
    let color = mix(DUSK, EMBER, warmth) * (1.1 - 0.6 * nearest);
    textureStore(canvas, id.xy, vec4f(color, 1.0));
}
