//! `check --explain`, and the page that teaches with it.

use graph_eval::examples;

use crate::support::{Sandbox, text};

/// What stands between the fences of each block of a language.
fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = include_str!("../../../../docs/architecture.md").split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_architecture_page_shows_what_its_graph_compiles_to() {
    let sandbox = Sandbox::new();
    sandbox.write("hills.ron", blocks("ron")[0]);
    let (explanation, listings) = (sandbox.ok("check hills.ron --explain"), blocks("text"));
    assert_eq!(listings.len(), 2);
    assert!(listings.iter().all(|listing| explanation.contains(listing)), "{explanation}");
}

#[test]
fn every_example_is_explained_after_what_check_says_anyway() {
    let sandbox = Sandbox::new();
    for example in examples() {
        let explanation = sandbox.ok(&format!("check {} --explain", example.name));
        let rest = explanation.strip_prefix(&sandbox.ok(&format!("check {}", example.name))).unwrap();
        assert!(rest.starts_with("\n# IR of pass ") && rest.contains("\nresults: "), "{explanation}");
    }
}

#[test]
fn pairs_cells_and_phases_are_named() {
    let deep = r#""noise": ValueNoise(), "inner": Turbulence(source: Link("noise"), count: 7, lacunarity: 1.1),
        "it": Octaves(source: Link("inner"), count: 20, lacunarity: 1.1, seed_step: 1)"#;
    for (nodes, heading) in [
        (
            r#""noise": Perlin(), "it": NormalMap(height: Link("noise"))"#,
            "pair 1, a tape that runs once for both sides along y:",
        ),
        (r#""it": Spots()"#, "per row of cells, when r"),
        (deep, "per sample, phase 2:"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("g.ron", text("", nodes));
        assert!(sandbox.ok("check g.ron --explain").contains(heading), "{heading}");
    }
}

#[test]
fn a_name_stays_on_its_line_and_a_broken_output_is_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "g.ron",
        text("", r#""a\nb": Perlin(), "it": Invert(value: Link("a\nb")), "bad": Output(value: Link("x"))"#),
    );
    let run = sandbox.run("check g.ron --explain");
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains(r#" "a\nb""#) && !run.stdout.contains("bad"), "{}", run.stdout);
}
