//! Simulations, which take seconds whatever the graph's size.

use std::fs;

use eframe::egui::vec2;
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
        match mode {
            "2D" => assert!(editor.preview().picture.as_ref().unwrap().is_coarse),
            _ => assert!(editor.stage().pixels.iter().any(|pixel| pixel.a() == 255)),
        }

        fs::write(editor.path("graph.ron"), hills(64)).unwrap();
        editor.wait_until(|editor| editor.text() == hills(64));
        editor.settle();
        assert!(!editor.shows("Baking"));
        // The simulation alone would have made 4096 tiles, for the preview or for a thumbnail.
        assert!(editor.graph().tiles_baked() < 64, "{}", editor.graph().tiles_baked());
    }
}

#[test]
fn the_preview_ends_on_the_real_simulation_and_the_3d_view_shares_it() {
    let mut editor = Editor::on(&hills(512));
    let graph = Graph::parse(&editor.text()).unwrap();
    let (values, [side, _]) = editor.values();
    let centers = Vec::from_iter((0..side).map(|pixel| (pixel as f32 + 0.5) / side as f32));
    let mut expected = vec![0.0; side * side];
    graph.compile("height").unwrap().fill_grid(&centers, &centers, 0.0, 0.0, &mut expected);
    assert!(expected.iter().zip(&values).all(|(a, b)| (a - b).abs() < 1e-5));

    let baked = editor.graph().tiles_baked();
    editor.click("3D");
    // The sky is a graph of its own.
    assert!(
        editor.stage().pixels.iter().any(|pixel| pixel.a() == 255) && editor.graph().tiles_baked() == baked
    );
}

#[test]
fn panning_and_orbiting_do_not_start_a_simulation_again() {
    for (mode, view) in [("2D", "Picture"), ("3D", "3D view")] {
        let mut editor = Editor::on(&hills(64));
        editor.click(mode);
        fs::write(editor.path("graph.ron"), hills(4096)).unwrap();
        editor.wait_until(|editor| editor.shows("Baking"));
        let middle = editor.rect(view).center();
        editor.hover(middle);
        editor.button(middle, eframe::egui::PointerButton::Primary, true);
        for step in 1..10 {
            editor.hover(middle + vec2(5.0, 0.0) * step as f32);
            assert!(editor.shows("Baking"), "{mode}");
        }
    }
}
