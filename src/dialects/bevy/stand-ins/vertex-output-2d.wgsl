struct VertexOutput {
    @builtin(position) position: vec4f,
    @location(0) world_position: vec4f,
    @location(1) world_normal: vec3f,
    @location(2) uv: vec2f,
#ifdef VERTEX_TANGENTS
    @location(3) world_tangent: vec4f,
#endif
#ifdef VERTEX_COLORS
    @location(4) color: vec4f,
#endif
    // Only since Bevy's move to WESL.
    @location(5) @interpolate(flat) instance_index: u32,
}
