//! Whole shaders for Godot and Unity. `scripts/check-godot-shaders` draws Godot's in Godot itself.

use graph_eval::Graph;
use graph_eval::shader::{Options, Target};

use super::names::{PUNCTUATED, graph_named};
use super::{every_type, export, tools};
use crate::support::{Sandbox, assert_close};

const MATERIAL: &str = r##"(settings: (size: (32, 16), seed: 5), nodes: {
    "detail": Param(value: 0.25, min: 0.5, max: 0.125, help: "How rough.", group: "Wear & tear"),
    "tint": Param(value: "#ff800080"), "step": Param(value: (2, 3)),
    "noise": Perlin(frequency: Link("step")), "bumps": NormalMap(height: Link("noise"), convention: DirectX),
    "Base Color": Output(value: Link("tint")), "normal": Output(value: Link("bumps")), "rough": Output(value: Link("detail")),
    "ao": Output(value: Link("noise")), "emissive": Output(value: Link("noise")),
})"##;

#[track_caller]
fn assert_has(text: &str, lines: &[&str]) {
    for line in lines {
        assert!(text.contains(line), "no `{line}` in\n{text}");
    }
}

#[test]
fn godots_uniforms_have_their_ranges_defaults_groups_and_help() {
    let graph = Graph::parse(MATERIAL).unwrap();
    let lines = [
        "uniform uint seed = 5u;",
        "uniform vec4 tint : source_color = vec4(",
        ", 0.50196",
        // `step` is one of Godot's functions.
        "uniform vec2 step_value = vec2(2.0, 3.0);",
        "group_uniforms Wear_Tear;\n/** How rough. */\nuniform float detail : hint_range(0.125, 0.5) = 0.25;",
        "shader_type spatial;",
        "ALPHA =",
        "EMISSION =",
        "AO =",
    ];
    assert_has(&export(&graph, Target::Godot, "rock"), &lines);
    let included = export(&graph, Target::GodotInclude, "rock");
    assert_has(
        &included,
        &["uniform float rock_detail : hint_range(0.125, 0.5)", "RockParams rock_Uniforms(bool is_srgb)"],
    );
    assert!(!included.contains("shader_type") && !included.contains("precision"));
}

