//! Numbers that tiling or a loop rounds by more than a tenth are shown.

use crate::conformance::{cases, ordinary_values};
use crate::support::{Sandbox, graph, text};

const BOTH: &str = "tile: true, loop_seconds: 1";

fn remarks(settings: &str, nodes: &str) -> Vec<String> {
    let graph = graph(settings, &format!(r#""noise": Perlin(), {nodes}"#));
    let first_clause = |remark: String| remark.split(", so").next().unwrap().to_owned();
    graph.fitted_fields(graph.size().into()).iter().map(|fitted| first_clause(fitted.to_string())).collect()
}

#[test]
fn every_kind_of_rounding_is_shown() {
    for (nodes, expected) in [
        (
            r#""it": Scroll(source: Link("noise"), velocity: (0.05, 0, 0))"#,
            "`velocity` of (0.05, 0, 0) runs at (1, 0, 0)",
        ),
        (r#""it": Perlin(frequency: (1.3, 8))"#, "`frequency` of (1.3, 8) runs at (2, 8)"),
        (r#""it": Cellular(animate: true, speed: 0.5)"#, "`speed` of 0.5 runs at 2"),
        (r#""it": BlueNoise(animate: true, speed: 0.5)"#, "`speed` of 0.5 runs at 2"),
        (
            r#""n": Perlin(frequency: 3), "kept": Bake(source: Link("n")), "it": Transform(source: Link("kept"), scale: 2)"#,
            "`copies` of 0.5 runs at 1",
        ),
        (r#""it": Checker(count: 3)"#, "`count` of 3 runs at 4"),
        (r#""it": Bricks(bond: Herringbone)"#, "`count` of (4, 10) runs at (4, 12)"),
        (r#""it": Stripes(count: 4, angle: 5)"#, "`angle` of 5 runs at 0"),
        (r#""it": Repeat(count: 2.4)"#, "`count` of 2.4 runs at 2"),
        (r#""it": Advect(cycle: 3)"#, "`cycle` of 3 runs at 1"),
        (r#""t": Time(speed: 0.2), "it": Reroute(value: Link("t", "wave"))"#, "`speed` of 0.2 runs at 1"),
        (
            r#""p": Param(value: 0.7), "f": Math(a: Link("p"), b: 0.7), "it": Perlin(frequency: Link("f"))"#,
            "`frequency` of 1.4 runs at 2",
        ),
        (r#""it": Transform(source: Link("noise"), scale: 3)"#, "`frequency` of 4 runs at 6"),
        (
            r#""n": Perlin(animate: true, speed: 2), "it": Retime(source: Link("n"), speed: 0.25)"#,
            "`speed` of 2 runs at 8",
        ),
    ] {
        assert_eq!(remarks(BOTH, nodes), [expected], "{nodes}");
        assert_eq!(remarks("", nodes), [""; 0], "{nodes}");
    }
}

#[test]
fn small_changes_and_numbers_that_nothing_rounds_are_not() {
    for nodes in [
        r#""it": Perlin(frequency: 4.4)"#,
        r#""it": Time(speed: 0.2)"#,
        r#""small": Pebble(), "it": Transform(source: Link("small"), scale: 3)"#,
        r#""it": Octaves(source: Link("noise"), lacunarity: 1.9)"#,
        r#""stamp": Perlin(frequency: 1.3), "it": Scatter(source: Link("stamp"))"#,
        r#""it": Perlin(frequency: Link("noise"))"#,
    ] {
        assert_eq!(remarks(BOTH, nodes), [""; 0], "{nodes}");
    }
}

#[test]
fn check_shows_the_fitted_value_and_still_passes() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "slow.ron",
        text("loop_seconds: 1", r#""noise": Perlin(), "it": Scroll(source: Link("noise"), velocity: 0.05)"#),
    );
    assert!(sandbox.ok("check slow.ron").contains(r#""it": `velocity` of 0.05 runs at 1"#));
    let json: serde_json::Value = serde_json::from_str(&sandbox.ok("check slow.ron --json")).unwrap();
    assert_eq!(json[0]["fitted"][0]["given"][0], 0.05);
    assert_eq!(json[0]["fitted"][0]["fitted"][0], 1.0);
}

#[test]
fn every_node_can_say_what_it_rounds() {
    let mut rounded = 0;
    for graph in cases(ordinary_values) {
        for fitted in graph.fitted_fields(graph.size().into()) {
            assert!(fitted.fitted.iter().all(|number| number.is_finite()), "{}", graph.text());
            rounded += 1;
        }
    }
    assert!(rounded > 100, "{rounded}");
}
