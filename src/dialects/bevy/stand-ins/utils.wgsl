// Bevy has since moved these two to `bevy_render::maths`.
const PI = bevy_render::maths::PI;
const HALF_PI = bevy_render::maths::HALF_PI;

fn coords_to_viewport_uv(pixel: vec2f, viewport: vec4f) -> vec2f {
    return bevy_render::view::frag_coord_to_uv(pixel, viewport);
}
