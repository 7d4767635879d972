#import bevy_render::{globals::Globals, view::View}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(11) var<uniform> globals: Globals;

// They hold the test pattern, or the images that are set. No scene has been drawn into them.
@group(0) @binding(20) var depth_prepass_texture: texture_depth_2d;
@group(0) @binding(21) var normal_prepass_texture: texture_2d<f32>;
@group(0) @binding(22) var motion_vector_prepass_texture: texture_2d<f32>;
@group(0) @binding(24) var view_transmission_texture: texture_2d<f32>;
@group(0) @binding(25) var view_transmission_sampler: sampler;
