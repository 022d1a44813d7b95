//! Clear texels take the colour of the shapes beside them, so that a GPU's filter draws no rim.

use std::ops::ControlFlow;
use std::sync::Mutex;

use graph_eval::texture::{Options, Plan};

use super::readers::{Found, read, read_all};
use super::{sandbox, to_srgb};
use crate::support::{Sandbox, assert_close, graph};

const YELLOW: [f32; 3] = [1.0, 1.0, 0.0];

/// Yellow blots of many sizes, on a `ground`.
fn blots(ground: &str) -> String {
    format!(
        r##""noise": ValueNoise(frequency: 4, dimensions: 3, animate: true),
        "it": Compare(a: Link("noise"), b: 0.76, then: "#ffff00", otherwise: {ground})"##
    )
}

fn blots_on_black(settings: &str) -> Sandbox {
    sandbox(settings, &blots("Color(0, 0, 0, 0)"))
}

/// Which texels a filter blends.
#[derive(Clone, Copy)]
enum Shape {
    /// Along which axes it wraps.
    Grid([bool; 3]),
    Cube,
}

const CLAMPED: Shape = Shape::Grid([false; 3]);
const TILING: Shape = Shape::Grid([true; 3]);

impl Shape {
    /// The centre of a texel, in half texels.
    fn center(self, [width, height, _]: [i32; 3], index: i32) -> [i32; 3] {
        let (u, v, layer) = (
            2 * (index % width) + 1 - width,
            2 * (index / width % height) + 1 - height,
            index / width / height,
        );
        match (self, layer) {
            (Self::Grid(_), _) => [u, v, 2 * layer],
            (Self::Cube, 0) => [width, -v, -u],
            (Self::Cube, 1) => [-width, -v, u],
            (Self::Cube, 2) => [u, width, v],
            (Self::Cube, 3) => [u, -width, -v],
            (Self::Cube, 4) => [u, -v, width],
            (Self::Cube, _) => [-u, -v, -width],
        }
    }

    fn touch(self, size: [i32; 3], here: [i32; 3], there: [i32; 3]) -> bool {
        (0..3).all(|axis| {
            let gap = (here[axis] - there[axis]).abs();
            gap <= 2 || matches!(self, Self::Grid(wraps) if wraps[axis] && 2 * size[axis] - gap <= 2)
        })
    }
}

/// For each texel, whether it is clear and touches one that is not.
fn rim(level: &[f32], size: [i32; 3], shape: Shape) -> Vec<bool> {
    let texels =
        || (0..).map(|index| shape.center(size, index)).zip(level.chunks(4).map(|texel| texel[3] > 0.0));
    let visible: Vec<_> = texels().filter(|&(_, is_visible)| is_visible).map(|(center, _)| center).collect();
    texels()
        .map(|(here, is_visible)| !is_visible && visible.iter().any(|&there| shape.touch(size, here, there)))
        .collect()
}

/// Also that the first two levels have a rim to check.
#[track_caller]
fn assert_rims_are_yellow(found: &Found, shape: Shape, label: &str) {
    for (index, level) in found.levels.iter().enumerate() {
        let rim = rim(level, found.size.map(|side| (side as i32 >> index).max(1)), shape);
        assert!(index > 1 || rim.contains(&true), "{label}: level {index} has no rim");
        for (place, (texel, is_rim)) in level.chunks(4).zip(rim).enumerate() {
            assert!(
                !(is_rim || texel[3] > 0.0) || texel[..3] == YELLOW,
                "{label}: {texel:?} at {place} of level {index}"
            );
        }
    }
}

