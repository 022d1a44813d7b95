//! Simulations, which take seconds whatever the graph's size.

use std::fs;

use editor::derived::Look;
use graph_eval::Graph;

use crate::driver::Editor;

fn hills(resolution: u32) -> String {
    format!(
        r#"(settings: (size: 64, tile: true), nodes: {{"noise": Perlin(),
            "land": Erode(height: Link("noise"), resolution: {resolution}), "height": Output(value: Link("land"))}})"#
    )
}

#[test]
fn a_long_simulation_shows_a_draft_and_its_progress_and_is_given_up_for_the_next_picture() {
    for mode in ["2D", "3D"] {
        let mut editor = Editor::on(&hills(64));
        editor.click(mode);
        fs::write(editor.path("graph.ron"), hills(4096)).unwrap();
        editor.wait_until(|editor| editor.shows("Baking"));
        let drawn = &editor.app().derived.preview.drawn;
        let shot = drawn.shot.as_ref().unwrap();
        assert!(
            drawn.is_coarse && drawn.image.is_some() && shot.subject.simulated_resolution() == Some(4096)
        );
        assert_eq!(matches!(shot.look, Look::Solid { .. }), mode == "3D");

        fs::write(editor.path("graph.ron"), hills(64)).unwrap();
        editor.wait_until(|editor| editor.text() == hills(64));
        editor.settle();
        assert!(editor.app().derived.preview.is_final() && !editor.shows("Baking"));
        // The simulation alone would have made 4096 tiles, for the preview or for a thumbnail.
        assert!(editor.graph().tiles_baked() < 64, "{}", editor.graph().tiles_baked());
    }
}

#[test]
fn the_preview_ends_on_the_real_simulation_and_the_3d_view_shares_it() {
    let mut editor = Editor::on(&hills(512));
    let graph = Graph::parse(&editor.text()).unwrap();
    let picture = editor.app().derived.preview.drawn.picture.clone().unwrap();
    let side = picture.values.size[0];
    let centers = Vec::from_iter((0..side).map(|pixel| (pixel as f32 + 0.5) / side as f32));
    let mut expected = vec![0.0; side * side];
    graph.compile("height").unwrap().fill_grid(&centers, &centers, 0.0, 0.0, &mut expected);
    assert!(expected.iter().zip(&picture.values.numbers).all(|(a, b)| (a - b).abs() < 1e-5));

    let baked = editor.graph().tiles_baked();
    editor.click("3D");
    assert!(editor.app().derived.preview.is_final() && editor.graph().tiles_baked() == baked);
}
