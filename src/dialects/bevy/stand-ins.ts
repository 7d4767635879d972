import forwardIo from "./stand-ins/forward-io.wgsl";
import fullscreen from "./stand-ins/fullscreen.wgsl";
import globals from "./stand-ins/globals.wgsl";
import maths from "./stand-ins/maths.wgsl";
import mesh from "./stand-ins/mesh.wgsl";
import mesh2d from "./stand-ins/mesh-2d.wgsl";
import meshFunctions from "./stand-ins/mesh-functions.wgsl";
import prepassUtils from "./stand-ins/prepass-utils.wgsl";
import ui from "./stand-ins/ui.wgsl";
import uiElliptical from "./stand-ins/ui-elliptical.wgsl";
import utils from "./stand-ins/utils.wgsl";
import vertexOutput2d from "./stand-ins/vertex-output-2d.wgsl";
import view from "./stand-ins/view.wgsl";
import viewBindings from "./stand-ins/view-bindings.wgsl";
import viewBindings2d from "./stand-ins/view-bindings-2d.wgsl";
import viewTransformations from "./stand-ins/view-transformations.wgsl";

/**
 * Each text, and the modules that it stands in for under naga_oil and under WESL. They hold only
 * declarations, and functions that geometry defines. Nothing here may imitate lighting, tone mapping
 * or noise, since the result would be taken for Bevy's.
 */
export const STAND_INS: readonly (readonly [text: string, ...modules: string[]])[] = [
  [globals, "bevy_render::globals"],
  [view, "bevy_render::view"],
  [maths, "bevy_render::maths"],
  [fullscreen, "bevy_core_pipeline::fullscreen_vertex_shader"],
  [forwardIo, "bevy_pbr::forward_io", "bevy_pbr::render::forward_io"],
  [viewBindings, "bevy_pbr::mesh_view_bindings", "bevy_pbr::render::mesh_view_bindings"],
  [viewTransformations, "bevy_pbr::view_transformations", "bevy_pbr::render::view_transformations"],
  [
    mesh,
    "bevy_pbr::mesh_bindings",
    "bevy_pbr::mesh_types",
    "bevy_pbr::render::mesh_bindings",
    "bevy_pbr::render::mesh_types",
  ],
  [meshFunctions, "bevy_pbr::mesh_functions", "bevy_pbr::render::mesh_functions"],
  [utils, "bevy_pbr::utils", "bevy_pbr::render::utils"],
  [prepassUtils, "bevy_pbr::prepass_utils", "bevy_pbr::prepass::utils"],
  [
    vertexOutput2d,
    "bevy_sprite::mesh2d_vertex_output",
    "bevy_sprite_render::mesh2d::vertex_output",
  ],
  [
    viewBindings2d,
    "bevy_sprite::mesh2d_view_bindings",
    "bevy_sprite_render::mesh2d::view_bindings",
  ],
  [
    mesh2d,
    "bevy_sprite::mesh2d_functions",
    "bevy_sprite::mesh2d_bindings",
    "bevy_sprite::mesh2d_types",
    "bevy_sprite_render::mesh2d::functions",
    "bevy_sprite_render::mesh2d::bindings",
    "bevy_sprite_render::mesh2d::types",
  ],
  [ui, "bevy_ui::ui_vertex_output"],
  [uiElliptical, "bevy_ui_render::ui_vertex_output"],
];
