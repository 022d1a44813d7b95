//! What the textures of a material hold.

use super::{EVERY_MAP, exported, sandbox};
use crate::support::{Png, Sandbox};
use crate::textures::readers::read;

/// The one pixel of a map that is the same all over.
fn flat(sandbox: &Sandbox, name: &str) -> Vec<u16> {
    let Png { samples, channels, size, .. } = sandbox.png(name);
    assert!(
        size == [16, 16] && samples.chunks(channels).all(|pixel| *pixel == samples[..channels]),
        "{name}"
    );
    samples[..channels].to_vec()
}

#[track_caller]
fn assert_within_a_level(actual: &[u16], expected: &[u16]) {
    assert_eq!(actual.len(), expected.len());
    assert!(actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(*expected) <= 1));
}

#[test]
fn each_engine_gets_its_own_files() {
    for (engine, maps, sidecar, others) in [
        ("godot", "g_color.png g_emission.png g_height.png g_normal.png g_orm.png", Some("import"), "g.tres"),
        ("unity", "g_color.png g_emission.png g_height.png g_mask.png g_normal.png g.mat", Some("meta"), ""),
        ("unreal", "T_g_BC.png T_g_E.png T_g_H.png T_g_N.png T_g_ORM.png", None, "M_g.py"),
        (
            "bevy",
            "g_color.ktx2 g_depth.ktx2 g_emission.ktx2 g_normal.ktx2 g_orm.ktx2",
            Some("meta"),
            "g.gltf",
        ),
        ("GLTF", "", None, "g.glb"),
        (
            "materialx",
            "g_color.png g_emission.png g_height.png g_normal.png",
            None,
            "g.mtlx g_metallic.png g_occlusion.png g_roughness.png",
        ),
    ] {
        let sidecars = maps.split(' ').filter_map(|map| Some(format!("{map}.{}", sidecar?)));
        let named = format!("g.ron {maps} {others}");
        let mut expected: Vec<String> = named.split_whitespace().map(str::to_owned).chain(sidecars).collect();
        expected.sort();
        assert_eq!(exported(engine, "", EVERY_MAP).files(), expected);
    }
}

#[test]
fn constant_outputs_are_maps_and_are_packed_in_each_engines_order() {
    let [godot, unity, unreal] = ["godot", "unity", "unreal"].map(|engine| exported(engine, "", EVERY_MAP));
    assert_eq!(flat(&godot, "g_color.png"), [0xc0, 0x40, 0x10]);
    assert_eq!(flat(&godot, "g_orm.png"), [153, 51, 102]);
    assert_eq!(flat(&unreal, "T_g_ORM.png"), [153, 51, 102]);
    assert_eq!(flat(&unity, "g_mask.png"), [102, 153, 0, 204]);
    // A quarter of (4, 2, 0), as sRGB.
    assert_eq!(flat(&godot, "g_emission.png"), [255, 188, 0]);
    for map in ["color", "emission", "orm", "normal", "height"] {
        assert_eq!(godot.png(&format!("g_{map}.png")).is_srgb, ["color", "emission"].contains(&map));
    }
}

#[test]
fn maps_equal_a_render_with_the_same_size_seed_and_settings() {
    let (sandbox, flags) = (Sandbox::new(), "marble --size 24x16 --seed 9 --set swirl=0.3 --supersample 2");
    sandbox.ok(&format!("material {flags} --for godot -o deep/er"));
    sandbox.ok(&format!("render {flags} --output height -o height.png"));
    sandbox.ok(&format!("render {flags} --depth 8 --output color --output normal -o {{output}}.png"));
    let [height, color, normal] = ["height", "color", "normal"]
        .map(|map| (sandbox.png(&format!("deep/er/marble_{map}.png")), sandbox.png(&format!("{map}.png"))));
    assert!(height.0 == height.1 && color.0 == color.1 && color.0.size == [24, 16]);
    assert_within_a_level(&normal.0.samples, &normal.1.samples);
}

