//! What the editor keeps in a graph, and the names that make a material.

use graph_eval::Graph;
use graph_eval::authoring::Contents;
use graph_eval::authoring::edit::change;
use graph_eval::authoring::export::{Engine, ExportPlan, ExportSettings, FileFormat};
use graph_eval::authoring::material::Map;
use graph_eval::texture::{Format, Projection};

const NODES: &str = r#"nodes: {"noise": Perlin(), "color": Output(value: Link("noise", "color")), "height": Output(value: Link("noise"))}"#;

fn with_export(section: &str) -> Graph {
    Graph::parse(&format!("(settings: (size: 8), {NODES}, export: {section})")).unwrap()
}

#[test]
fn every_export_setting_is_read_back_as_it_was_saved() {
    let mut settings = ExportSettings {
        files: "a \"b\"/{output}.tga".to_owned(),
        skipped: vec!["é".to_owned()],
        material: Some(Engine::MaterialX),
        folder: "../a b".to_owned(),
        ..Default::default()
    };
    let in_format =
        |&format: &Format| (format.name().to_owned(), FileFormat { format, depth: format.depths()[0] });
    settings.formats = Format::ALL.iter().map(in_format).collect();
    let options = &mut settings.options;
    (options.size, options.region, options.tiles) =
        (Some([123_456, 5, 6]), Some([-1, 2, 336_699, 4]), Some([2, 3]));
    (options.time, options.frames, options.duration, options.motion_vectors) =
        (0.1, Some(12), Some(2.5), Some(0.05));
    (options.sheet, options.projection, options.supersample, options.seeds) =
        (Some([4, 3]), Projection::Cube, 3, Some(5..=u32::MAX));
    (options.corners, options.dither, options.mips, options.skip_existing) = (true, true, true, true);
    options.compress = true;
    for mut graph in [
        Graph::parse(&format!("({NODES})")).unwrap(),
        with_export("(odd: 1)"),
        with_export("7"),
        with_export("None"),
    ] {
        for settings in [&settings, &ExportSettings::default()] {
            change(&mut graph, |draft| settings.write_to(draft)).unwrap();
            assert_eq!(ExportSettings::of(&graph).unwrap().as_ref(), Some(settings), "{}", graph.text());
            assert_eq!(graph.problems(), []);
        }
    }
}

#[test]
fn export_settings_are_read_as_typed_and_keep_their_comments() {
    let typed = "(\r\n// For the game.\r\nFILES: \"{output}.png\", Size: 32, Formats: [(\"height\", exr, 16)], mips: None)";
    let mut graph = with_export(typed);
    let mut settings = ExportSettings::of(&graph).unwrap().unwrap();
    assert_eq!(
        (settings.options.size, settings.formats[0].1),
        (Some([32, 32, 1]), FileFormat { format: Format::Exr, depth: 16 })
    );
    settings.options.dither = true;
    change(&mut graph, |draft| settings.write_to(draft)).unwrap();
    assert!(
        graph.text().contains("// For the game.\nFILES: \"{output}.png\"")
            && graph.text().contains("dither: true")
    );
}

#[test]
fn a_faulty_export_section_says_why_and_stops_no_render() {
    for (section, reason) in [
        ("(size: (1, -2))", "`size` must be"),
        ("(formats: [(\"a\", Bmp, 8)])", "`formats` must be"),
        ("(material: Cry)", "Godot, Unity"),
        ("(frame: 2)", "`frames`"),
    ] {
        let graph = with_export(section);
        assert!(
            ExportSettings::of(&graph).unwrap_err().to_string().contains(reason)
                && graph.compile("color").is_ok()
        );
    }
    let graph = with_export("[1]");
    assert!(graph.problems()[0].message.contains("export settings") && graph.compile("color").is_ok());
}

#[test]
fn an_export_gives_each_output_its_format_in_a_folder_whose_braces_are_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let (inner, graph) = (
        folder.path().join("{seed}"),
        with_export(r#"(files: "{output}", formats: [("height", Ktx2, 16)], mips: true)"#),
    );
    let plan = ExportSettings::of(&graph).unwrap().unwrap().plan(&graph, "graph", &inner).unwrap();
    let ExportPlan::Textures(plan) = plan else { panic!("no engine was chosen") };
    assert_eq!(plan.run(|_| std::ops::ControlFlow::Continue(())).unwrap().written, 2);
    assert!(inner.join("color.png").is_file() && inner.join("height.ktx2").is_file());

    // Two depths of one format are two plans, which must not share a file.
    let graph = with_export(r#"(files: "same.png", formats: [("height", Png, 8)])"#);
    assert!(ExportSettings::of(&graph).unwrap().unwrap().plan(&graph, "graph", &inner).is_err());
}

#[test]
fn a_map_is_the_output_with_its_earliest_spelling_and_no_spelling_means_two() {
    let outputs = r#""albedo": Output(value: 0), "Colour": Output(value: 0), "color": Output(), "x": Output(name: "Ambient-Occlusion", value: 1)"#;
    let graph = Graph::parse(&format!("(nodes: {{{outputs}}})")).unwrap();
    let found = [Map::Color, Map::Occlusion, Map::Height]
        .map(|map| Contents::of(&graph).output_for(map).map(|output| output.name()));
    assert_eq!(found, [Some("Colour"), Some("x"), None]);

    let manual = include_str!("../../../../docs/materials.md");
    for (map, spelling) in
        Map::ALL.into_iter().flat_map(|map| map.spellings().iter().map(move |spelling| (map, spelling)))
    {
        assert_eq!(
            Vec::from_iter(
                Map::ALL.into_iter().filter(|other| other.among(&[spelling], |name| name).is_some())
            ),
            [map]
        );
        assert!(manual.contains(&format!("`{spelling}`")), "{spelling}");
    }
}
