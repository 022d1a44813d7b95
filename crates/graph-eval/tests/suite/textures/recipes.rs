//! Runs the commands of `docs/recipes.md` as they are written.

use super::readers::read;
use crate::support::Sandbox;

const PAGE: &str = include_str!("../../../../../docs/recipes.md");
const HEADINGS: [&str; 8] = [
    "A material",
    "Terrain tiles",
    "A cloud volume",
    "A fire flipbook",
    "A smooth explosion",
    "A planet",
    "Fifty variants in CI",
    "Many machines",
];

fn scripts(heading: &str) -> Vec<&'static str> {
    let section = PAGE.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    section.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0).collect()
}

fn run(sandbox: &Sandbox, script: &str, environment: &[(&str, &str)]) {
    let settings: String = environment.iter().map(|(name, value)| format!(" {name}={value}")).collect();
    let run = sandbox.shell(&format!("set -u; export HOME=\"$PWD\"{settings}\n{script}"));
    assert!(run.status == 0 && !run.stderr.contains("warning"), "{script}{}", run.stderr);
}

fn follow(heading: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    run(&sandbox, scripts(heading)[0], &[]);
    sandbox
}

#[test]
fn every_script_on_the_page_is_one_that_is_run_here() {
    assert_eq!(HEADINGS.map(|heading| scripts(heading).len()), [1, 1, 1, 1, 1, 1, 1, 2]);
    assert_eq!(PAGE.matches("```").count(), 2 * 9);
}

#[test]
fn a_material() {
    let sandbox = follow("A material");
    for file in
        ["godot/marble.tres", "unity/marble.mat", "unreal/M_marble.py", "bevy/marble.gltf", "marble.glb"]
    {
        assert!(sandbox.path().join(file).is_file(), "{file}");
    }
    let [color, normal] = read(&sandbox, ["maps/marble_color.dds", "maps/marble_normal.dds"]);
    assert_eq!([color.numbers, normal.numbers], ["BC7", "BC5"]);
    let [up, down] =
        ["unity/marble_normal.png", "unreal/T_marble_N.png"].map(|name| sandbox.png(name).samples);
    let greens = up.iter().zip(&down).skip(1).step_by(3);
    assert!(up != down && greens.into_iter().all(|(up, down)| (255 - up).abs_diff(*down) <= 1));
}

#[test]
fn terrain_tiles() {
    const ROW: usize = 257 * 2;
    let sandbox = follow("Terrain tiles");
    // In both engines, a file's first row is where the tile with the number before it ends.
    for (row, extension) in [("unity/height_x#_z", "raw"), ("unreal/height_x#_y", "r16")] {
        let [first, right, next] = [("0", 0), ("1", 0), ("0", 1)]
            .map(|(x, number)| sandbox.read(&format!("{}{number}.{extension}", row.replace('#', x))));
        assert_eq!(first[256 * ROW..], next[..ROW]);
        assert!(first.chunks(ROW).zip(right.chunks(ROW)).all(|(left, right)| left[ROW - 2..] == right[..2]));
        assert!(first != right && first != next);
    }
    let [unity, unreal] =
        ["unity/height_x1_z0.raw", "unreal/height_x1_y1.r16"].map(|name| sandbox.read(name));
    assert!(unity.rchunks(ROW).eq(unreal.chunks(ROW)));
    assert!(sandbox.png("unity/color_x1_z0.png") == sandbox.png("unreal/color_x1_y1.png"));
}

#[test]
fn a_cloud_volume() {
    let sandbox = follow("A cloud volume");
    let ([volume], atlas) = (read(&sandbox, ["clouds/shape.ktx2"]), sandbox.png("clouds/shape.png"));
    assert_eq!((volume.size, volume.levels.len(), atlas.size, atlas.channels), ([32; 3], 6, [256, 128], 4));
}

#[test]
fn a_fire_flipbook() {
    let sandbox = follow("A fire flipbook");
    let [preview] = read(&sandbox, ["fire/preview.gif"]);
    assert_eq!((preview.milliseconds.len(), preview.milliseconds.iter().sum::<f32>()), (32, 4000.0));
    assert_eq!(sandbox.png("fire/flipbook.png").size, [1024, 512]);
}

#[test]
fn a_smooth_explosion() {
    let sandbox = follow("A smooth explosion");
    let motion = sandbox.png("explosion/color-motion.png");
    assert_eq!([motion.size, sandbox.png("explosion/color.png").size], [[256; 2]; 2]);
    // In the second frame it swells: its left side moves left, and its right side right.
    let sideways = |x: usize| motion.samples[(40 * 256 + 64 + x) * motion.channels];
    assert!(sideways(20) < 32_000 && sideways(44) > 33_500, "{} and {}", sideways(20), sideways(44));
}

#[test]
fn a_planet() {
    let sandbox = follow("A planet");
    let [cube, map] = read(&sandbox, ["planet/cube.dds", "planet/map.exr"]);
    assert_eq!(read(&sandbox, ["planet/cube.ktx2"])[0].levels, cube.levels);
    assert_eq!(sandbox.png("planet/nz.png").size, [128; 2]);
    assert_eq!((cube.faces, cube.levels.len(), map.size), (6, 8, [512, 256, 1]));
}

#[test]
fn fifty_variants() {
    let sandbox = follow("Fifty variants in CI");
    let variants = (1..=50).map(|seed| sandbox.png(&format!("variants/marble-{seed}.png")).samples);
    assert_eq!(variants.collect::<std::collections::HashSet<_>>().len(), 50);
}

/// Holds the tiles that the tasks have written to those of one command.
fn assert_tiles_equal_one_render(sandbox: &Sandbox) {
    sandbox.ok("render alps --output height --size 1025 --tiles 4x4 -o alone/land_x{x}_y{y}.r16");
    run(sandbox, "diff --recursive alone tiles >&2", &[]);
}

#[test]
fn tiles_from_gnu_parallel_equal_one_render() {
    assert_tiles_equal_one_render(&follow("Many machines"));
}

#[test]
fn each_slurm_task_renders_a_tile_of_its_own() {
    let (sandbox, script) = (Sandbox::new(), scripts("Many machines")[1]);
    assert!(script.contains("--array=0-15\n"));
    for task in 0..16 {
        run(&sandbox, script, &[("SLURM_ARRAY_TASK_ID", &task.to_string()), ("SLURM_CPUS_PER_TASK", "4")]);
        assert_eq!(sandbox.path().join("tiles").read_dir().unwrap().count(), task + 1);
    }
    assert_tiles_equal_one_render(&sandbox);
}