#[test]
fn a_cut_out_has_no_dark_rim_in_any_format_or_level() {
    let sandbox = sandbox(
        "size: (50, 70)",
        r##""disc": Circle(softness: 0),
        "yellow": Colorize(value: Link("disc"), stops: [(0, "#ffff0000"), (1, "#ffff00ff")], space: Linear),
        "it": Scatter(source: Link("yellow"), count: 3)"##,
    );
    let files = [
        ("a.png", "--depth 8"),
        ("b.png", "--depth 16"),
        ("c.png", "--supersample 2"),
        ("a.tif", "--depth 32"),
        ("a.tga", "--backend gpu"),
        ("a.webp", "--depth 8"),
        ("a.dds", "--mips"),
        ("b.dds", "--mips --depth 32"),
        ("a.ktx2", "--mips"),
        ("b.ktx2", "--mips --depth 16"),
    ];
    files.iter().for_each(|(name, flags)| drop(sandbox.ok(&format!("render g.ron -o {name} {flags}"))));
    let names = files.map(|(name, _)| name);
    let (others, ktx2) = names.split_at(8);
    for (found, name) in read_all(&sandbox, others).into_iter().chain(read_all(&sandbox, ktx2)).zip(names) {
        assert_rims_are_yellow(&found, CLAMPED, name);
    }
}

#[test]
fn rims_continue_across_tiles_slices_and_faces() {
    let sandbox = blots_on_black("tile: true");
    let cases = [
        ("--size 43x30", TILING),
        ("--size 12x12x13", TILING),
        ("--size 16 --projection cube", Shape::Cube),
        ("--size 48x24 --projection equirect", Shape::Grid([true, false, false])),
    ];
    let mut files = Vec::new();
    for (index, (flags, shape)) in cases.into_iter().enumerate() {
        sandbox.ok(&format!("render g.ron --mips --seeds 1..4 {flags} -o {index}-{{seed}}.dds"));
        files.extend((1..=4).map(|seed| (format!("{index}-{seed}.dds"), shape)));
    }
    let names: Vec<&String> = files.iter().map(|(name, _)| name).collect();
    for (found, (name, shape)) in read_all(&sandbox, &names).iter().zip(&files) {
        assert_rims_are_yellow(found, *shape, name);
    }
}

#[test]
fn a_speck_of_one_texel_colours_its_neighbours_on_the_next_face() {
    let sandbox = blots_on_black("");
    sandbox.ok("render g.ron --size 16 --projection cube --set noise.frequency=50 -o a.dds");
    let [found] = read(&sandbox, ["a.dds"]);
    assert_rims_are_yellow(&found, Shape::Cube, "specks");
}

#[test]
fn a_texel_whose_alpha_rounds_to_zero_is_clear() {
    let sandbox = sandbox("size: 40", &blots("Color(0, 0, 0, 0.0015)"));
    sandbox.ok("render g.ron --mips -o a.dds");
    sandbox.ok("render g.ron --depth 16 -o a.png");
    let [rounded, fine] = read(&sandbox, ["a.dds", "a.png"]);
    let first = &rounded.levels[0];
    let rim = rim(first, [40, 40, 1], CLAMPED);
    assert!(rim.contains(&true));
    assert!(first.chunks(4).zip(rim).all(|(texel, is_rim)| !is_rim || texel[..3] == YELLOW));
    // At 16 bits the same ground is visible, and keeps its own colour.
    assert!(fine.levels[0].chunks(4).all(|texel| texel[3] == 1.0 || texel[..3] == [0.0; 3]));
}

#[test]
fn a_texel_that_dithering_makes_clear_has_a_colour_too() {
    // Three quarters of a level.
    let sandbox = sandbox("size: 40", &blots("Color(0, 0, 0, 0.003)"));
    sandbox.ok("render g.ron --dither -o a.png");
    let samples = sandbox.png("a.png").samples;
    let pairs = samples.chunks(4 * 40).flat_map(|row| row.chunks(4).zip(row.chunks(4).skip(1)));
    let rim: Vec<_> = pairs.filter(|(left, right)| left[3] == 255 && right[3] == 0).collect();
    assert!(!rim.is_empty() && rim.iter().all(|(_, clear)| clear[0] > 250), "{rim:?}");
}

