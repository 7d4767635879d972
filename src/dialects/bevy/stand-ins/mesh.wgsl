struct Mesh {
    world_from_local: mat3x4f,
    previous_world_from_local: mat3x4f,
    local_from_world_transpose_a: mat2x4f,
    local_from_world_transpose_b: f32,
    flags: u32,
    lightmap_uv_rect: vec2u,
    first_vertex_index: u32,
    current_skin_index: u32,
    material_and_lightmap_bind_group_slot: u32,
    tag: u32,
    morph_descriptor_index: u32,
}

const MESH_FLAGS_SHADOW_RECEIVER_BIT = 0x20000000u;
const MESH_FLAGS_SIGN_DETERMINANT_MODEL_3X3_BIT = 0x80000000u;

@group(2) @binding(0) var<storage> mesh: array<Mesh>;