#[test]
fn only_a_surface_that_can_be_clear_is_drawn_as_one() {
    let marble = Graph::example("marble").unwrap();
    assert!(!export(&marble, Target::Godot, "rock").contains("ALPHA"));
    assert_has(&export(&marble, Target::Unity, "rock"), &[r#""Queue" = "Geometry""#, "SHADOWCASTER"]);
    assert_has(
        &export(&Graph::parse(MATERIAL).unwrap(), Target::Unity, "rock"),
        &[r#""Queue" = "Transparent""#],
    );
}

#[test]
fn an_output_with_nothing_in_it_is_no_map() {
    let graph = Graph::parse(
        r#"(nodes: {"color": Output(value: 0.2), "metallic": Output(), "ao": Output(value: 0.5)})"#,
    )
    .unwrap();
    let shader = export(&graph, Target::Godot, "rock");
    assert!(shader.contains("AO =") && !shader.contains("METALLIC"), "{shader}");
}

#[test]
fn an_engine_is_told_to_leave_textures_as_they_are_and_its_own_changes_are_kept() {
    let sandbox = Sandbox::new();
    let graph = |more: &str| {
        format!(
            r#"(settings: (size: 16), nodes: {{"n": Perlin(), "soft": Blur(source: Link("n")), "color": Output(value: Link("soft")), {more}}})"#
        )
    };
    sandbox.write("g.ron", graph(""));
    sandbox.ok("export g.ron -o g.gdshader");
    sandbox.ok("export g.ron -o g.shader");
    let text = |name: &str| String::from_utf8(sandbox.read(name)).unwrap();
    assert_has(&text("g-soft.exr.import"), &["compress/mode=0", "detect_3d/compress_to=0"]);
    assert_has(
        &text("g-shader.tres"),
        &[r#"path="g.gdshader""#, r#"path="g-soft.exr""#, "shader_parameter/soft ="],
    );
    let id = text("g-soft.exr.meta").lines().find(|line| line.starts_with("guid: ")).unwrap().to_owned();
    assert_has(&text("g.shader.meta"), &[&format!("- _g_Texture_soft: {{fileID: 2800000, {id}, type: 3}}")]);

    let edited = text("g-shader.tres") + "shader_parameter/seed = 7\n";
    sandbox.write("g-shader.tres", &edited);
    assert!(!sandbox.run("export g.ron -o g.gdshader").stderr.contains("kept"));
    sandbox.write(
        "g.ron",
        graph(r#""wide": Blur(source: Link("n"), radius: 0.1), "height": Output(value: Link("wide"))"#),
    );
    assert!(sandbox.run("export g.ron -o g.gdshader").stderr.contains("g-shader.tres was kept"));
    assert_eq!(text("g-shader.tres"), edited);
}

/// What a Unity shader shares between its passes, which needs nothing of Unity's.
fn shared_hlsl(shader: &str) -> &str {
    shader.split_once("HLSLINCLUDE").unwrap().1.split_once("ENDHLSL").unwrap().0
}

#[test]
fn unitys_surface_has_the_graphs_maps_for_its_properties() {
    let mut graph = Graph::parse(MATERIAL).unwrap();
    let shader = export(&graph, Target::Unity, "rock");
    assert_has(
        &shader,
        &[
            r#"[Header(Wear Tear)] _rock_detail ("Detail", Range(0.125, 0.5)) = 0.25"#,
            r#"_rock_step ("Step", Vector) = (2.0, 3.0, 0.0, 0.0)"#,
        ],
    );
    let properties = [
        ("SeedOffset", "2.0"),
        ("detail", "0.4"),
        ("tint", "float4(0.1, 0.2, 0.3, 0.5)"),
        ("step", "float2(5.0, 4.0)"),
        ("Tiling", "float2(2.0, 1.0)"),
        ("Offset", "float2(0.0, 0.1)"),
    ];
    let library = properties.iter().fold(shared_hlsl(&shader).to_owned(), |text, (name, value)| {
        let line = text
            .lines()
            .find(|line| line.ends_with(&format!(" _rock_{name};")) && line.starts_with("float"))
            .unwrap();
        text.replacen(line, &format!("static const {} = {value};", line.trim_end_matches(';')), 1)
    });
    let results = [
        "surface.color, surface.opacity",
        "surface.normal, surface.roughness",
        "surface.emission, surface.occlusion",
    ];
    let shaders = results.map(|result| {
        let main = format!("float4 main() : SV_Target {{ rock_Surface surface = rock_Shade(float2(0.3, 0.8), 0.0, 0.0); return float4({result}); }}");
        (tools::compile_hlsl(&(library.clone() + &main)), [1, 1])
    });
    let drawn = tools::shade(shaders, 0.0);

    graph.set_seed(7).unwrap();
    graph.set("step", "(5, 4)").unwrap();
    // The picture is twice as wide as high, and v runs up.
    let sample = |output| graph.compile(output).unwrap().sample([0.3 * 2.0 * 2.0, 0.2 + 0.1, 0.0], 0.0);
    let ([red, green, blue, _], [noise, ..]) = (sample("normal"), sample("ao"));
    assert!((green - 0.5).abs() > 0.02);
    assert_close(&drawn[0][0], &[0.1, 0.2, 0.3, 0.5], 1e-6);
    assert_close(&drawn[1][0], &[2.0 * red - 1.0, 1.0 - 2.0 * green, 2.0 * blue - 1.0, 0.4], 1e-3);
    let light = ((noise + 0.055) / 1.055).powf(2.4);
    assert_close(&drawn[2][0], &[light, light, light, noise], 1e-4);
}

#[test]
fn unitys_shared_code_compiles_in_every_space_and_whatever_things_are_called() {
    let mut options = Options::new("rock");
    options.filtered = true;
    let examples = ["clouds", "solid-wood", "planet", "stipple"].map(|name| Graph::example(name).unwrap());
    for graph in examples.into_iter().chain([every_type(), graph_named(&PUNCTUATED)]) {
        let shader = graph.export(Target::Unity, &options).unwrap();
        assert!(shader.is_ascii() && !shader.contains('$'));
        tools::assert_valid(Target::Hlsl, shared_hlsl(&shader));
    }
}
