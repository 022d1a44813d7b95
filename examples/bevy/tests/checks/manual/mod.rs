//! The material in `docs/bevy.md`, as it is written there.

mod rock;

#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../../../../../crates/graph-eval/tests/reference/rock.rs"]
mod export;

use std::fs;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use noiseloom_bevy_example::ground::SIDE;

use self::rock::Rock;
use crate::headless::{self, SCRATCH};
use crate::{noiseloom, overhead};

const MANUAL: &str = include_str!("../../../../../docs/bevy.md");
const GRAPH: &str = "../../crates/graph-eval/tests/reference/rock.ron";

/// The first block of code in this language.
fn code(language: &str) -> &'static str {
    MANUAL.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
}

#[test]
fn its_material_draws_the_rendered_picture_at_the_games_time() {
    assert_eq!(code("rust"), include_str!("rock.rs"));
    let shader = code("wgsl").to_owned() + &noiseloom::run(&["export", GRAPH]);
    fs::create_dir_all(format!("{SCRATCH}/shaders")).unwrap();
    fs::write(format!("{SCRATCH}/shaders/rock_material.wgsl"), shader).unwrap();

    let mut app = headless::app(MaterialPlugin::<Rock>::default());
    for step in [Duration::from_millis(250), Duration::ZERO] {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(step));
        headless::update(&mut app);
    }
    let params = export::RockParams { seed: 5, detail: 0.7 };
    let world = app.world_mut();
    let mesh = Mesh3d(world.add_asset(Plane3d::default().mesh().size(SIDE, SIDE)));
    let material = world.add_asset::<Rock>(Rock { params: UVec4::from_array(params.to_uniform()) });
    world.spawn((mesh, MeshMaterial3d(material)));
    world.spawn(overhead::camera(Vec2::ZERO));

    let arguments = [GRAPH, "--size=256", "--seed=5", "--set=detail=0.7", "--time=0.25"];
    noiseloom::assert_renders("manual", &arguments, &headless::draw(&mut app, "manual", [256; 2]));
}
