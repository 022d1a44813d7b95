//! Plays the game in a window.

use bevy::prelude::*;
use noiseloom_bevy_example::{controls, scene};

fn main() -> AppExit {
    let window = Window { title: controls::HELP.to_owned(), ..default() };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    App::new().add_plugins((plugins, scene::plugin)).run()
}