#[test]
fn a_normal_map_has_each_engines_green_however_the_graph_made_it() {
    let hills = r#""hills": Perlin(frequency: 2)"#;
    let bumps = |convention| {
        format!(r#"{hills}, "n": NormalMap(height: Link("hills"), depth: 0.04, convention: {convention})"#)
    };
    let reference = sandbox("", &format!(r#"{}, "normal": Output(value: Link("n"))"#, bumps("OpenGL")));
    reference.ok("render g.ron --depth 8 -o up.png");
    let up = reference.png("up.png").samples;
    let down: Vec<u16> = up.chunks(3).flat_map(|pixel| [pixel[0], 255 - pixel[1], pixel[2]]).collect();
    assert!(up.iter().zip(&down).any(|(up, down)| up.abs_diff(*down) > 10));

    for nodes in [
        format!(r#"{}, "normal": Output(value: Link("n"))"#, bumps("OpenGL")),
        format!(r#"{}, "normal": Output(value: Link("n"))"#, bumps("DirectX")),
        format!(
            r#"{}, "two": Formula(text: "a.xy", a: Link("n")), "normal_dx": Output(value: Link("two"))"#,
            bumps("DirectX")
        ),
        format!(r#"{hills}, "height": Output(value: Link("hills"))"#),
    ] {
        assert_within_a_level(&exported("godot", "", &nodes).png("g_normal.png").samples, &up);
        assert_within_a_level(&exported("unreal", "", &nodes).png("T_g_N.png").samples, &down);
    }
}

#[test]
fn missing_and_mistyped_maps_read_as_in_the_3d_view() {
    let sandbox = exported("godot", "", r##""AO": Output(value: "#808080"), "alpha": Output(value: 0.6)"##);
    assert_eq!(flat(&sandbox, "g_orm.png"), [128, 179, 0]);
    assert_eq!(flat(&sandbox, "g_color.png"), [179, 172, 162, 153]);

    let nodes = r##""albedo": Output(value: 0.2), "emissive": Output(value: (0.2, 0.4, 0.6))"##;
    let sandbox = exported("godot", "", nodes);
    assert_eq!([flat(&sandbox, "g_color.png"), flat(&sandbox, "g_emission.png")], [[51; 3], [51, 102, 153]]);

    let sandbox =
        exported("godot", "", r##""color": Output(value: "#ffffff80"), "opacity": Output(value: 0.5)"##);
    assert_eq!(flat(&sandbox, "g_color.png"), [255, 255, 255, 64]);
}

#[test]
fn bevy_gets_mipmaps_of_unit_normals_and_a_depth_that_is_the_height_upside_down() {
    let sandbox = exported("bevy", "", &EVERY_MAP.replace("0.05", "2"));
    let [normal, depth] = read(&sandbox, ["g_normal.ktx2", "g_depth.ktx2"]);
    assert_eq!((normal.levels.len(), normal.color.as_str(), depth.numbers.as_str()), (5, "none", "uint8"));
    for pixel in normal.levels[3].chunks(4) {
        assert!((pixel[..3].iter().map(|level| (level * 2.0 - 1.0).powi(2)).sum::<f32>() - 1.0).abs() < 0.02);
    }
    sandbox.ok("render g.ron --output height --depth 8 -o height.png");
    let heights: Vec<u16> =
        depth.levels[0].iter().map(|depth| ((1.0 - depth) * 255.0).round() as u16).collect();
    assert_within_a_level(&heights, &sandbox.png("height.png").samples);

    sandbox.ok("material g.ron --for bevy --compress");
    let formats = read(&sandbox, ["g_color.ktx2", "g_normal.ktx2", "g_depth.ktx2"]).map(|file| file.numbers);
    assert_eq!(formats, ["BC7", "BC5", "BC4"]);
}

#[test]
fn it_says_what_it_left_out_or_clipped_and_minds_no_name_of_a_node() {
    let nodes = r#""height packing": Perlin(), "height": Output(value: 2), "x": Output(value: 1, name: "height texture"),
        "broken": Output(value: Link("nothing"))"#;
    let run = sandbox("", nodes).run("material g.ron --for godot");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(run.stderr.contains(r#"no use for "height texture", "broken""#), "{}", run.stderr);
    assert!(run.stderr.contains("clipped in the height map"), "{}", run.stderr);
}
