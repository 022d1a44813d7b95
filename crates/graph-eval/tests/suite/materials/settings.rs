//! What the files beside the maps say.

use graph_eval::authoring::export::Engine;

use super::{EVERY_MAP, exported, material_file, sandbox, text};
use crate::support::Sandbox;

#[track_caller]
fn assert_has(sandbox: &Sandbox, file: &str, parts: &[&str]) {
    let text = text(sandbox, file);
    parts.iter().for_each(|part| assert!(text.contains(part), "{file} lacks {part}:\n{text}"));
}

#[test]
fn light_above_1_becomes_the_materials_strength() {
    for (engine, setting) in [
        (Engine::Godot, "emission_energy_multiplier = 4.0\n"),
        (Engine::Unity, "_EmissionColor: {r: 4, g: 4, b: 4, a: 1}"),
        (Engine::Unreal, "emission_strength=4,"),
        (Engine::Bevy, "\"emissiveStrength\": 4\n"),
        (Engine::MaterialX, r#"name="emission" type="float" value="4""#),
    ] {
        assert_has(&exported(engine.name(), "", EVERY_MAP), material_file(engine), &[setting]);
    }
    let dim = exported("godot", "", r##""emission": Output(value: "#804000")"##);
    assert_has(
        &dim,
        "g.tres",
        &["emission_energy_multiplier = 1.0\n", "roughness = 0.7\n", "albedo_color = Color(0.701,"],
    );
}

#[test]
fn the_pixels_decide_between_opaque_cut_out_and_blended() {
    for (opacity, godot, unity, gltf) in [
        ("1 + a", None, "RenderType: Opaque", None),
        ("step(0.5, a)", Some("transparency = 2"), "[_ALPHATEST_ON]", Some("MASK")),
        ("a", Some("transparency = 1"), "[_SURFACE_TYPE_TRANSPARENT]", Some("BLEND")),
    ] {
        let nodes = format!(
            r#""a": Perlin(), "b": Formula(text: "{opacity}", a: Link("a")), "opacity": Output(value: Link("b"))"#
        );
        let sandbox = exported("godot", "", &nodes);
        assert_eq!(text(&sandbox, "g.tres").lines().find(|line| line.starts_with("transparency")), godot);
        assert_eq!(sandbox.png("g_color.png").channels, if godot.is_some() { 4 } else { 3 });
        assert_has(&exported("unity", "", &nodes), "g.mat", &[unity]);
        let document: serde_json::Value =
            serde_json::from_slice(&exported("bevy", "", &nodes).read("g.gltf")).unwrap();
        assert_eq!(document["materials"][0]["alphaMode"].as_str(), gltf);
        assert_eq!(document["materials"][0]["doubleSided"] == true, gltf == Some("MASK"));
    }
}

#[test]
fn only_edges_that_meet_repeat_and_only_a_tile_gets_parallax() {
    for (settings, across, down) in
        [("tile: true", true, true), ("space: Sphere", true, false), ("", false, false)]
    {
        let godot = [format!("texture_repeat = {across}"), format!("heightmap_enabled = {down}")];
        assert_has(
            &exported("godot", settings, EVERY_MAP),
            "g.tres",
            &[&godot[0], &godot[1], "heightmap_scale = 5.000"],
        );
        let unity = exported("unity", settings, EVERY_MAP);
        assert_has(
            &unity,
            "g_mask.png.meta",
            &[&format!("wrapU: {}\n    wrapV: {}", u8::from(!across), u8::from(!down))],
        );
        assert_eq!(text(&unity, "g.mat").contains("_PARALLAXMAP"), down);
        assert_eq!(unity.png("g_mask.png").size, [if across == down { 16 } else { 32 }, 16]);
    }
}

#[test]
fn data_is_marked_as_linear_and_unity_finds_each_map_by_its_id() {
    let [unity, bevy] = ["unity", "bevy"].map(|engine| exported(engine, "", EVERY_MAP));
    for (map, slot, is_srgb, ty) in [
        ("color", "_BaseMap", 1, 0),
        ("emission", "_EmissionMap", 1, 0),
        ("normal", "_BumpMap", 0, 1),
        ("mask", "_MetallicGlossMap", 0, 0),
        ("mask", "_OcclusionMap", 0, 0),
    ] {
        let meta = format!("g_{map}.png.meta");
        assert_has(&unity, &meta, &[&format!("sRGBTexture: {is_srgb}\n"), &format!("textureType: {ty}\n")]);
        let guid = text(&unity, &meta).lines().nth(1).unwrap().to_owned();
        assert_has(
            &unity,
            "g.mat",
            &[&format!("- {slot}:\n        m_Texture: {{fileID: 2800000, {guid}, type: 3}}")],
        );
    }
    for (map, is_srgb) in
        [("color", true), ("emission", true), ("normal", false), ("orm", false), ("depth", false)]
    {
        assert_has(&bevy, &format!("g_{map}.ktx2.meta"), &[&format!("is_srgb: {is_srgb},")]);
    }
}

#[cfg(unix)]
#[test]
fn a_graphs_name_stays_text_in_every_format() {
    for (engine, file, parts) in [
        (
            "godot",
            "_a_ b_&#'[é]_%.tres",
            &[r#"path="_a_ b_&#'[é]_%_color.png""#, "resource_name = \"_a_ b_&#'[é]_%\"\n"][..],
        ),
        ("unity", "_a_ b_&#'[é]_%.mat", &["m_Name: \"_a_ b_&#'[é]_%\"\n"]),
        ("unreal", "M__a__b_____é___.py", &[r#""color": "T__a__b_____é____BC.png""#]),
        ("bevy", "_a_ b_&_'[é]_%.gltf", &[r#""uri": "_a_%20b_%26_%27%5B%C3%A9%5D_%25_color.ktx2""#]),
        (
            "materialx",
            "_a_ b_&#'_é__%.mtlx",
            &[r#"value="_a_ b_&amp;#'_é__%_color.png""#, r#"name="M_a__b__________color""#],
        ),
    ] {
        let (sandbox, name) = (sandbox("", r#""color": Output(value: 1)"#), ".a\" b\n&#'[é]<%.ron");
        sandbox.write(name, sandbox.read("g.ron"));
        assert!(
            sandbox.command().args(["material", name, "--for", engine]).output().unwrap().status.success()
        );
        assert_has(&sandbox, file, parts);
    }
}
