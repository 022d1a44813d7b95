//! The live material against `noiseloom render`, and against the ground's slopes.

use bevy::prelude::*;
use noiseloom_bevy_example::ground::Ground;

use crate::noiseloom::assert_renders;
use crate::{headless, overhead};

#[test]
fn the_material_draws_the_rendered_picture_and_follows_its_params() {
    let size = graph_eval::Graph::load("terrain.ron").unwrap().size();
    let mut app = overhead::terrain(Vec2::ZERO);
    overhead::make_unlit(&mut app);
    assert_renders("defaults", &["terrain.ron"], &headless::draw(&mut app, "defaults", size));

    overhead::set_params(&mut app, overhead::OTHER_PARAMS);
    let arguments = [&["terrain.ron"], &overhead::OTHER_FLAGS[..]].concat();
    assert_renders("changed", &arguments, &headless::draw(&mut app, "changed", size));
}

#[test]
fn a_slope_is_brighter_under_the_sun_that_it_faces() {
    const SIZE: u32 = 128;
    /// Steeper than the bumps that only the light sees.
    const STEEP: f32 = 0.6;

    let ground = Ground::default();
    let mut app = overhead::terrain(Vec2::ZERO);
    let sun = app.world_mut().spawn(DirectionalLight { illuminance: 2000.0, ..default() }).id();
    for (name, axis) in [("x", Vec3::X), ("z", Vec3::Z)] {
        let [ahead, behind] = [1.0, -1.0].map(|side| {
            let aim = Transform::from_translation(side * axis + Vec3::Y).looking_at(Vec3::ZERO, Vec3::Y);
            app.world_mut().entity_mut(sun).insert(aim);
            headless::draw(&mut app, &format!("sun-{side:+}{name}"), [SIZE; 2])
        });
        let (mut slopes, mut right) = (0, 0);
        for pixel in overhead::pixels(SIZE, 2) {
            let facing = ground.normal(overhead::place_of(pixel, SIZE)).dot(axis);
            if facing.abs() > STEEP {
                let [ahead, behind] = [&ahead, &behind].map(|frame| frame.get_pixel(pixel.x, pixel.y)[1]);
                slopes += 1;
                right += usize::from(if facing > 0.0 { ahead > behind } else { behind > ahead });
            }
        }
        println!("along {name}: {right} of {slopes} slopes are lit from the right side");
        assert!(slopes > 100 && right * 100 >= slopes * 99);
    }
}
