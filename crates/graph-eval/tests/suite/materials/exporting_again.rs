//! A second export into a project that has been worked on.

use std::fs;

use graph_eval::authoring::export::Engine;

use super::{EVERY_MAP, contents, exported, material_file, sandbox, text, write_graph};
use crate::support::Sandbox;

const PLAIN: &str = r#""color": Output(value: 0.5)"#;

fn line_with(sandbox: &Sandbox, file: &str, words: &str) -> String {
    text(sandbox, file).lines().find(|line| line.contains(words)).unwrap().to_owned()
}

#[test]
fn an_untouched_material_is_replaced_as_if_it_were_new() {
    for engine in Engine::ALL {
        let (sandbox, command) =
            (exported(engine.name(), "", PLAIN), format!("material g.ron --for {}", engine.name()));
        if engine != Engine::Gltf {
            // As git leaves it on Windows.
            sandbox.write(material_file(engine), text(&sandbox, material_file(engine)).replace('\n', "\r\n"));
        }
        write_graph(&sandbox, "tile: true", EVERY_MAP);
        assert!(!sandbox.run(&command).stderr.contains("warning"));
        assert!(
            contents(&sandbox) == contents(&exported(engine.name(), "tile: true", EVERY_MAP)),
            "{engine:?}"
        );
    }
}

#[test]
fn an_edited_material_is_kept_while_its_maps_are_renewed() {
    for engine in Engine::ALL.into_iter().filter(|&engine| engine != Engine::Gltf) {
        let (sandbox, file) = (exported(engine.name(), "", PLAIN), material_file(engine));
        let edited = text(&sandbox, file).replace("0.7", "0.8").replace("0.3", "0.2");
        assert_ne!(edited, text(&sandbox, file));
        sandbox.write(file, &edited);
        write_graph(&sandbox, "", EVERY_MAP);
        let run = sandbox.run(&format!("material g.ron --for {}", engine.name()));
        assert_eq!((run.status, text(&sandbox, file)), (0, edited));

        let warning =
            run.stderr.lines().find(|line| line.contains("has been edited, so it was kept")).unwrap();
        assert!(warning.contains("strength of 4") && warning.contains("does not use"), "{warning}");
        assert!(!warning.contains("color") && !warning.contains("_BC"), "{warning}");
        let mut fresh = contents(&exported(engine.name(), "", EVERY_MAP));
        fresh.retain(|(name, _)| name != file);
        assert!(fresh.iter().all(|(name, bytes)| sandbox.read(name) == *bytes));
    }
}

#[test]
fn a_glb_that_was_edited_or_is_somebodys_model_is_never_replaced() {
    let sandbox = exported("gltf", "", PLAIN);
    let mut edited = sandbox.read("g.glb");
    *edited.last_mut().unwrap() ^= 1;
    for bytes in [edited, b"a model".to_vec(), Vec::new()] {
        sandbox.write("g.glb", &bytes);
        assert!(sandbox.refused("material g.ron --for gltf").contains("has been edited"));
        assert!(sandbox.read("g.glb") == bytes && sandbox.files().len() == 2);
    }
}

#[test]
fn import_settings_that_the_engine_saved_are_kept_without_a_word() {
    let sandbox = exported("godot", "", PLAIN);
    let saved = "[remap]\n\nuid=\"uid://c5\"\n\n[params]\n\ncompress/mode=0\n";
    sandbox.write("g_color.png.import", saved);
    let run = sandbox.run("material g.ron --for godot");
    assert!(run.status == 0 && !run.stderr.contains("warning") && !run.stderr.contains(".import"));
    assert_eq!(text(&sandbox, "g_color.png.import"), saved);
}

#[test]
fn unitys_own_id_and_settings_are_kept_but_for_those_that_would_misread_a_map() {
    let (sandbox, guid) = (sandbox("", EVERY_MAP), "guid: 0123456789abcdef0123456789abcdef");
    let saved = |is_srgb: u8, ty: u8| {
        format!(
            "{guid}\r\nTextureImporter:\r\n  mipmaps:\r\n    sRGBTexture: {is_srgb}\r\n  aniso: 9\r\n  textureType: {ty}\r\n"
        )
    };
    sandbox.write("g_normal.png.meta", saved(1, 0));
    sandbox.write("g_mask.png.meta", "");
    sandbox.ok("material g.ron --for unity");
    assert_eq!(text(&sandbox, "g_normal.png.meta"), saved(0, 1));
    let material = text(&sandbox, "g.mat");
    assert!(material.contains(guid) && material.contains(&line_with(&sandbox, "g_mask.png.meta", "guid")));
}

#[test]
fn ids_follow_a_files_place_in_its_project_and_survive_a_move() {
    for (engine, file, key) in [("godot", "g.tres", "uid://"), ("unity", "g.mat.meta", "guid")] {
        let sandbox = sandbox("", PLAIN);
        for project in ["one", "two"].map(|name| sandbox.path().join(name)) {
            ["Assets", "ProjectSettings"]
                .iter()
                .for_each(|name| fs::create_dir_all(project.join(name)).unwrap());
            fs::write(project.join("project.godot"), "").unwrap();
        }
        let id_in = |folder: &str, seed: u32| {
            sandbox.ok(&format!("material g.ron --for {engine} --seed {seed} -o {folder}"));
            line_with(&sandbox, &format!("{folder}/{file}"), key)
        };
        let first = id_in("one/Assets/a", 1);
        assert_eq!(id_in("two/Assets/a", 2), first);
        assert_ne!(id_in("one/Assets/b", 1), first);
        fs::rename(sandbox.path().join("one/Assets/a"), sandbox.path().join("one/Assets/c")).unwrap();
        assert_eq!(id_in("one/Assets/c", 3), first);
    }
}
