//! What the keys do.

use bevy::prelude::*;

use crate::ball::Ball;
use crate::ground::Ground;

pub const HELP: &str = "Arrows: roll    W S: mountains    A D: snow    Space: another valley";
/// In metres per second squared.
const PUSH: f32 = 7.0;
/// How far a held key moves a Param in a second.
const RELIEF_RATE: f32 = 0.1;
const SNOW_RATE: f32 = 0.3;

/// -1, 0 or 1.
fn axis(keys: &ButtonInput<KeyCode>, less: KeyCode, more: KeyCode) -> f32 {
    f32::from(keys.pressed(more)) - f32::from(keys.pressed(less))
}

pub fn push_ball(keys: Res<ButtonInput<KeyCode>>, mut ball: Single<&mut Ball>) {
    let right = axis(&keys, KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let back = axis(&keys, KeyCode::ArrowUp, KeyCode::ArrowDown);
    ball.push = PUSH * Vec3::new(right, 0.0, back).normalize_or_zero();
}

pub fn change_params(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut ground: ResMut<Ground>) -> Result {
    let held = |less, more| axis(&keys, less, more) * time.delta_secs();
    let mut params = ground.params();
    params.relief = (params.relief + RELIEF_RATE * held(KeyCode::KeyS, KeyCode::KeyW)).clamp(0.05, 0.3);
    params.snow_line = (params.snow_line + SNOW_RATE * held(KeyCode::KeyD, KeyCode::KeyA)).clamp(0.1, 0.9);
    params.seed += u32::from(keys.just_pressed(KeyCode::Space));
    if params != ground.params() {
        *ground = Ground::new(params)?;
    }
    Ok(())
}
