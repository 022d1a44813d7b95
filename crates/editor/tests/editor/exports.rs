use std::fs;

use eframe::egui::Key;
use graph_eval::shader::{self, Target};
use graph_eval::texture::{Options, Plan};

use crate::driver::{BOTH, CHAIN, CONTROL, Editor};

#[test]
fn exports_are_those_of_the_library() {
    let mut editor = Editor::on(CHAIN);
    editor.keys(CONTROL, Key::E);
    editor.click("Format of out");
    editor.click("KTX2");
    editor.click("A pixel for each vertex");
    editor.click("Export");
    let mut options = Options::default();
    options.corners = true;
    let plan = Plan::new(editor.graph(), "", &editor.path("expected.ktx2"), &options).unwrap();
    plan.run(|_| std::ops::ControlFlow::Continue(())).unwrap();
    let name = fs::read_dir(editor.folder.path())
        .unwrap()
        .flatten()
        .map(|file| file.path())
        .find(|path| path.file_stem() == Some("graph-out".as_ref()));
    assert_eq!(fs::read(name.unwrap()).unwrap(), fs::read(editor.path("expected.ktx2")).unwrap());

    editor.keys(BOTH, Key::E);
    editor.click("GLSL");
    editor.fill_in("Path", editor.path("result").to_str().unwrap());
    assert!(fs::read_to_string(editor.path("result.glsl")).unwrap().contains("float result_out_value("));
}

#[test]
fn an_export_that_cannot_work_says_why_and_a_long_one_can_be_cancelled() {
    let mut editor = Editor::on(&CHAIN.replace("size: 64", "size: 65536"));
    editor.keys(CONTROL, Key::E);
    editor.click("Mipmaps");
    assert!(editor.shows("DDS") || editor.shows("dds"));
    editor.click("Mipmaps");
    editor.tap("Export");
    editor.tap("Cancel the export");
    editor.settle();
    assert!(editor.shows("cancelled") && !editor.path("graph-out.png").exists());
}

#[test]
fn a_batch_of_seeds_exports_a_region_and_skips_what_is_there() {
    let mut editor = Editor::on(CHAIN);
    fs::write(editor.path("2.r16"), "kept").unwrap();
    editor.keys(CONTROL, Key::E);
    for label in ["Format of out", "R16", "Several seeds", "Skip files that exist", "Only a part"] {
        editor.click(label);
    }
    editor.fill_in("Bottom", "3");
    editor.fill_in("Path", editor.path("{seed}").to_str().unwrap());
    let sizes = [1, 2, 8].map(|seed| fs::read(editor.path(&format!("{seed}.r16"))).unwrap().len());
    assert!(sizes == [64 * 3 * 2, 4, 64 * 3 * 2] && editor.shows("7 of 8"));
}

#[test]
fn terrain_tiles_are_exported_for_unity() {
    let mut editor = Editor::on(&CHAIN.replace("size: 64", "size: 65"));
    editor.keys(CONTROL, Key::E);
    editor.click("Cut into tiles");
    editor.fill_in("Tile rows", "4");
    editor.fill_in("Path", editor.path("{x}-{z}.raw").to_str().unwrap());
    assert_eq!(fs::read(editor.path("1-3.raw")).unwrap().len(), 33 * 17 * 2);
}

#[test]
fn a_typed_extension_picks_the_format_or_the_target() {
    let mut editor = Editor::on(CHAIN);
    editor.keys(CONTROL, Key::E);
    editor.fill_in("Path", editor.path("E.exr").to_str().unwrap());
    assert!(fs::read(editor.path("E.exr")).unwrap().starts_with(&[0x76, 0x2f, 0x31, 0x01]));

    for (name, target) in [("new/E.glsl", Target::Glsl), ("E.ush", Target::Hlsl), ("E.txt", Target::Wgsl)] {
        editor.keys(BOTH, Key::E);
        editor.fill_in("Path", editor.path(name).to_str().unwrap());
        let expected = editor.graph().export(target, &shader::Options::new("E")).unwrap();
        assert_eq!(fs::read_to_string(editor.path(name)).unwrap(), expected);
    }
}

