//! What cannot be exported changes no file.

use std::fs;
use std::ops::ControlFlow;

use graph_eval::authoring::export::{Engine, MaterialOptions, plan_material};
use graph_eval::{Error, Graph};

use super::{EVERY_MAP, contents, exported, sandbox, write_graph};

#[test]
fn bad_input_gets_its_reason() {
    for (nodes, flags, words) in [
        (r#""out": Output(value: 1)"#, "godot", "call an Output one of color, normal"),
        (r#""a": Perlin()"#, "godot", "no Output node"),
        (r#""normal": Output(value: 1)"#, "godot", "put a NormalMap before it"),
        (r#""color": Output(value: Link("gone"))"#, "gltf", "gone"),
        (EVERY_MAP, "unity --compress", "PNG files"),
        (EVERY_MAP, "bevy --compress --size 30", "try 32x32"),
        (EVERY_MAP, "godot --size 65537", "limit of 65536"),
        (EVERY_MAP, "godot --supersample 17", "limit of 16"),
        (EVERY_MAP, "godot --set hills.frequncy=2", "did you mean"),
        (EVERY_MAP, "godot ./g.ron", "two results would be written to g.tres"),
        (EVERY_MAP, "godot -o g.ron", "cannot write g.ron"),
    ] {
        let sandbox = sandbox("", nodes);
        let message = sandbox.refused(&format!("material g.ron --for {flags}"));
        assert!(message.contains(words), "{flags}: {message}");
        assert_eq!(sandbox.files(), ["g.ron"]);
    }
    for usage in [
        "material g.ron",
        "material --for godot",
        "material g.ron --for cry",
        "material g.ron --for gltf --size 8x8x8",
    ] {
        assert_eq!(sandbox("", EVERY_MAP).run(usage).status, 2, "{usage}");
    }
}

#[test]
fn if_any_one_file_cannot_be_written_then_none_is() {
    for blocked in ["g.tres", "g_normal.png", "g_height.png.import"] {
        let sandbox = exported("godot", "", r#""color": Output(value: 0.5)"#);
        write_graph(&sandbox, "", EVERY_MAP);
        drop(fs::remove_file(sandbox.path().join(blocked)));
        fs::create_dir(sandbox.path().join(blocked)).unwrap();
        let before = contents(&sandbox);
        assert!(sandbox.refused("material g.ron --for godot").contains(blocked));
        assert!(contents(&sandbox) == before, "{blocked}");
    }
}

#[test]
fn a_photo_that_a_graph_reads_is_not_replaced_by_a_map_and_other_graphs_go_on() {
    let sandbox =
        sandbox("", r#""photo": Image(file: "g_color.png"), "color": Output(value: Link("photo"))"#);
    sandbox.ok("render marble --output color --size 8 -o g_color.png");
    let photo = sandbox.read("g_color.png");
    assert!(
        sandbox
            .refused("material g.ron marble --size 8 --for godot")
            .contains("would replace the graph or image")
    );
    assert!(sandbox.read("g_color.png") == photo && sandbox.files().contains(&"marble.tres".to_owned()));
    assert!(!sandbox.files().contains(&"g.tres".to_owned()));
    // The maps of a .glb take no name of their own.
    sandbox.ok("material g.ron --for gltf");
    assert_eq!(sandbox.read("g_color.png"), photo);
}

#[test]
fn a_run_that_is_cancelled_at_any_point_leaves_nothing() {
    let sandbox = sandbox("", &format!(r#"{EVERY_MAP} "opacity": Output(value: 0.5)"#));
    let graph = Graph::load(sandbox.path().join("g.ron")).unwrap();
    let options = MaterialOptions { size: Some([64, 64]), time: 0.0, supersample: 1, compress: false };
    let plan = plan_material(&graph, "g", Engine::Unity, sandbox.path(), options).unwrap();
    for limit in [0.0, 0.3, 0.7, 0.99] {
        let outcome =
            plan.run(|share| if share >= limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
        assert!(matches!(outcome, Err(Error::Cancelled)) && sandbox.files() == ["g.ron"], "{limit}");
    }
    let (mut promised, mut written) =
        (plan.paths(), plan.run(|_| ControlFlow::Continue(())).unwrap().written);
    promised.sort();
    written.sort();
    assert_eq!((promised, sandbox.files().len() - 1), (written.clone(), written.len()));
}
