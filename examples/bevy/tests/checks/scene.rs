//! The whole game, with its shadows, as the player sees it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use image::Rgba;
use noiseloom_bevy_example::ground::Ground;
use noiseloom_bevy_example::scene;

use crate::headless;

const SIZE: [u32; 2] = [960, 540];

#[test]
fn the_game_shows_its_ball_on_grass_and_a_key_raises_the_mountains() {
    let mut app = headless::app(scene::plugin);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 30));
    // The camera has nowhere to draw yet, so the ball lands at little cost.
    (0..45).for_each(|_| headless::update(&mut app));

    let frame = headless::draw(&mut app, "scene", SIZE);
    let is_red = |Rgba([red, green, _, _]): &Rgba<u8>| *red / 2 > *green;
    let is_green = |Rgba([red, green, blue, _]): &Rgba<u8>| green > red && green > blue;
    assert!(frame.pixels().filter(|pixel| is_red(pixel)).count() > 1000);
    assert!(frame.pixels().filter(|pixel| is_green(pixel)).count() > frame.pixels().len() / 4);

    let relief = |app: &App| app.world().resource::<Ground>().params().relief;
    let before = relief(&app);
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::KeyW);
    headless::update(&mut app);
    assert!(relief(&app) > before);
}
