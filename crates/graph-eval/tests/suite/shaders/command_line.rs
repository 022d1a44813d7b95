use graph_eval::Graph;
use graph_eval::shader::Target;

use super::export;
use crate::support::Sandbox;

#[test]
fn the_target_comes_from_the_flag_or_else_the_extension() {
    let (sandbox, graph) = (Sandbox::new(), Graph::example("rey").unwrap());
    for &target in Target::ALL {
        let expected = export(&graph, target, "rey");
        assert_eq!(
            sandbox.ok(&format!("export rey --target {}", target.name().to_lowercase().replace(' ', "-"))),
            expected
        );
        if target != Target::Shadertoy {
            sandbox.ok(&format!("export rey -o {{graph}}.{}", target.extension()));
            assert_eq!(sandbox.read(&format!("rey.{}", target.extension())), expected.as_bytes());
        }
    }
    for (arguments, target) in [
        ("a.USH", Target::Hlsl),
        ("a.txt", Target::Wgsl),
        ("a.glsl --target shadertoy", Target::Shadertoy),
        ("a.gdshaderinc --target godot", Target::GodotInclude),
    ] {
        sandbox.ok(&format!("export rey -o {arguments}"));
        assert_eq!(
            sandbox.read(arguments.split(' ').next().unwrap()),
            export(&graph, target, "rey").as_bytes()
        );
    }
}

#[test]
fn the_prefix_seed_and_settings_reach_every_target() {
    let (sandbox, mut graph) = (Sandbox::new(), Graph::example("marble").unwrap());
    graph.set_seed(8).unwrap();
    graph.set("swirl", "0.8125").unwrap();
    for &target in Target::ALL {
        let text = sandbox.ok(&format!(
            "export marble --target {} --prefix rock --seed 8 --set swirl=0.8125",
            target.name().replace(' ', "-")
        ));
        assert!(
            text == export(&graph, target, "rock") && text.contains("0.8125") && text.contains("RockParams")
        );
    }
}

#[test]
fn output_picks_what_is_shown() {
    let sandbox = Sandbox::new();
    let shadertoy = sandbox.ok("export marble --target shadertoy --output height");
    assert!(
        shadertoy.contains("marble_height_Display(marble_height(position")
            && !shadertoy.contains("marble_color")
    );
    assert!(
        sandbox.ok("export marble --target html --output normal --output color").contains(r#""shown": 1,"#)
    );
    for target in ["shadertoy", "html"] {
        let message = sandbox.refused(&format!("export marble --target {target} --output heigth"));
        assert!(message.contains("did you mean `height`?"), "{message}");
    }
}

#[test]
fn a_shadertoy_needs_only_its_own_output_to_be_sound() {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", r#"(nodes: {"good": Output(), "bad": Output(value: Link("missing"))})"#);
    assert!(sandbox.ok("export g.ron --target shadertoy").contains("mainImage"));
    assert!(sandbox.refused("export g.ron --target shadertoy --output bad").contains("missing"));
    assert!(sandbox.refused("export g.ron -o g.html").contains("missing"));
    assert_eq!(sandbox.files(), ["g.ron"]);
}

#[test]
fn a_flag_for_another_target_is_bad_usage() {
    for (arguments, message) in [
        ("--target glsl --entry compute", "--entry is only for --target wgsl"),
        ("-o a.html --entry fragment", "--entry is only for --target wgsl"),
        ("--target html --all", "--all is only for"),
        ("-o a.rs --filtered", "--filtered is for shaders"),
        ("--target shadertoy --output color --output height", "one --output"),
        ("--target metal", "wgsl, glsl, hlsl, godot, godot-include, unity, shadertoy, html, rust"),
    ] {
        let run = Sandbox::new().run(&format!("export marble {arguments}"));
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn the_name_of_an_image_is_refused_and_missing_folders_are_made() {
    let sandbox = Sandbox::new();
    for arguments in ["new/art.png", "art.JPEG", "art.exr --target glsl"] {
        assert!(sandbox.refused(&format!("export rey -o {arguments}")).contains("the name of an image"));
    }
    assert!(sandbox.refused("export rey -o new/").contains("the name of a folder"));
    assert_eq!(sandbox.files(), [""; 0]);
    sandbox.ok("export rey -o new/{graph}/a.wgsl");
    assert_eq!(sandbox.read("new/rey/a.wgsl"), sandbox.ok("export rey").as_bytes());
}
