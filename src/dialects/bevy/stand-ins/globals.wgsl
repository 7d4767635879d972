struct Globals {
    time: f32,
    delta_time: f32,
    frame_count: u32,
}
