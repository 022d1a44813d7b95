//! Grids of terrain tiles.

use std::ops::ControlFlow;
use std::sync::Mutex;

use graph_eval::texture::{Options, Plan};

use super::sandbox;
use crate::support::{Sandbox, graph};

const FILTERED: &str = r#""noise": Perlin(animate: true), "fill": FloodFill(source: Link("noise")),
    "soft": Blur(source: Link("fill", "area"), radius: 0.03), "it": Mix(a: Link("soft"), b: Link("noise"))"#;

#[test]
fn each_tile_is_its_part_of_one_render_at_corners() {
    let sandbox = sandbox("", FILTERED);
    for flags in ["--depth 16", "--depth 8 --dither", "--supersample 2"] {
        sandbox.ok(&format!("render g.ron --size 211x141 --corners -o whole.png {flags}"));
        sandbox.ok(&format!("render g.ron --size 211x141 --tiles 3x4 {flags}"));
        let whole = sandbox.png("whole.png").samples;
        for (x, y) in (0..4).flat_map(|y| (0..3).map(move |x| (x, y))) {
            let rows = whole.chunks(211).skip(35 * y).take(36);
            let expected: Vec<u16> = rows.flat_map(|row| &row[70 * x..][..71]).copied().collect();
            assert!(sandbox.png(&format!("g-out_x{x}_y{y}.png")).samples == expected, "{flags}: {x},{y}");
        }
    }
    assert_eq!(sandbox.files().len(), 2 + 12);
}

#[test]
fn the_graphs_own_size_is_rounded_to_one_that_divides() {
    for (size, tiles, expected) in [
        ("1024", "4x4", [257, 257]),
        ("1025", "4x4", [257, 257]),
        ("(200, 100)", "3x3", [68, 34]),
        ("1", "4x4", [2, 2]),
        ("65536", "1024x1024", [64, 64]),
    ] {
        let sandbox = sandbox(&format!("size: {size}"), r#""it": Perlin()"#);
        sandbox.ok(&format!("render g.ron --tiles {tiles} --tile 1,1 -o a.png"));
        assert_eq!(sandbox.png("a.png").size, expected, "{size}");
    }
}

#[test]
fn one_tile_keeps_its_numbers_and_the_rest_resume_round_it() {
    let sandbox = sandbox("size: 60", FILTERED);
    let render = "render g.ron --tiles 2x3 -o x{x}-y{y}-z{z}.r32";
    sandbox.ok(&format!("{render} --tile 1,0"));
    assert_eq!(sandbox.files(), ["g.ron", "x1-y0-z2.r32"]);
    let alone = sandbox.read("x1-y0-z2.r32");

    let messages = sandbox.run(&format!("{render} --skip-existing")).stderr;
    assert!(messages.matches("wrote").count() == 5 && messages.contains("skipped 1 file"), "{messages}");
    sandbox.ok(render);
    assert!(sandbox.read("x1-y0-z2.r32") == alone && sandbox.read("x1-y2-z0.r32") != alone);
}

#[test]
fn a_sphere_is_cut_only_if_it_is_asked_for_flat() {
    let sandbox = sandbox("size: 8, space: Sphere", r#""it": Perlin()"#);
    assert!(sandbox.refused("render g.ron --tiles 2x2").contains("ask for the flat projection"));
    sandbox.ok("render g.ron --tiles 2x2 --projection flat");
}

#[test]
fn tiles_combine_with_seeds_and_frames_and_make_steady_progress() {
    let (sandbox, mut options) = (Sandbox::new(), Options::default());
    (options.tiles, options.seeds, options.frames) = (Some([3, 2]), Some(1..=2), Some(2));
    let graph = graph("size: 12, loop_seconds: 1", r#""it": Perlin(animate: true)"#);
    let plan = Plan::new(&graph, "g", &sandbox.path().join("{seed}-{frame}-{y}-{x}.r16"), &options).unwrap();
    let shares = Mutex::new(Vec::new());
    plan.run(|share| {
        shares.lock().unwrap().push(share);
        ControlFlow::Continue(())
    })
    .unwrap();
    let (files, shares) = (sandbox.files(), shares.into_inner().unwrap());
    assert!(files.len() == 24 && plan.paths().eq(files.iter().map(|name| sandbox.path().join(name))));
    assert!(shares.windows(2).all(|pair| (0.0..0.05).contains(&(pair[1] - pair[0]))), "{shares:?}");
    assert_eq!(shares.last(), Some(&1.0));
}
