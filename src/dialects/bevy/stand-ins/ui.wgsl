struct UiVertexOutput {
    @location(0) uv: vec2f,
    @location(1) border_widths: vec4f,
    @location(2) border_radius: vec4f,
    @location(3) @interpolate(flat) size: vec2f,
    @builtin(position) position: vec4f,
}
