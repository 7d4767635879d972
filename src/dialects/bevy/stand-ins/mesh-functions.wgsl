#import bevy_pbr::mesh_bindings::mesh
#import bevy_pbr::mesh_types::MESH_FLAGS_SIGN_DETERMINANT_MODEL_3X3_BIT
#import bevy_pbr::view_transformations::position_world_to_clip
#import bevy_render::maths::{affine3_to_square, mat2x4_f32_to_mat3x3_unpack}

fn get_tag(instance: u32) -> u32 {
    return mesh[instance].tag;
}

fn get_world_from_local(instance: u32) -> mat4x4f {
    return affine3_to_square(mesh[instance].world_from_local);
}

fn get_previous_world_from_local(instance: u32) -> mat4x4f {
    return affine3_to_square(mesh[instance].previous_world_from_local);
}

fn mesh_position_local_to_world(placing: mat4x4f, point: vec4f) -> vec4f {
    return placing * point;
}

fn mesh_position_local_to_clip(placing: mat4x4f, point: vec4f) -> vec4f {
    return position_world_to_clip((placing * point).xyz);
}

// A mesh that has no normals or tangents has zeros for them, which stay zeros.
fn mesh_normal_local_to_world(normal: vec3f, instance: u32) -> vec3f {
    if all(normal == vec3f()) { return normal; }
    let own = &mesh[instance];
    let turning = mat2x4_f32_to_mat3x3_unpack((*own).local_from_world_transpose_a, (*own).local_from_world_transpose_b);
    return normalize(turning * normal);
}

fn mesh_tangent_local_to_world(placing: mat4x4f, tangent: vec4f, instance: u32) -> vec4f {
    if all(tangent == vec4f()) { return tangent; }
    let isMirrored = (mesh[instance].flags & MESH_FLAGS_SIGN_DETERMINANT_MODEL_3X3_BIT) == 0;
    let along = (placing * vec4(tangent.xyz, 0)).xyz;
    return vec4(normalize(along), select(tangent.w, -tangent.w, isMirrored));
}
