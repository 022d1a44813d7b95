//! Runs the commands of `docs/recipes.md` as they are written.

use super::readers::read;
use crate::support::Sandbox;

const PAGE: &str = include_str!("../../../../../docs/recipes.md");
const HEADINGS: [&str; 7] = [
    "A material",
    "Terrain tiles",
    "A cloud volume",
    "A fire flipbook",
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
    assert_eq!(HEADINGS.map(|heading| scripts(heading).len()), [1, 1, 1, 1, 1, 1, 2]);
    assert_eq!(PAGE.matches("```").count(), 2 * 8);
}

#[test]
fn a_material() {
    let sandbox = follow("A material");
    for prefix in ["godot/", "unity/", "unreal/T_"] {
        for output in ["color", "height", "normal", "roughness"] {
            assert_eq!(sandbox.png(&format!("{prefix}marble_{output}.png")).is_srgb, output == "color");
        }
    }
    let [up, down] =
        ["unity/marble_normal.png", "unreal/T_marble_normal.png"].map(|name| sandbox.png(name).samples);
    let greens = up.iter().zip(&down).skip(1).step_by(3);
    assert!(up != down && greens.into_iter().all(|(up, down)| (u16::MAX - up).abs_diff(*down) <= 1));
}

#[test]
fn terrain_tiles() {
    const ROW: usize = 257 * 2;
    let sandbox = follow("Terrain tiles");
    let [corner, right, below, _] =
        ["x0_y0", "x1_y0", "x0_y1", "x1_y1"].map(|tile| sandbox.read(&format!("terrain/land_{tile}.r16")));
    assert_eq!(corner[256 * ROW..], below[..ROW]);
    assert!(corner.chunks(ROW).zip(right.chunks(ROW)).all(|(left, right)| left[ROW - 2..] == right[..2]));
    assert!(corner != right && corner != below);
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
fn a_planet() {
    let [cube, map] = read(&follow("A planet"), ["planet/cube.dds", "planet/map.exr"]);
    assert_eq!((cube.faces, cube.levels.len(), map.size), (6, 8, [512, 256, 1]));
}

#[test]
fn fifty_variants() {
    let sandbox = follow("Fifty variants in CI");
    let variants = (1..=50).map(|seed| sandbox.png(&format!("variants/marble-{seed}.png")).samples);
    assert_eq!(variants.collect::<std::collections::HashSet<_>>().len(), 50);
}

#[test]
fn strips_from_gnu_parallel_equal_one_render() {
    let sandbox = follow("Many machines");
    sandbox.ok("render eroded-terrain --output height --size 512 -o whole.r16");
    assert!(sandbox.read("land.r16") == sandbox.read("whole.r16"));
}

#[test]
fn a_slurm_task_renders_its_own_frames() {
    let sandbox = Sandbox::new();
    run(
        &sandbox,
        scripts("Many machines")[1],
        &[("SLURM_ARRAY_TASK_ID", "11"), ("SLURM_CPUS_PER_TASK", "4")],
    );
    assert_eq!(sandbox.path().join("frames").read_dir().unwrap().count(), 8);
    sandbox.ok("render fire --size 64 --time 3.75 -o alone.exr");
    assert!(sandbox.read("frames/fire-0090.exr") == sandbox.read("alone.exr"));
}
