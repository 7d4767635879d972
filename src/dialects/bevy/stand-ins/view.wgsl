struct View {
    clip_from_world: mat4x4f,
    unjittered_clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    world_from_view: mat4x4f,
    view_from_world: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    world_position: vec3f,
    exposure: f32,
    viewport: vec4f,
    main_pass_viewport: vec4f,
    frustum: array<vec4f, 6>,
    lod_view_world_position: vec3f,
    color_grading: ColorGrading,
    mip_bias: f32,
    frame_count: u32,
}

struct ColorGrading {
    balance: mat3x3f,
    saturation: vec3f,
    contrast: vec3f,
    gamma: vec3f,
    gain: vec3f,
    lift: vec3f,
    midtone_range: vec2f,
    exposure: f32,
    hue: f32,
    post_saturation: f32,
}

fn frag_coord_to_uv(pixel: vec2f, viewport: vec4f) -> vec2f {
    let inside = pixel - viewport.xy;
    return inside / viewport.zw;
}

fn uv_to_ndc(uv: vec2f) -> vec2f {
    return vec2(2 * uv.x - 1, 1 - 2 * uv.y);
}

fn ndc_to_uv(ndc: vec2f) -> vec2f {
    return vec2(1 + ndc.x, 1 - ndc.y) / 2;
}