#[test]
fn between_two_shapes_the_colour_is_their_mean_by_alpha() {
    let sandbox = sandbox(
        "",
        r#""p": Position(), "right": Compare(a: Link("p", "x"), b: 2, then: Color(0, 0, 1, 0.25), otherwise: Color(0, 1, 0, 0)),
        "it": Compare(a: Link("p", "x"), b: 1, then: Link("right"), otherwise: Color(1, 0, 0, 0.75))"#,
    );
    sandbox.ok("render g.ron --size 3x1 --depth 16 -o a.png");
    let [found] = read(&sandbox, ["a.png"]);
    let expected = [[1.0, 0.0, 0.0, 0.75], [to_srgb(0.75), 0.0, to_srgb(0.25), 0.0], [0.0, 0.0, 1.0, 0.25]];
    assert_close(&found.levels[0], expected.as_flattened(), 1e-4);
}

#[test]
fn data_is_never_bled() {
    let nodes = r#""noise": ValueNoise(), "it": Compare(a: Link("noise"), then: (1, 1, 0, 1), otherwise: (0, 0, 0, 0))"#;
    let sandbox = sandbox("size: 32", nodes);
    sandbox.ok("render g.ron --mips -o a.dds");
    let [found] = read(&sandbox, ["a.dds"]);
    assert!(rim(&found.levels[1], [16, 16, 1], CLAMPED).contains(&true));
    assert!(found.levels.concat().chunks(4).all(|texel| texel[0] == texel[3]));
}

#[test]
fn regions_threads_and_sheets_change_no_texel() {
    let sandbox = sandbox(
        "loop_seconds: 4",
        r#""noise": ValueNoise(frequency: 5, dimensions: 3, animate: true), "tint": CosinePalette(value: Link("noise")),
        "it": Compare(a: Link("noise"), b: 0.65, then: Link("tint"), otherwise: Color(0, 0, 0, 0))"#,
    );
    let render = |flags: &str| {
        sandbox.ok(&format!("render g.ron -o a.png {flags}"));
        sandbox.png("a.png").samples
    };
    for (flags, cells) in
        [("--size 40", 1), ("--size 40 --projection cube --sheet 1x6", 6), ("--size 40x40x3 --sheet 1x3", 3)]
    {
        let whole = render(&format!("{flags} --threads 1"));
        assert!(whole.chunks(4).any(|texel| texel[3] == 0 && texel[..3] != [0; 3]));
        assert!(whole == render(&format!("{flags} --threads 5")), "{flags}");
        let rows = whole.chunks(whole.len() / cells).flat_map(|cell| cell.chunks(4 * 40).skip(19));
        let part: Vec<u16> = rows.flat_map(|row| &row[..4 * 23]).copied().collect();
        assert!(part == render(&format!("{flags} --region 0,19,23,40")), "{flags}");
    }
    let frames = ["0", "2"].map(|time| render(&format!("--size 40 --time {time}")));
    assert!(render("--size 40 --frames 2 --sheet 1x2") == frames.concat());
    // The border of this region would lie past the last pixel that has a number.
    render("--size 40 --region 2147483640,-2147483648,2147483647,-2147483640");
}

#[test]
fn sampling_the_neighbours_does_not_hurry_the_progress() {
    let (sandbox, mut options) = (Sandbox::new(), Options::default());
    options.size = Some([8, 8, 20]);
    let graph = graph("", &blots("Color(0, 0, 0, 0)"));
    let (plan, shares) =
        (Plan::new(&graph, "g", &sandbox.path().join("a.dds"), &options).unwrap(), Mutex::new(Vec::new()));
    plan.run(|share| {
        shares.lock().unwrap().push(share);
        ControlFlow::Continue(())
    })
    .unwrap();
    let mut shares = shares.into_inner().unwrap();
    shares.dedup_by(|later, earlier| (*later - *earlier).abs() < 1e-4);
    assert_close(&shares, &(0..=20).map(|slice| slice as f32 / 20.0).collect::<Vec<_>>(), 1e-4);
}
