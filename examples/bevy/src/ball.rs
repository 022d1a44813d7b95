//! A ball that falls, bounces and rolls on the ground.

use bevy::prelude::*;

use crate::ground::{Ground, SIDE};

pub const RADIUS: f32 = 0.8;
const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
/// The share of its speed into the ground that it bounces back with.
const BOUNCE: f32 = 0.3;
/// The rate at which it loses speed on the ground, per second.
const DRAG: f32 = 0.5;
/// A longer frame is slowed down to this many seconds, so that the ball never jumps through a hill.
const LONGEST_STEP: f32 = 1.0 / 30.0;

#[derive(Component, Default)]
#[require(Transform)]
pub struct Ball {
    pub velocity: Vec3,
    /// The acceleration that the player asks for.
    pub push: Vec3,
    /// The axis that it turns about, times radians per second.
    spin: Vec3,
}

impl Ball {
    pub fn step(&mut self, transform: &mut Transform, ground: &Ground, seconds: f32) {
        self.velocity += (GRAVITY + self.push) * seconds;
        transform.translation += self.velocity * seconds;
        self.stay_inside(&mut transform.translation);

        let place = transform.translation.xz();
        let normal = ground.normal(place);
        let clearance = (transform.translation.y - ground.height(place)) * normal.y - RADIUS;
        if clearance < 0.0 {
            transform.translation -= clearance * normal;
            self.velocity -= (1.0 + BOUNCE) * self.velocity.dot(normal).min(0.0) * normal;
            self.velocity *= (-DRAG * seconds).exp();
            self.spin = normal.cross(self.velocity) / RADIUS;
        }
        transform.rotation = (Quat::from_scaled_axis(self.spin * seconds) * transform.rotation).normalize();
    }

    /// The graph goes on for ever, but its mesh does not.
    fn stay_inside(&mut self, centre: &mut Vec3) {
        let limit = Vec3::new(0.5 * SIDE - RADIUS, f32::INFINITY, 0.5 * SIDE - RADIUS);
        self.velocity = Vec3::select(centre.abs().cmpgt(limit), Vec3::ZERO, self.velocity);
        *centre = centre.clamp(-limit, limit);
    }
}

pub fn roll(time: Res<Time>, ground: Res<Ground>, ball: Single<(&mut Ball, &mut Transform)>) {
    let (mut ball, mut transform) = ball.into_inner();
    ball.step(&mut transform, &ground, time.delta_secs().min(LONGEST_STEP));
}
