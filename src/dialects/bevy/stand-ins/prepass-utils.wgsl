#import bevy_pbr::mesh_view_bindings::{
    depth_prepass_texture, motion_vector_prepass_texture, normal_prepass_texture,
}

// These textures have one sample to a pixel.
fn prepass_depth(pixel: vec4f, sample_index: u32) -> f32 {
    return textureLoad(depth_prepass_texture, vec2i(pixel.xy), 0);
}

fn prepass_normal(pixel: vec4f, sample_index: u32) -> vec3f {
    let stored = textureLoad(normal_prepass_texture, vec2i(pixel.xy), 0);
    return normalize(2 * stored.rgb - 1);
}

fn prepass_motion_vector(pixel: vec4f, sample_index: u32) -> vec2f {
    return textureLoad(motion_vector_prepass_texture, vec2i(pixel.xy), 0).xy;
}
