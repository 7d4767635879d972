#import bevy_render::maths::{affine3_to_square, mat2x4_f32_to_mat3x3_unpack}
#import bevy_sprite::mesh2d_view_bindings::view

struct Mesh2d {
    world_from_local: mat3x4f,
    local_from_world_transpose_a: mat2x4f,
    local_from_world_transpose_b: f32,
    flags: u32,
    tag: u32,
}

@group(1) @binding(0) var<storage> mesh: array<Mesh2d>;

fn get_tag(instance: u32) -> u32 {
    return mesh[instance].tag;
}

fn get_world_from_local(instance: u32) -> mat4x4f {
    return affine3_to_square(mesh[instance].world_from_local);
}

fn mesh2d_position_local_to_world(placing: mat4x4f, point: vec4f) -> vec4f {
    return placing * point;
}

fn mesh2d_position_world_to_clip(point: vec4f) -> vec4f {
    return view.clip_from_world * point;
}

fn mesh2d_position_local_to_clip(placing: mat4x4f, point: vec4f) -> vec4f {
    return view.clip_from_world * (placing * point);
}

fn mesh2d_normal_local_to_world(normal: vec3f, instance: u32) -> vec3f {
    let own = &mesh[instance];
    return mat2x4_f32_to_mat3x3_unpack((*own).local_from_world_transpose_a, (*own).local_from_world_transpose_b) * normal;
}
