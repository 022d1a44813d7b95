//! What every built-in example must have.

use graph_eval::{Graph, Type, examples};

use crate::support::{Sandbox, graph, image, spread};

#[test]
fn the_gallery_has_sixty_examples_and_its_materials_have_their_maps() {
    assert!(examples().filter(|example| example.folder != "parts").count() >= 60);
    for example in examples().filter(|example| example.folder == "materials") {
        let graph = Graph::example(example.name).unwrap();
        let has = |map: &str| graph.outputs().any(|output| output == map);
        assert!(
            has("color") && has("normal") == has("occlusion") || example.name == "marble",
            "{}",
            example.name
        );
    }
    for graph in examples().map(|example| Graph::example(example.name).unwrap()) {
        let is_data = |output: &&str| ["height", "roughness", "occlusion", "metallic"].contains(output);
        let type_of = |output| graph.type_of(graph.output(output).unwrap());
        assert!(
            graph.outputs().filter(is_data).all(|output| type_of(output) == Type::Float),
            "{}",
            graph.text()
        );
    }
    assert!(Graph::example("rust").unwrap().outputs().any(|output| output == "metallic"));
}

#[test]
fn sprites_are_clear_at_the_edges_of_every_frame() {
    const SIDE: usize = 48;
    for name in ["fire", "smoke", "explosion"] {
        let graph = Graph::example(name).unwrap();
        let program = graph.compile_for_size("color", [SIDE as u32; 2]).unwrap();
        let (seconds, mut most) = (graph.document().settings().loop_seconds.unwrap(), 0.0_f32);
        for frame in 0..12 {
            for (index, pixel) in image(&program, seconds * frame as f32 / 12.0).chunks(4).enumerate() {
                let is_at_edge = [index % SIDE, index / SIDE].iter().any(|&at| at == 0 || at == SIDE - 1);
                assert!(!is_at_edge || pixel[3] < 0.01, "{name} in frame {frame}");
                most = most.max(pixel[3]);
            }
        }
        assert!(most > 0.5, "{name}");
    }
}

#[test]
fn an_example_keeps_its_image_wherever_it_is_saved() {
    let (example, sandbox) = (Graph::example("weathered-sign").unwrap(), Sandbox::new());
    let path = sandbox.path().join("mine.ron");
    sandbox.write("mine.ron", example.moved_to(Some(&path)).unwrap().text());
    let saved = Graph::load(&path).unwrap();
    assert_eq!(saved.files().len(), 1);
    let [saved, example] =
        [saved, example].map(|graph| image(&graph.compile_for_size("color", [32; 2]).unwrap(), 0.0));
    assert_eq!(saved, example);
}

#[test]
fn the_manual_s_snippets_make_pictures_with_no_problems() {
    for page in [include_str!("../../../../docs/materials.md"), include_str!("../../../../docs/formulas.md")]
    {
        for snippet in page.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let last =
                snippet.lines().rfind(|line| line.starts_with('"')).unwrap().split(':').next().unwrap();
            let graph =
                graph("size: 64, tile: true", &format!(r#"{snippet} "it": Reroute(value: Link({last}))"#));
            assert_eq!(graph.problems(), [], "{snippet}");
            assert!(spread(&image(&graph.compile("out").unwrap(), 0.0)) > 0.05, "{snippet}");
        }
    }
}