#[test]
fn a_shader_has_the_outputs_and_the_further_functions_that_are_ticked() {
    let mut editor = Editor::on(&CHAIN.replace(r#""odd": Unknown(a: 1)"#, r#""unused": Output()"#));
    editor.keys(BOTH, Key::E);
    for label in ["unused", "Filtered", "All at once"] {
        editor.click(label);
    }
    editor.fill_in("Path", editor.path("E.gdshaderinc").to_str().unwrap());
    let mut options = shader::Options::new("E");
    (options.outputs, options.filtered, options.all) = (vec!["out".to_owned()], true, true);
    let expected = editor.graph().export(Target::GodotInclude, &options).unwrap();
    assert_eq!(fs::read_to_string(editor.path("E.gdshaderinc")).unwrap(), expected);
}

#[test]
fn settings_are_saved_with_a_format_for_each_output_and_one_key_exports_again() {
    let outputs = r#""odd": Output(value: Link("noise", "color")), "unused": Output()"#;
    let mut editor = Editor::on(&CHAIN.replace(r#""odd": Unknown(a: 1)"#, outputs));
    editor.key(Key::F5);
    for label in ["Format of out", "EXR", "unused", "Dither", "Bits of odd", "8 bits a channel"] {
        editor.click(label);
    }
    editor.fill_in("Path", editor.path("maps/{output}").to_str().unwrap());
    editor.assert_has(&[r#"files: "maps/{output}.png""#, r#"("out", Exr, 32)"#, r#"skip: ["unused"]"#]);
    let written = |editor: &Editor| {
        ["out.exr", "odd.png"].map(|name| fs::read(editor.path("maps").join(name)).unwrap())
    };
    let first = written(&editor);
    assert_eq!(fs::read_dir(editor.path("maps")).unwrap().count(), 2);

    editor.keys(CONTROL, Key::S);
    let mut editor = editor.kill_and_restart();
    editor.select("noise");
    editor.fill_in("Frequency", "9");
    editor.key(Key::F5);
    assert!(
        written(&editor).iter().zip(&first).all(|(now, before)| now != before && now[..4] == before[..4])
    );
}

#[test]
fn one_key_asks_first_if_a_graph_would_write_outside_its_folder_or_its_settings_are_faulty() {
    let outside = tempfile::tempdir().unwrap();
    let file = outside.path().join("photo.png");
    fs::write(&file, "kept").unwrap();
    for (settings, words) in [
        (format!("files: {file:?}"), "will be replaced"),
        (format!("material: Gltf, folder: {:?}", outside.path()), "Export textures or a material"),
        ("dithr: true".to_owned(), "did you mean `dither`"),
    ] {
        let mut editor =
            Editor::on(&CHAIN.replace("    layout", &format!("    export: ({settings}),\n    layout")));
        editor.key(Key::F5);
        assert!(
            editor.shows(words)
                && fs::read(&file).unwrap() == b"kept"
                && !editor.path("graph-out.png").exists()
        );
    }
}

#[test]
fn a_material_is_saved_as_a_setting_and_an_edited_one_is_kept() {
    let mut editor = Editor::on(CHAIN);
    editor.keys(CONTROL, Key::E);
    editor.click("Godot");
    assert!(editor.shows("no output is a map"));

    let mut editor =
        Editor::on(&CHAIN.replace(r#""odd": Unknown(a: 1)"#, r#""height": Output(value: Link("noise"))"#));
    editor.keys(CONTROL, Key::E);
    editor.click("Godot");
    assert!(editor.shows("Left out: out"));
    editor.fill_in("Path", "game/rock");
    editor.assert_has(&["material: Godot", r#"folder: "game/rock""#]);
    let [material, height] =
        ["graph.tres", "graph_height.png"].map(|name| editor.path("game/rock").join(name));
    let (edited, first) =
        (fs::read_to_string(&material).unwrap() + "uv1_triplanar = true\n", fs::read(&height).unwrap());

    fs::write(&material, &edited).unwrap();
    editor.select("noise");
    editor.fill_in("Frequency", "9");
    editor.key(Key::F5);
    assert!(editor.shows("so it was kept") && fs::read(&height).unwrap() != first);
    assert_eq!(fs::read_to_string(&material).unwrap(), edited);
    editor.keys(CONTROL, Key::E);
    assert!(editor.shows("graph.tres has been edited"));
}

#[test]
fn compression_is_for_the_files_that_can_have_it() {
    let mut editor = Editor::on(
        &CHAIN.replace(r#""odd": Unknown(a: 1)"#, r#""odd": Output(value: Link("noise", "color"))"#),
    );
    editor.keys(CONTROL, Key::E);
    for label in ["Format of out", "DDS", "Compress", "Dither", "Export"] {
        editor.click(label);
    }
    // After its headers, BC4 has half a byte for each pixel.
    assert_eq!(fs::read(editor.path("graph-out.dds")).unwrap().len(), 148 + 64 * 64 / 2);
    assert!(editor.path("graph-odd.png").is_file());
}
