#import bevy_pbr::mesh_view_bindings::view

fn projected(matrix: mat4x4f, point: vec3f) -> vec3f {
    let moved = matrix * vec4(point, 1);
    return moved.xyz / moved.w;
}

fn position_view_to_world(point: vec3f) -> vec3f {
    return (view.world_from_view * vec4(point, 1)).xyz;
}

fn position_world_to_view(point: vec3f) -> vec3f {
    return (view.view_from_world * vec4(point, 1)).xyz;
}

fn position_world_to_clip(point: vec3f) -> vec4f {
    return view.clip_from_world * vec4(point, 1);
}

fn position_view_to_clip(point: vec3f) -> vec4f {
    return view.clip_from_view * vec4(point, 1);
}

fn position_world_to_ndc(point: vec3f) -> vec3f {
    return projected(view.clip_from_world, point);
}

fn position_view_to_ndc(point: vec3f) -> vec3f {
    return projected(view.clip_from_view, point);
}

fn position_ndc_to_world(point: vec3f) -> vec3f {
    return projected(view.world_from_clip, point);
}

fn position_ndc_to_view(point: vec3f) -> vec3f {
    return projected(view.view_from_clip, point);
}

fn position_clip_to_world(point: vec4f) -> vec3f {
    return (view.world_from_clip * point).xyz;
}

fn position_clip_to_view(point: vec4f) -> vec3f {
    return (view.view_from_clip * point).xyz;
}

fn direction_view_to_world(direction: vec3f) -> vec3f {
    return (view.world_from_view * vec4(direction, 0)).xyz;
}

fn direction_world_to_view(direction: vec3f) -> vec3f {
    return (view.view_from_world * vec4(direction, 0)).xyz;
}

fn direction_world_to_clip(direction: vec3f) -> vec4f {
    return view.clip_from_world * vec4(direction, 0);
}

fn direction_view_to_clip(direction: vec3f) -> vec4f {
    return view.clip_from_view * vec4(direction, 0);
}

fn depth_ndc_to_view_z(depth: f32) -> f32 {
    return projected(view.view_from_clip, vec3(0, 0, depth)).z;
}

fn view_z_to_depth_ndc(z: f32) -> f32 {
    return projected(view.clip_from_view, vec3(0, 0, z)).z;
}

fn uv_to_ndc(uv: vec2f) -> vec2f {
    return bevy_render::view::uv_to_ndc(uv);
}

fn ndc_to_uv(ndc: vec2f) -> vec2f {
    return bevy_render::view::ndc_to_uv(ndc);
}

fn frag_coord_to_uv(pixel: vec2f) -> vec2f {
    return bevy_render::view::frag_coord_to_uv(pixel, view.viewport);
}

fn frag_coord_to_ndc(pixel: vec4f) -> vec3f {
    return vec3(uv_to_ndc(frag_coord_to_uv(pixel.xy)), pixel.z);
}
