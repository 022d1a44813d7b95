//! What a graph shows of itself as a node and in exports: its Params' help, its seed, and the library of parts.

use graph_eval::Graph;
use graph_eval::internal::{Category, catalogue};
use graph_eval::shader::{Options, Target};

use crate::support::{Sandbox, correlation, graph, image, program, spread, text};
use crate::tint;

#[test]
fn help_and_group_reach_every_export_as_text() {
    let nodes = |help: &str| {
        format!(
            r#""wet": Param(help: {help:?}, group: "Weather"), "next": Param(), "it": Math(a: Link("wet"), b: Link("next"))"#
        )
    };
    for target in Target::ALL.iter().copied() {
        let export = |help| graph("", &nodes(help)).export(target, &Options::new("test")).unwrap();
        assert!(export("How wet\n  it is.").contains("Weather: How wet it is."), "{target:?}");
        let hostile = export("*/ </script> ```\r}\u{2028}evil \\");
        let shown = hostile.lines().find(|line| line.contains("Weather: ")).unwrap();
        assert!(
            shown.trim_start().starts_with("//") && shown.contains("evil") && !shown.ends_with('\\'),
            "{shown}"
        );
        assert!(!["*/", "</", "`"].iter().any(|mark| shown.contains(mark)), "{shown}");
        if target == Target::Wgsl {
            tint::assert_valid(&[hostile]);
        }
    }
}

#[test]
fn a_subgraph_s_seed_varies_what_is_inside_and_not_what_it_is_given() {
    let inner = r#"(nodes: {"in": Input(), "own": Perlin(frequency: 16), "deep": Grunge(),
        "noise": Output(value: Link("own")), "given": Output(value: Link("in")), "nested": Output(value: Link("deep"))})"#;
    let picture = |port: &str, seed: u32| {
        let nodes = format!(
            r#""outer": Perlin(), "n": Subgraph(graph: {inner}, in: Link("outer"), seed: {seed}), "it": Reroute(value: Link("n", "{port}"))"#
        );
        image(&program("size: 64", &nodes), 0.0)
    };
    assert_eq!(picture("given", 7), picture("given", 0));
    assert!(
        ["noise", "nested"].into_iter().all(|port| correlation(&picture(port, 7), &picture(port, 0)) < 0.4)
    );
    for own in ["Param", "Input"] {
        let nodes = format!(
            r#""it": Subgraph(graph: (nodes: {{"Seed": {own}(), "o": Output(value: Link("Seed"))}}), seed: 2.5)"#
        );
        assert_eq!(program("", &nodes).sample([0.0; 3], 0.0)[0], 2.5);
    }
}

#[test]
fn every_part_is_a_described_kind_that_tiles_and_exports_without_textures() {
    let parts = Vec::from_iter(catalogue().iter().filter(|kind| kind.category == Category::Parts));
    assert!(parts.len() >= 20);
    for part in parts {
        assert_eq!(catalogue().iter().filter(|other| other.kind.eq_ignore_ascii_case(part.kind)).count(), 1);
        assert!(!part.aliases.is_empty() && part.help.ends_with('.'), "{}", part.kind);
        assert!(part.fields.iter().all(|field| !field.help.ends_with("of the subgraph.")), "{}", part.kind);
        let used = |fields: &str| {
            graph("size: 96, tile: true", &format!(r#""it": {}({fields})"#, part.kind.to_lowercase()))
        };
        let [plain, reseeded] =
            ["", "seed: 5"].map(|fields| image(&used(fields).compile("out").unwrap(), 0.0));
        assert!(spread(&plain) > 0.02 && plain != reseeded, "{}", part.kind);
        assert_eq!(used("").problems(), [], "{}", part.kind);
        for input in part.fields.iter().filter(|field| field.is_picture()) {
            assert_eq!(used(&format!(r##"{}: "#806040""##, input.name)).problems(), [], "{}", part.kind);
        }
        assert!(used("").export_textures().unwrap().is_empty(), "{}", part.kind);
    }
}

#[test]
fn a_part_needs_no_path_wherever_its_graph_is() {
    let sandbox = Sandbox::new();
    sandbox.write("wall.ron", text("size: 32", r#""it": EdgeWear(amount: 0.7)"#));
    let graph = Graph::load(sandbox.path().join("wall.ron")).unwrap();
    assert_eq!((graph.files().len(), graph.moved_to(None).unwrap().text()), (1, graph.text()));
    assert!(sandbox.ok("nodes edgewear").contains("amount"));
    sandbox.write("slip.ron", text("", r#""it": EdgeWare()"#));
    assert!(sandbox.refused("check slip.ron").contains("did you mean `EdgeWear`?"));
}
