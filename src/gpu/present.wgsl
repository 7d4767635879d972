// Positions and lengths are in pixels of the target.
struct View {
    origin: vec2f,
    scale: f32,
    checker_side: f32,
    // The marked pixel's left, top, right and bottom.
    marker_box: vec4f,
    // With no alpha, there is no marker.
    marker_color: vec4f,
    checker_greys: vec2f,
    marker_gap: f32,
    // 1 if the picture holds linear light.
    is_linear: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var picture: texture_2d<f32>;

const MAX_SAMPLES = 4.0;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn present(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let outside = max(view.marker_box.xy - position.xy, position.xy - view.marker_box.zw);
    let ring = floor(max(outside.x, outside.y)) - view.marker_gap;
    if view.marker_color.a > 0.0 && ring >= 0.0 && ring <= 2.0 {
        return select(vec4f(0.0, 0.0, 0.0, 1.0), view.marker_color, ring == 1.0);
    }

    let size = vec2f(textureDimensions(picture));
    let local = position.xy - view.origin;
    if any(local < vec2f(0.0)) || any(local >= size * view.scale) {
        return vec4f(0.0);
    }
    let cell = vec2u(local / view.checker_side);
    let backdrop = vec3f(view.checker_greys[(cell.x + cell.y) & 1u]);

    // A shrunken picture is averaged, so that a thin line fades and does not vanish.
    let samples = min(ceil(1.0 / view.scale), MAX_SAMPLES);
    var sum = vec3f(0.0);
    for (var y = 0.5; y < samples; y += 1.0) {
        for (var x = 0.5; x < samples; x += 1.0) {
            let point = (floor(local) + vec2f(x, y) / samples) / view.scale;
            sum += displayed(textureLoad(picture, vec2u(min(point, size - 1.0)), 0), backdrop);
        }
    }
    return vec4f(sum / (samples * samples), 1.0);
}

// Alpha is ignored, as on an opaque canvas. NaN is found by its bits, since GPUs clamp it any way.
fn displayed(color: vec4f, backdrop: vec3f) -> vec3f {
    let magnitudes = bitcast<vec4u>(color) & vec4u(0x7fffffffu);
    if all(magnitudes == vec4u(0u)) {
        return backdrop;
    }
    let level = select(saturate(color.rgb), vec3f(0.0), magnitudes.rgb > vec3u(0x7f800000u));
    if view.is_linear == 0.0 {
        return level;
    }
    return select(1.055 * pow(level, vec3f(1.0 / 2.4)) - 0.055, 12.92 * level, level <= vec3f(0.0031308));
}
