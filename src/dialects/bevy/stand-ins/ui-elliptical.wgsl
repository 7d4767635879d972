struct UiVertexOutput {
    @location(0) uv: vec2f,
    @location(1) border_widths: vec4f,
    @location(2) border_radius_x: vec4f,
    @location(3) border_radius_y: vec4f,
    @location(4) @interpolate(flat) size: vec2f,
    @builtin(position) position: vec4f,
}
