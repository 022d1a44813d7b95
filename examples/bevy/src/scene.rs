//! The sun, the sky, the ball's looks and the camera that follows it.

use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;

use crate::ball::{self, Ball};
use crate::ground::{Ground, SIDE};
use crate::{controls, terrain};

const SKY: Color = Color::srgb(0.6, 0.75, 0.93);
/// From the ball to the camera.
const CAMERA_OFFSET: Vec3 = Vec3::new(0.0, 4.0, 13.0);
/// From the ball to where the camera looks.
const GAZE_OFFSET: Vec3 = Vec3::new(0.0, 2.6, 0.0);
/// The least height of the camera over the ground.
const CAMERA_CLEARANCE: f32 = 1.5;

/// The whole game, but for its window.
pub fn plugin(app: &mut App) {
    app.add_plugins(terrain::plugin)
        .insert_resource(ClearColor(SKY))
        .insert_resource(GlobalAmbientLight { color: SKY, brightness: 900.0, ..default() })
        .add_systems(Startup, (spawn_sun, spawn_ball, spawn_camera))
        .add_systems(Update, (controls::change_params, controls::push_ball, ball::roll, follow_ball).chain());
}

fn spawn_sun(mut commands: Commands) {
    commands.spawn((
        DirectionalLight { color: Color::srgb(1.0, 0.94, 0.84), shadow_maps_enabled: true, ..default() },
        Transform::from_xyz(-1.0, 0.7, 0.35).looking_at(Vec3::ZERO, Vec3::Y),
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 0.25 * SIDE,
            maximum_distance: 1.2 * SIDE,
            ..default()
        }
        .build(),
    ));
}

fn spawn_ball(
    mut commands: Commands,
    ground: Res<Ground>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut paint = |base_color| {
        MeshMaterial3d(materials.add(StandardMaterial { base_color, perceptual_roughness: 0.3, ..default() }))
    };
    // A white band shows it turning.
    let band = Torus { major_radius: 0.75 * ball::RADIUS, minor_radius: 0.26 * ball::RADIUS };
    let start = Vec2::new(0.0, 0.1 * SIDE);
    commands.spawn((
        Ball::default(),
        Transform::from_xyz(start.x, ground.height(start) + 2.0 * ball::RADIUS, start.y)
            .with_rotation(Quat::from_rotation_z(0.6)),
        Mesh3d(meshes.add(Sphere::new(ball::RADIUS).mesh().uv(64, 32))),
        paint(Color::srgb(0.85, 0.12, 0.08)),
        children![(Mesh3d(meshes.add(band.mesh().major_resolution(64))), paint(Color::WHITE))],
    ));
}

fn spawn_camera(mut commands: Commands) {
    let haze =
        DistanceFog { color: SKY, falloff: FogFalloff::ExponentialSquared { density: 0.006 }, ..default() };
    commands.spawn((Camera3d::default(), haze));
}

fn follow_ball(
    ground: Res<Ground>,
    ball: Single<&Transform, With<Ball>>,
    mut camera: Single<&mut Transform, (With<Camera3d>, Without<Ball>)>,
) {
    let mut eye = ball.translation + CAMERA_OFFSET;
    eye.y = eye.y.max(ground.height(eye.xz()) + CAMERA_CLEARANCE);
    **camera = Transform::from_translation(eye).looking_at(ball.translation + GAZE_OFFSET, Vec3::Y);
}
