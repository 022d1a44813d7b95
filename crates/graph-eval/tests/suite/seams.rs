//! Where tiling or a loop is not proved, the seam is measured.

use serde_json::{Value, json};

use crate::support::{Sandbox, graph, text};

const FEEDS: &str = r#""noise": Perlin(animate: true), "turned": Transform(source: Link("noise"), rotation: 30),
    "zero": Param(value: 0), "five": Param(value: 5), "clock": Time(speed: 90), "here": Position(),
    "four": Repeat(source: Link("turned")), "wall": Bricks(), "fine": Perlin(frequency: 100),
    "brick": Bricks(count: 1, offset: 0), "planks": Bricks(count: (1, 6)),
    "comb": Hexagons(), "ramp": LinearRamp(), "grain": WhiteNoise(), "slow": Time(speed: 0.1)"#;

/// Whether there is a proof, and the nodes that are blamed.
fn findings(settings: &str, node: &str) -> (bool, Vec<String>) {
    let graph = graph(settings, &format!(r#"{FEEDS}, "it": {node}"#));
    let seams = graph.checked().outputs().last().unwrap().outgoing[0].seams;
    let blamed = graph.problems().iter().map(|problem| problem.node.clone().unwrap());
    (seams.tiling().or(seams.looping).is_none(), blamed.collect())
}

#[test]
fn one_copy_across_an_axis_tiles_only_if_its_source_does() {
    for node in [
        r#"Repeat(source: Link("turned"), count: 1)"#,
        r#"Repeat(source: Link("turned"), count: (4, 1))"#,
        r#"Repeat(source: Link("turned"), count: 0.2)"#,
        r#"Transform(source: Link("four"), scale: 4, pivot: 0)"#,
    ] {
        assert_eq!(findings("tile: true", node), (false, vec!["turned".to_owned()]), "{node}");
    }
    for (node, blamed) in [
        (r#"SampleAt(source: Link("turned"), position: Link("brick", "local"))"#, "brick"),
        (r#"Scatter(source: Link("turned"), count: 1, jitter: 0, rotation: 0, variation: 0)"#, "it"),
    ] {
        assert_eq!(findings("tile: true", node), (false, vec![blamed.to_owned()]), "{node}");
    }
    for node in [
        r#"SampleAt(source: Link("turned"), position: Link("wall", "local"))"#,
        r#"SampleAt(source: Link("turned"), position: Link("planks", "local"))"#,
        r#"Repeat(source: Link("noise"), count: 1)"#,
        r#"Repeat(source: Link("four"), count: 1)"#,
        r#"Transform(source: Link("four"), scale: 2)"#,
    ] {
        assert_eq!(findings("tile: true", node), (true, vec![]), "{node}");
    }
}

#[test]
fn a_seam_that_does_not_show_is_no_problem() {
    for node in [
        "RadialRamp()",
        r#"Transform(source: Link("noise"), rotation: Link("zero"))"#,
        r#"Transform(source: Link("wall"), rotation: Link("zero"))"#,
        r#"Repeat(source: Link("turned"), count: Link("five"))"#,
        r#"Mix(a: Link("noise"), b: Link("turned"), factor: Link("zero"))"#,
        r#"Math(operation: Sin, a: Link("clock"))"#,
        r#"SampleAt(source: Link("noise"), position: Link("brick", "local"))"#,
        r#"Transform(source: Link("grain"), rotation: 30)"#,
    ] {
        assert_eq!(findings("tile: true, loop_seconds: 4", node), (false, vec![]), "{node}");
    }
}

#[test]
fn a_seam_that_shows_is_one_however_faint_or_busy_the_picture() {
    for (settings, node, blamed) in [
        ("tile: true", r#"Mix(a: Link("wall"), b: Link("turned"), factor: 0.1)"#, "turned"),
        ("tile: true", r#"Transform(source: Link("fine"), rotation: 10)"#, "it"),
        ("tile: true", "RadialRamp(center: (0.8, 0.5), radius: 0.25)", "it"),
        ("tile: true, space: Volume", r#"Reroute(value: Link("here", "z"))"#, "here"),
        ("tile: true", r#"Dither(value: Link("ramp"))"#, "ramp"),
        ("tile: true", r#"Mix(a: Link("turned"), b: Link("grain"), factor: 0.35)"#, "turned"),
        ("tile: true", r#"Mix(a: Link("ramp"), b: Link("grain"), factor: 0.7)"#, "ramp"),
        ("loop_seconds: 4", r#"Circle(radius: 0.02, softness: 0, center: Link("slow"))"#, "slow"),
        ("tile: true, size: 64", r#"Transform(source: Link("comb"), rotation: 30)"#, "it"),
        ("loop_seconds: 3", r#"Math(operation: Sin, a: Link("clock"))"#, "clock"),
    ] {
        assert_eq!(findings(settings, node).1, [blamed], "{node}");
    }
}

#[test]
fn check_says_what_it_measured_and_fails_only_on_a_real_seam() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cut.ron",
        text("tile: true", &format!(r#"{FEEDS}, "it": Repeat(source: Link("turned"), count: 1)"#)),
    );
    sandbox.write("clean.ron", text("tile: true", r#""it": RadialRamp()"#));
    let cut = sandbox.run("check cut.ron");
    assert!(
        cut.status == 1
            && cut.stdout.contains(r#"does not tile, because of "turned", with a measured seam of 0."#)
    );
    assert!(
        sandbox.ok("check clean.ron").contains(r#"tiles as measured, but "it" stands in the way of a proof"#)
    );

    let report: Value =
        serde_json::from_str(&sandbox.run("check --json cut.ron clean.ron embers").stdout).unwrap();
    let found = |graph: usize, key: &str| &report[graph]["outputs"][0][key];
    assert_eq!([0, 1, 2].map(|graph| found(graph, "tiles")), [&json!(false), &json!(true), &json!(true)]);
    assert!(found(0, "tiling_seam").as_f64().unwrap() > 0.05 && found(2, "tiling_seam").is_null());

    let warnings = ["cut", "clean"].map(|name| sandbox.run(&format!("sample {name}.ron --at 0,0")).stderr);
    assert!(warnings[0].contains("does not tile") && warnings[1].is_empty(), "{warnings:?}");
}

#[test]
fn only_the_outputs_asked_for_are_measured() {
    let sandbox = Sandbox::new();
    let nodes = r#""ramp": LinearRamp(), "cut": Output(value: Link("ramp")), "it": Perlin()"#;
    sandbox.write("g.ron", text("tile: true", nodes));
    let warnings = ["cut", "out"].map(|name| sandbox.run(&format!("sample g.ron --output {name} --at 0,0")));
    assert!(warnings[0].stderr.contains("does not tile") && warnings[1].stderr.is_empty());
}

#[test]
fn check_measures_a_volume_at_the_depth_asked_for() {
    let sandbox = Sandbox::new();
    let nodes = r#""here": Position(), "degrees": Math(operation: Multiply, a: Link("here", "z"), b: 360),
        "it": Math(operation: Sin, a: Link("degrees"))"#;
    sandbox.write("g.ron", text("tile: true", nodes));
    let statuses = [64, 16].map(|depth| sandbox.run(&format!("check g.ron --size 64x64x{depth}")).status);
    assert_eq!(statuses, [0, 1]);
}

#[test]
fn a_seam_in_a_colour_counts_for_as_much_as_its_alpha() {
    let problems = |alpha: f32| {
        let nodes = format!(r#""it": Formula(text: "vec4(position, {alpha})", encoding: Color)"#);
        graph("tile: true", &nodes).problems().len()
    };
    assert_eq!([problems(0.0), problems(1.0)], [0, 1]);
}
