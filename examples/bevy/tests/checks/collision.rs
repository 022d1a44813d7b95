//! The ground that the CPU samples against the surface that the GPU draws.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use noiseloom_bevy_example::ball::{Ball, RADIUS};
use noiseloom_bevy_example::export::TerrainParams;
use noiseloom_bevy_example::ground::{Ground, SIDE};
use noiseloom_bevy_example::terrain::CELLS;

use crate::{headless, overhead};

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// Puts dots `margin` metres over the ground's height, and then as far under it. The depth test shows every one of
/// the first and none of the second only if the drawn surface passes between them.
///
/// A pixel is a cell of the mesh, and `within_cell` says where in its cell each dot lies.
fn assert_surface_is_within(name: &str, margin: f32, within_cell: Vec2) {
    let centre = (within_cell - 0.5) * SIDE / CELLS as f32;
    let pixels = Vec::from_iter(overhead::pixels(CELLS, 4).filter(|pixel| pixel.min_element() > 0));
    let mut app = overhead::terrain(centre);
    overhead::make_unlit(&mut app);

    for params in [TerrainParams::default(), overhead::OTHER_PARAMS] {
        overhead::set_params(&mut app, params);
        let ground = app.world().resource::<Ground>();
        let places = pixels.iter().map(|&pixel| centre + overhead::place_of(pixel, CELLS));
        let points = places.map(|place| Vec3::new(place.x, ground.height(place), place.y)).collect();
        let dots = spawn_dots(app.world_mut(), points);

        for (lift, expected) in [(margin, pixels.len()), (-margin, 0)] {
            app.world_mut().entity_mut(dots).insert(Transform::from_xyz(0.0, lift, 0.0));
            let frame = headless::draw(&mut app, name, [CELLS; 2]);
            let shown = pixels.iter().filter(|pixel| frame.get_pixel(pixel.x, pixel.y).0 == MAGENTA).count();
            assert_eq!(shown, expected, "dots that show at {lift} m, with {params:?}");
        }
        app.world_mut().despawn(dots);
    }
}

fn spawn_dots(world: &mut World, points: Vec<Vec3>) -> Entity {
    let mesh = Mesh::new(PrimitiveTopology::PointList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; points.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points);
    let paint =
        StandardMaterial { base_color: Srgba::from_u8_array(MAGENTA).into(), unlit: true, ..default() };
    let dots = (Mesh3d(world.add_asset(mesh)), MeshMaterial3d::<StandardMaterial>(world.add_asset(paint)));
    world.spawn(dots).id()
}

#[test]
fn the_drawn_vertices_are_within_a_millimetre_of_the_ground() {
    assert_surface_is_within("vertices", 0.001, Vec2::ZERO);
}

/// A flat triangle cuts across the crest of a ridge.
#[test]
fn the_surface_between_them_is_within_a_quarter_of_the_balls_radius() {
    assert_surface_is_within("cells", RADIUS / 4.0, Vec2::splat(0.5));
}

#[test]
fn a_ball_that_is_dropped_on_a_mountain_rolls_down_and_rests_on_the_ground() {
    let ground = Ground::default();
    let start = Vec2::new(0.3 * SIDE, 0.0);
    let mut transform = Transform::from_xyz(start.x, ground.height(start) + 5.0, start.y);
    let mut ball = Ball::default();
    let altitude =
        |transform: &Transform| transform.translation.y - ground.height(transform.translation.xz());
    for _ in 0..60 * 60 {
        ball.step(&mut transform, &ground, 1.0 / 60.0);
        assert!(altitude(&transform) > 0.95 * RADIUS, "it sank at {}", transform.translation);
    }
    assert!(ball.velocity.length() < 0.1, "it still moves at {}", ball.velocity);
    assert!((altitude(&transform) - RADIUS).abs() < 0.01);
    assert!(ground.height(transform.translation.xz()) < ground.height(start) - 1.0);
}
