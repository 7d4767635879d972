// Draws a texture's first layer, texel for pixel. `Source`, `Texel` and `load` are added to suit it.

@group(0) @binding(0) var source: Source;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn color(@builtin(position) position: vec4f) -> @location(0) Texel {
    return Texel(load(vec2u(position.xy)));
}

@fragment
fn depth(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
    return f32(load(vec2u(position.xy)).x);
}
