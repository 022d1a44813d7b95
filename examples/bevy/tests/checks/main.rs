//! Draws with Bevy, without a window. `scripts/check-bevy` runs these, and says where `noiseloom` is.

mod baked;
mod collision;
mod headless;
mod manual;
mod noiseloom;
mod overhead;
mod picture;
mod scene;
