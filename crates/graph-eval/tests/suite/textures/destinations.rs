//! No result replaces another, or a file that was read.

use std::fs;
use std::ops::ControlFlow;
use std::os::unix::fs::symlink;

use graph_eval::texture::{Options, Plan};
use graph_eval::{Error, Graph};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{sandbox, sandbox_of};
use crate::support::{Sandbox, text};

const NOISE: &str = r#""it": ValueNoise()"#;

fn with_outputs(names: &[&str]) -> String {
    let outputs: String = names.iter().map(|name| format!("{name:?}: Output(),")).collect();
    format!("(settings: (size: 1, loop_seconds: 1), nodes: {{{outputs}}})")
}

/// The message, of a command that must leave the folder as it is.
#[track_caller]
fn refusal(sandbox: &Sandbox, arguments: &str) -> String {
    let state = || {
        let names = sandbox.files().into_iter();
        names.map(|name| (fs::read(sandbox.path().join(&name)).ok(), name)).collect::<Vec<_>>()
    };
    let before = state();
    // The limit ends a long batch that should never have begun.
    let run = sandbox.shell(&format!("ulimit -t 20; noiseloom {arguments}"));
    assert!(run.status == 1 && state() == before, "{arguments}: {}", run.stderr);
    run.stderr
}

#[test]
fn no_verb_replaces_a_graph_or_its_subgraphs_under_any_name() {
    for (verb, extension) in [("render", "png"), ("export", "txt")] {
        let sandbox = Sandbox::new();
        let [graph, part, deep] = ["graph", "part", "deep"].map(|name| format!("{name}.{extension}"));
        let inline = text("", &format!(r#""it": Subgraph(file: "{deep}")"#));
        sandbox.write(&graph, text("size: 1", &format!(r#""it": Subgraph(file: "{part}")"#)));
        sandbox.write(&part, text("", &format!(r#""it": Subgraph(graph: {inline})"#)));
        sandbox.write(&deep, text("", NOISE));
        symlink(".", sandbox.path().join("here")).unwrap();
        for file in [&graph, &part, &deep] {
            symlink(file, sandbox.path().join(format!("soft-{file}"))).unwrap();
            fs::hard_link(sandbox.path().join(file), sandbox.path().join(format!("hard-{file}"))).unwrap();
            for start in ["", "./", "$PWD/", "new/../", "here/", "new/../here/", "soft-", "hard-"] {
                let message = refusal(&sandbox, &format!("{verb} {graph} -o {start}{file}"));
                assert!(message.contains("would replace the graph"), "{message}");
            }
        }
    }
}

#[test]
fn one_graph_does_not_replace_another_of_the_command_even_if_that_one_fails() {
    let sandbox = sandbox("size: 1", NOISE);
    sandbox.write("user.ron", text("", r#""it": Subgraph(file: "g.png", nonsense: 1)"#));
    for contents in [text("", NOISE), "(nodes: { // half typed".to_owned()] {
        sandbox.write("g.png", contents);
        for other in ["g.png", "user.ron"] {
            let message = refusal(&sandbox, &format!("render g.ron {other} --output out -o {{graph}}.png"));
            assert!(message.contains("would replace the graph"), "{message}");
        }
    }
}

#[test]
fn a_plan_refuses_its_graph_s_file_however_late_in_a_batch() {
    let (sandbox, mut options) = (Sandbox::new(), Options::default());
    sandbox.write("3000000000.png", text("", NOISE));
    let graph = Graph::load(sandbox.path().join("3000000000.png")).unwrap();
    options.seeds = Some(0..=u32::MAX);
    let plan = Plan::new(&graph, "g", &sandbox.path().join("{seed}.png"), &options);
    assert!(matches!(plan, Err(Error::Write(path, _)) if path.ends_with("3000000000.png")));
}

#[test]
fn names_that_run_into_each_other_are_refused_however_far_apart_their_files_are() {
    for (outputs, flags, path) in [
        (["mask", "mask1"], "--seeds 1..11 -o {output}{seed}.png", "mask11.png"),
        (["mask", "mask1"], "--seeds 5000..15000 -o {output}{seed}.png", "mask15000.png"),
        (["a", "A4"], "--seeds 200000000..4200000000 -o {output}{seed}/x.png", "A4200000000/x.png"),
        (["x", "7x"], "--seeds 90000..900007 -o {seed}{output}.png", "900007x.png"),
        (["a", "a1"], "--frames 2000 --seeds 1..11 -o {output}{frame}{seed}.png", "a100011.png"),
        (["a", "a1"], "--size 1x1x2000 --seeds 1..11 -o {output}{slice}{seed}.png", "a100011.png"),
        (["a", "a1"], "--projection cube --seeds 5000..15000 -o {output}{seed}{face}.png", "a15000px.png"),
    ] {
        let message = refusal(&sandbox_of(&with_outputs(&outputs)), &format!("render g.ron {flags}"));
        assert!(message.contains(&format!("would both be written to {path}")), "{message}");
    }

    let sandbox = sandbox_of(&with_outputs(&["out"]));
    sandbox.write("g1.ron", sandbox.read("g.ron"));
    let message = refusal(&sandbox, "render g.ron g1.ron --seeds 5000..15000 -o {graph}{seed}.png");
    assert!(message.contains("would both be written to g15000.png"), "{message}");
}

#[test]
fn a_placeholder_that_the_path_climbs_back_out_of_tells_nothing_apart() {
    let sandbox = sandbox_of(&with_outputs(&["a", "b"]));
    for flags in [
        "-o {output}/../x.png",
        "-o {output}/in/../../x.png",
        "--seeds 1..2 -o {seed}/../{output}.png",
        "--frames 2 -o {frame}/../{output}.png",
        "--size 1x1x2 -o {slice}/../{output}.dds",
        "--projection cube -o {face}/../{output}.dds",
    ] {
        assert!(refusal(&sandbox, &format!("render g.ron {flags}")).contains("the same file"));
    }
    sandbox.ok("render g.ron -o {output}/../{output}.png");
    assert_eq!(sandbox.files(), ["a.png", "b.png", "g.ron"]);
}

#[test]
fn links_that_join_two_results_are_refused_even_if_their_target_is_yet_to_be_made() {
    let batch = "--output a --seeds 0..4000000000";
    for (links, flags) in [
        (&[("b", "a")][..], "-o {output}/x.png".to_owned()),
        (&[("a", "far"), ("b", "far")], "-o {output}/x.png".to_owned()),
        (&[("b.png", "a.png")], "-o {output}.png".to_owned()),
        (&[("900000.png", "800000.png")], format!("{batch} -o {{seed}}.png")),
        (&[("900000", "far"), ("800000", "far")], format!("{batch} --frames 2 -o {{seed}}/{{frame}}.png")),
    ] {
        let sandbox = sandbox_of(&with_outputs(&["a", "b"]));
        fs::create_dir(sandbox.path().join("far")).unwrap();
        links.iter().for_each(|(link, target)| symlink(target, sandbox.path().join(link)).unwrap());
        let message = refusal(&sandbox, &format!("render g.ron {flags}"));
        assert!(message.contains("would both be written") && message.contains("a link"), "{message}");
    }
}

#[test]
fn links_that_keep_results_apart_are_written_through() {
    let sandbox = sandbox_of(&with_outputs(&["a", "b"]));
    symlink("first.png", sandbox.path().join("a.png")).unwrap();
    symlink("second.png", sandbox.path().join("b.png")).unwrap();
    sandbox.ok("render g.ron -o {output}.png");
    assert_eq!(sandbox.files(), ["a.png", "b.png", "first.png", "g.ron", "second.png"]);
}

#[test]
fn a_link_that_appears_during_a_run_fails_its_file_and_spares_the_earlier_one() {
    let (sandbox, mut options) = (sandbox("size: 4", NOISE), Options::default());
    options.seeds = Some(1..=2);
    let graph = Graph::load(sandbox.path().join("g.ron")).unwrap();
    let plan = Plan::new(&graph, "g", &sandbox.path().join("{seed}.png"), &options).unwrap();
    let outcome = plan.run(|_| {
        drop(symlink("1.png", sandbox.path().join("2.png")));
        ControlFlow::Continue(())
    });
    assert!(outcome.unwrap_err().to_string().contains("would both be written"));
    sandbox.ok("render g.ron --seed 1 -o alone.png");
    assert_eq!(sandbox.read("1.png"), sandbox.read("alone.png"));
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_plan_is_refused_exactly_when_a_list_of_its_paths_has_one_twice(
        names in prop::collection::btree_set("1?[a1]1?", 2..4),
        parts in (prop::sample::select(vec!["", "1", "-", "{seed}", "{frame}"]))
            .prop_flat_map(|extra| Just(vec!["{output}", "{seed}", "{frame}", extra]).prop_shuffle()),
        first in 0..13u32,
        count in 1..13u32,
    ) {
        let (sandbox, mut options) = (Sandbox::new(), Options::default());
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let (graph, pattern) = (Graph::parse(&with_outputs(&names)).unwrap(), parts.concat() + ".png");
        (options.seeds, options.frames) = (Some(first..=first + count), Some(2));

        let mut paths = Vec::new();
        for name in names {
            for seed in first..=first + count {
                let path = pattern.replace("{output}", name).replace("{seed}", &seed.to_string());
                paths.extend(["0000", "0001"].map(|frame| path.replace("{frame}", frame)));
            }
        }
        paths.sort();
        let has_clash = paths.windows(2).any(|pair| pair[0] == pair[1]);
        prop_assert_eq!(Plan::new(&graph, "g", &sandbox.path().join(pattern), &options).is_err(), has_clash);
    }
}
