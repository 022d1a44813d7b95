//! The terrain's mesh, and what keeps its material in step with the ground.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use crate::ground::{Ground, SIDE};
use crate::material::{self, TerrainMaterial};

/// The mesh's squares along each side.
pub const CELLS: u32 = 512;

pub fn plugin(app: &mut App) {
    app.add_plugins(material::plugin)
        .init_resource::<Ground>()
        .add_systems(Startup, spawn)
        .add_systems(PostUpdate, update_uniform.run_if(resource_changed::<Ground>));
}

fn spawn(
    mut commands: Commands,
    ground: Res<Ground>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<TerrainMaterial>>,
) {
    let base = StandardMaterial { perceptual_roughness: 0.9, reflectance: 0.2, ..default() };
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::default().mesh().size(1.0, 1.0).subdivisions(CELLS - 1))),
        MeshMaterial3d(materials.add(TerrainMaterial { base, extension: ground.params().into() })),
        Transform::from_scale(Vec3::splat(SIDE)),
        // Bevy knows only the flat mesh, and not where the shader raises it to.
        NoFrustumCulling,
    ));
}

fn update_uniform(ground: Res<Ground>, mut materials: ResMut<Assets<TerrainMaterial>>) {
    for (_, material) in materials.iter_mut() {
        material.extension = ground.params().into();
    }
}
