//! What every built-in example must have.

use graph_eval::{Graph, examples};

use crate::support::{Sandbox, image};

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
