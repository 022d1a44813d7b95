//! The terrain seen from straight above, where a pixel of the frame is a pixel of the graph's picture.

use bevy::camera::ScalingMode;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use noiseloom_bevy_example::export::TerrainParams;
use noiseloom_bevy_example::ground::{Ground, SIDE};
use noiseloom_bevy_example::material::TerrainMaterial;
use noiseloom_bevy_example::terrain;

use crate::headless;

/// Every Param is off its default, and `OTHER_FLAGS` say the same to the command line.
pub const OTHER_PARAMS: TerrainParams =
    TerrainParams { seed: 11, relief: 0.3, snow_line: 0.55, grass: [0.5, 0.25, 0.0625, 1.0] };
pub const OTHER_FLAGS: [&str; 4] =
    ["--seed=11", "--set=relief=0.3", "--set=snow_line=0.55", "--set=grass=(0.5, 0.25, 0.0625, 1)"];

/// Sees a square of `SIDE` around this x and z, and changes no colour.
pub fn camera(centre: Vec2) -> impl Bundle {
    let scaling_mode = ScalingMode::Fixed { width: SIDE, height: SIDE };
    (
        Camera3d::default(),
        Projection::from(OrthographicProjection {
            scaling_mode,
            far: 2.0 * SIDE,
            ..OrthographicProjection::default_3d()
        }),
        Transform::from_xyz(centre.x, SIDE, centre.y).looking_to(Vec3::NEG_Y, Vec3::NEG_Z),
        Tonemapping::None,
        DebandDither::Disabled,
        Msaa::Off,
    )
}

/// The game's terrain alone under that camera.
pub fn terrain(centre: Vec2) -> App {
    let mut app = headless::app(terrain::plugin);
    app.world_mut().spawn(camera(centre));
    app
}

/// Leaves the lighting out, so that the terrain shows the graph's colour.
pub fn make_unlit(app: &mut App) {
    for (_, material) in app.world_mut().resource_mut::<Assets<TerrainMaterial>>().iter_mut() {
        material.base.unlit = true;
    }
}

pub fn set_params(app: &mut App, params: TerrainParams) {
    app.insert_resource(Ground::new(params).unwrap());
}

/// The x and z of a pixel's middle from the camera's, in a frame of `size` pixels a side.
pub fn place_of(pixel: UVec2, size: u32) -> Vec2 {
    ((pixel.as_vec2() + 0.5) / size as f32 - 0.5) * SIDE
}

/// Every `stride`th pixel each way.
pub fn pixels(size: u32, stride: usize) -> impl Iterator<Item = UVec2> {
    (0..size).step_by(stride).flat_map(move |y| (0..size).step_by(stride).map(move |x| UVec2::new(x, y)))
}
