//! A graph as a node of another.

use graph_eval::Graph;

use crate::support::{Sandbox, graph, image, program, text};

const LAYERS: &str = r#"(settings: (seed: 9, tile: true), nodes: {
    "detail": Param(value: 3), "preview": Cellular(), "base": Input(value: Link("preview")),
    "sum": Octaves(source: Link("base"), count: Link("detail")), "flipped": Invert(value: Link("sum")),
    "value": Output(value: Link("sum")), "negative": Output(value: Link("flipped")),
})"#;

#[test]
fn a_subgraph_gives_the_picture_of_its_nodes_pasted_in() {
    for (fields, port, pasted) in [
        ("", "value", r#""c": Cellular(), "it": Octaves(source: Link("c"), count: 3)"#),
        (r#"base: Link("n"), DETAIL: 2"#, "value", r#""it": Octaves(source: Link("n"), count: 2)"#),
        (
            r#"base: Link("n")"#,
            "negative",
            r#""s": Octaves(source: Link("n"), count: 3), "it": Invert(value: Link("s"))"#,
        ),
    ] {
        let grouped = format!(
            r#""n": Perlin(), "g": Subgraph(graph: {LAYERS}, {fields}), "it": Reroute(value: Link("g", "{port}"))"#
        );
        let [grouped, pasted] = [grouped, format!(r#""n": Perlin(), {pasted}"#)]
            .map(|nodes| image(&program("size: 16, seed: 2", &nodes), 0.0));
        assert_eq!(grouped, pasted, "{fields}");
    }
}

#[test]
fn its_own_params_and_outputs_stay_inside() {
    let graph = graph("size: 8", &format!(r#""it": Subgraph(graph: {LAYERS})"#));
    assert_eq!((graph.params().count(), graph.outputs().collect::<Vec<_>>()), (0, vec!["out"]));
}

fn folder_with_parts() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path().join("project/parts")).unwrap();
    sandbox.write("project/parts/layers.ron", LAYERS);
    sandbox.write("project/parts/outer.ron", text("", r#""it": Subgraph(file: "layers.ron", detail: 2)"#));
    sandbox.write("project/main.ron", text("", r#""it": Subgraph(file: "parts\\outer.ron")"#));
    sandbox
}

#[test]
fn files_are_found_from_the_file_that_uses_them_wherever_the_folder_goes() {
    let sandbox = folder_with_parts();
    let before = sandbox.ok("sample project/main.ron --at 0.3,0.4");
    std::fs::rename(sandbox.path().join("project"), sandbox.path().join("moved")).unwrap();
    assert_eq!(sandbox.ok("sample moved/main.ron --at 0.3,0.4"), before);
}

#[test]
fn saving_elsewhere_keeps_the_picture() {
    let sandbox = folder_with_parts();
    let original = Graph::load(sandbox.path().join("project/main.ron")).unwrap();
    let beside = original.moved_to(Some(&sandbox.path().join("copy.ron"))).unwrap();
    assert!(beside.text().contains(r#""project/parts/outer.ron""#), "{}", beside.text());
    let pictures = [&original, &beside, &original.moved_to(None).unwrap()]
        .map(|graph| image(&graph.compile_for_size("out", [8, 8]).unwrap(), 0.0));
    assert!(pictures[0] == pictures[1] && pictures[0] == pictures[2]);

    for example in graph_eval::examples() {
        let saved = Graph::example(example.name)
            .unwrap()
            .moved_to(Some(&sandbox.path().join("example.ron")))
            .unwrap();
        assert!(saved.problems().is_empty(), "{}", example.name);
    }
}

#[test]
fn faults_in_and_around_a_subgraph_get_a_located_message() {
    let sandbox = Sandbox::new();
    sandbox.write("layers.ron", LAYERS);
    sandbox.write("back.ron", text("", r#""it": Subgraph(file: "main.ron")"#));
    sandbox.write("broken.ron", text("", r#""it": Perlin(frequncy: 2)"#));
    sandbox.write("empty.ron", "(nodes: {})");
    for (fields, expected) in [
        (r#"file: "gone.ron""#, "cannot read"),
        (r#"file: "main.ron""#, r#""main.ron" includes itself, which is a cycle"#),
        (r#"file: "back.ron""#, r#"in back.ron:2:22: "#),
        (r#"file: "broken.ron""#, "did you mean `frequency`"),
        (r#"file: "empty.ron""#, "has no Output"),
        (r#"file: "layers.ron", detial: 2"#, "did you mean `detail`"),
        (r#"file: "layers.ron", detail: Link("n")"#, "does not vary with position"),
    ] {
        sandbox.write("main.ron", text("", &format!(r#""it": Subgraph({fields}), "n": Perlin()"#)));
        let message = sandbox.refused("render main.ron --size 8");
        assert!(message.contains("main.ron:2:") && message.contains(expected), "{fields}: {message}");
    }
}

#[test]
fn expansion_past_a_limit_is_refused() {
    for (uses, levels, expected) in [(2, 30, "limit of 10000 nodes"), (1, 40, "limit of 32 nested subgraphs")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("0.ron", text("", r#""it": Perlin()"#));
        for level in 1..=levels {
            let nodes = ["it", "again"][..uses]
                .iter()
                .map(|name| format!(r#""{name}": Subgraph(file: "{}.ron")"#, level - 1));
            sandbox.write(&format!("{level}.ron"), text("", &nodes.collect::<Vec<_>>().join(", ")));
        }
        let message = sandbox.refused(&format!("render {levels}.ron --size 8"));
        assert!(message.contains(expected) && message.len() < 20_000, "{message}");
    }
}

#[test]
fn a_bypassed_node_passes_its_picture_on_with_its_type_and_seams() {
    let picture = |nodes: &str| {
        let text = format!(r#""noise": Perlin(), {nodes}, "it": Reroute(value: Link("node"))"#);
        let graph = crate::support::graph("size: 8, tile: true", &text);
        assert!(graph.problems().is_empty(), "{:?}", graph.problems());
        crate::support::image(&graph.compile("out").unwrap(), 0.0)
    };
    let plain = picture(r#""node": Reroute(value: Link("noise"))"#);
    for nodes in [
        r#""node": Colorize(value: Link("noise"), Bypass: true)"#,
        r#""turn": Transform(source: Link("noise"), rotation: 10, bypass: true), "node": Octaves(source: Link("turn"), bypass: true)"#,
        r#""node": Subgraph(graph: (nodes: {"a": Input(), "b": Invert(value: Link("a")), "c": Output(value: Link("b"))}), a: Link("noise"), bypass: true)"#,
        r#""node": Subgraph(graph: (nodes: {"a": Input(), "b": Invert(value: Link("a"), bypass: true), "c": Output(value: Link("b"))}), a: Link("noise"))"#,
    ] {
        assert_eq!(picture(nodes), plain, "{nodes}");
    }
    assert_eq!(picture(r#""node": Perlin(bypass: true)"#), plain);
    assert_ne!(picture(r#""node": Invert(value: Link("noise"), bypass: false)"#), plain);
}

#[test]
fn inline_subgraphs_nest_32_deep_on_a_small_stack() {
    let nested = |depth: usize, around: &str| {
        let innermost = r#"(nodes: {"out": Output(value: 0.25)})"#.to_owned();
        (0..depth).fold(innermost, |inner, _| around.replace("INNER", &inner))
    };
    let test = move || {
        for around in [
            r#"(nodes: {"it": Subgraph(graph: INNER), "out": Output(value: Link("it"))})"#,
            r#"Graph(nodes: Some({"it": Some(Subgraph(graph: Some(INNER))), "out": Output(value: Link("it"))}))"#,
        ] {
            let compile = |depth| Graph::parse(&nested(depth, around))?.moved_to(None)?.compile("out");
            assert_eq!(compile(32).unwrap().sample([0.0; 3], 0.0)[0], 0.25);
            for depth in [33, 1000] {
                let message = compile(depth).unwrap_err().to_string();
                assert!(message.contains("limit of 32 nested subgraphs"), "{message}");
            }
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_problem_in_a_named_or_optional_inline_graph_is_located() {
    let graph = graph("", r#""it": Subgraph(graph: Some(Graph(nodes: {"a": Output(valeu: 1)})))"#);
    assert_eq!(&graph.text()[graph.problems()[0].span.clone()], "valeu");
}

#[test]
fn a_file_that_an_override_replaces_is_not_written_over() {
    let (sandbox, part) = (Sandbox::new(), text("", r#""it": Perlin()"#));
    sandbox.write("g.ron", text("", r#""it": Subgraph(file: "rock.txt")"#));
    ["rock.txt", "part.txt"].iter().for_each(|name| sandbox.write(name, &part));
    sandbox.refused("export g.ron --set it.file=part.txt -o rock.txt");
    assert_eq!(sandbox.read("rock.txt"), part.as_bytes());
    sandbox.ok("export g.ron --set it.file=part.txt -o other.txt");
}
