struct Vertex {
    @builtin(instance_index) instance_index: u32,
    @location(0) position: vec3f,
#ifdef VERTEX_NORMALS
    @location(1) normal: vec3f,
#endif
#ifdef VERTEX_UVS_A
    @location(2) uv: vec2f,
#endif
#ifdef VERTEX_UVS_B
    @location(3) uv_b: vec2f,
#endif
#ifdef VERTEX_TANGENTS
    @location(4) tangent: vec4f,
#endif
#ifdef VERTEX_COLORS
    @location(5) color: vec4f,
#endif
}

struct VertexOutput {
    @builtin(position) position: vec4f,
    @location(0) world_position: vec4f,
    @location(1) world_normal: vec3f,
#ifdef VERTEX_UVS_A
    @location(2) uv: vec2f,
#endif
#ifdef VERTEX_UVS_B
    @location(3) uv_b: vec2f,
#endif
#ifdef VERTEX_TANGENTS
    @location(4) world_tangent: vec4f,
#endif
#ifdef VERTEX_COLORS
    @location(5) color: vec4f,
#endif
#ifdef VERTEX_OUTPUT_INSTANCE_INDEX
    @location(6) @interpolate(flat) instance_index: u32,
#endif
}

struct FragmentOutput {
    @location(0) color: vec4f,
}
