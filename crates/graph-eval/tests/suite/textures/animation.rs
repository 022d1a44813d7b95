use super::readers::read;
use super::{EVERY_TYPE, floats, heights, sandbox, sandbox_of};
use crate::support::assert_close;

const TIME: &str = r#""it": Time()"#;

#[test]
fn frame_k_is_at_k_times_the_duration_over_the_frames() {
    let sandbox = sandbox("size: 1, loop_seconds: 2", TIME);
    for (flags, times) in [
        ("--sheet 4x1", &[0.0, 0.5, 1.0, 1.5][..]),
        ("--sheet 4x1 --duration 1", &[0.0, 0.25, 0.5, 0.75]),
        ("--sheet 4x1 --time -3", &[-3.0, -2.5, -2.0, -1.5]),
        ("--sheet 2x1 --frame-range 1..2", &[0.5, 1.0]),
        ("--frame-range 3", &[1.5]),
    ] {
        assert_eq!(heights(&sandbox, &format!("--frames 4 {flags}")), times, "{flags}");
    }
}

#[test]
fn a_flipbook_is_filled_row_by_row_with_frames_of_the_given_size() {
    let sandbox = sandbox_of(EVERY_TYPE);
    // Bands of 16 rows start in the middle of cells.
    let flags = "--output float --size 7x11 --frames 8 --duration 3";
    sandbox.ok(&format!("render g.ron {flags} -o {{frame}}.r32"));
    let mut frames: Vec<_> = (0..8).map(|frame| floats(&sandbox.read(&format!("000{frame}.r32")))).collect();
    assert_eq!(frames[4], heights(&sandbox, "--output float --size 7x11 --time 1.5"));

    frames.resize(12, vec![0.0; 77]);
    let expected = (0..21 * 44)
        .map(|index| (index % 21, index / 21))
        .map(|(x, y)| frames[y / 11 * 3 + x / 7][y % 11 * 7 + x % 7]);
    assert_eq!(heights(&sandbox, &format!("{flags} --sheet 3x4")), expected.collect::<Vec<_>>());
}

#[test]
fn a_range_of_frames_keeps_their_numbers_and_names_sort_in_order() {
    let sandbox = sandbox("size: 1", TIME);
    sandbox.ok("render g.ron --frames 20000 --duration 20000 --frame-range 9999..10000 -o {frame}.r32");
    assert_eq!(sandbox.files(), ["09999.r32", "10000.r32", "g.ron"]);
    assert_eq!(floats(&sandbox.read("10000.r32")), [10_000.0]);
}

#[test]
fn the_step_from_the_last_frame_to_the_first_is_like_any_other() {
    let sandbox = sandbox("size: 16, loop_seconds: 3", r#""it": ValueNoise(animate: true)"#);
    let values = heights(&sandbox, "--frames 24 --sheet 1x24");
    let frames: Vec<&[f32]> = values.chunks(256).collect();
    let step = |from: usize| {
        frames[from].iter().zip(frames[(from + 1) % 24]).map(|(a, b)| (a - b).abs()).sum::<f32>()
    };
    let (least, most) =
        (0..23).map(step).fold((f32::MAX, 0.0_f32), |(least, most), step| (least.min(step), most.max(step)));
    assert!((least * 0.5..most * 1.5).contains(&step(23)), "{} against {least}..{most}", step(23));
}

#[test]
fn an_animated_png_or_gif_plays_the_frames_for_the_duration_and_loops() {
    let sandbox = sandbox_of(EVERY_TYPE);
    let flags = "--output float --size 9x20 --frames 3 --duration 1";
    let grey = heights(&sandbox, &format!("{flags} --sheet 1x3"));
    let expected: Vec<f32> = grey.iter().flat_map(|&grey| [grey, grey, grey, 1.0]).collect();
    for name in ["a.png", "a.gif"] {
        sandbox.ok(&format!("render g.ron {flags} --depth 8 -o {name}"));
    }
    let delays = [[1000.0 / 3.0; 3], [330.0, 340.0, 330.0]];
    for (found, milliseconds) in read(&sandbox, ["a.png", "a.gif"]).into_iter().zip(delays) {
        assert_eq!((found.size, found.loops), ([9, 20, 1], true));
        assert_close(&found.milliseconds, &milliseconds, 0.01);
        assert_close(&found.levels[0], &expected, 0.51 / 255.0);
    }
}

#[test]
fn a_frame_replaces_the_one_before_even_where_it_is_clear() {
    // The left pixel is solid in the first frame, and the right in the second.
    let nodes = r##""t": Time(), "p": Position(), "sum": Math(a: Link("t"), b: Link("p", "x")),
        "it": Colorize(value: Link("sum"), stops: [(0.5, "#ff8000ff"), (1.5, "#ff800033"), (2.5, "#ff8000ff")])"##;
    let sandbox = sandbox("size: (2, 1), loop_seconds: 2", nodes);
    for name in ["a.png", "a.gif"] {
        sandbox.ok(&format!("render g.ron --frames 2 -o {name}"));
    }
    let [png, gif] = read(&sandbox, ["a.png", "a.gif"]);
    assert_eq!(png.color, "srgb");
    for (found, clear) in [(png, 0.2), (gif, 0.0)] {
        let (pixels, _) = found.levels[0].as_chunks::<4>();
        assert_eq!([pixels[0], pixels[3]], [[1.0, 128.0 / 255.0, 0.0, 1.0]; 2]);
        assert_eq!([pixels[1][3], pixels[2][3]], [clear; 2]);
    }
}

#[test]
fn an_animated_volume_is_a_volume_for_each_frame() {
    let sandbox = sandbox_of(EVERY_TYPE);
    let flags = "--output float --size 4x4x3 --depth 32";
    sandbox.ok(&format!("render g.ron {flags} --frames 2 --duration 1 -o {{frame}}.dds"));
    sandbox.ok(&format!("render g.ron {flags} --time 0.5 -o still.dds"));
    assert_eq!(sandbox.read("0001.dds"), sandbox.read("still.dds"));
    assert_ne!(sandbox.read("0000.dds"), sandbox.read("still.dds"));
}

#[test]
fn a_frame_that_falls_on_a_step_shows_it() {
    let counter = r#""clock": Time(), "ticks": Math(operation: Multiply, a: Link("clock"), b: 30),
        "it": Math(operation: Floor, a: Link("ticks"))"#;
    let counted = heights(&sandbox("size: 1", counter), "--frames 120 --duration 4 --sheet 120x1");
    assert_eq!(counted, (0..120).map(|frame| frame as f32).collect::<Vec<_>>());

    let grain =
        sandbox("size: 2, loop_seconds: 4", r#""it": WhiteNoise(animate: true, speed: 30, stagger: false)"#);
    let values = heights(&grain, "--frames 120 --sheet 1x120");
    assert!(values.as_chunks::<4>().0.windows(2).all(|frames| frames[0] != frames[1]));
}

#[test]
fn the_frames_of_a_loop_are_the_same_a_week_later() {
    let sandbox = sandbox("size: 2, loop_seconds: 4", r#""it": Perlin(frequency: 3, animate: true)"#);
    let [first, late] =
        [0, 604_800].map(|time| heights(&sandbox, &format!("--frames 120 --sheet 1x120 --time {time}")));
    assert_close(&late, &first, 1e-6);
}
