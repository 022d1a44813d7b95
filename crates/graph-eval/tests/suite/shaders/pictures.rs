//! A Shadertoy and a page show what `render` writes.

use graph_eval::internal::{pixel_centers, to_srgb_bytes};
use graph_eval::shader::{Options, Target};
use graph_eval::{Graph, Type};
use serde_json::{Value, json};

use super::names::{PUNCTUATED, graph_named};
use super::{every_type, export, tools};
use crate::agreement::{TIME, on_grid};
use crate::support::{Png, Sandbox};

/// Premultiplied RGBA in 8-bit levels, top row first.
fn levels(graph: &Graph, output: &str, size: [u32; 2], time: f32) -> Vec<[f32; 4]> {
    let program = graph.compile(output).unwrap();
    let values = on_grid(&program, &size.map(|side| pixel_centers(size, 0..side as i32)), time);
    let level = |value: &[f32]| match (program.value_type(), value) {
        (Type::Color, &[r, g, b, alpha]) => {
            let [r, g, b, _] = to_srgb_bytes([r, g, b, alpha]).map(f32::from);
            [r, g, b, 255.0].map(|level| level * alpha.clamp(0.0, 1.0))
        }
        (_, &[grey]) => [grey, grey, grey, 1.0].map(|unit| 255.0 * unit.clamp(0.0, 1.0)),
        _ => {
            [value[0], value[1], *value.get(2).unwrap_or(&0.0), 1.0].map(|unit| 255.0 * unit.clamp(0.0, 1.0))
        }
    };
    values.chunks(program.value_type().components()).map(level).collect()
}

#[track_caller]
pub fn assert_within_a_level(drawn: &[[f32; 4]], expected: &[[f32; 4]], label: &str) {
    assert_eq!(drawn.len(), expected.len());
    let is_close = |(drawn, expected): &(&[f32; 4], &[f32; 4])| {
        drawn.iter().zip(*expected).all(|(drawn, expected)| (drawn.round() - expected.round()).abs() <= 1.0)
    };
    let share = drawn.iter().zip(expected).filter(is_close).count() as f32 / drawn.len() as f32;
    assert!(share >= 0.999, "{label}: {share}, starting with {:?} for {:?}", drawn[0], expected[0]);
}

fn as_shadertoy_runs_it(image_tab: &str) -> String {
    format!(
        "#version 300 es\nprecision highp float;\nuniform vec3 iResolution;\nuniform float iTime;\n{image_tab}
        out vec4 result;\nvoid main() {{ mainImage(result, gl_FragCoord.xy); }}"
    )
}

#[test]
fn a_shadertoy_shows_the_chosen_output_upright_and_over_black() {
    const WIDTH: usize = 48;
    let graph = every_type();
    let outputs = [None, Some("height"), Some("flow"), Some("normal"), Some("packed")];
    let shaders = outputs.map(|output| {
        let mut options = Options::new("rock");
        options.output = output.map(str::to_owned);
        (as_shadertoy_runs_it(&graph.export(Target::Shadertoy, &options).unwrap()), [WIDTH, 27])
    });
    for (output, image) in
        outputs.map(|output| output.unwrap_or("color")).into_iter().zip(tools::shade(shaders, TIME))
    {
        let drawn: Vec<_> =
            image.rchunks(WIDTH).flatten().map(|pixel| pixel.map(|unit| 255.0 * unit)).collect();
        let mut expected = levels(&graph, output, [WIDTH as u32, 27], TIME);
        expected.iter_mut().for_each(|pixel| pixel[3] = 255.0);
        assert_within_a_level(&drawn, &expected, output);
    }
}

/// For each page and its part of a job for `visit.mjs`, what it shows at first and after each step.
fn visit<const PAGES: usize>(visits: [(&str, Value); PAGES]) -> [Vec<Value>; PAGES] {
    let folder = Sandbox::new();
    let job = visits.into_iter().enumerate().map(|(index, (page, mut visit))| {
        let name = format!("{index}.html");
        folder.write(&name, page);
        visit["path"] = json!(folder.path().join(name));
        visit
    });
    serde_json::from_value::<Vec<Vec<Value>>>(tools::browse("visit", &job.collect()))
        .unwrap()
        .try_into()
        .unwrap()
}

#[track_caller]
fn assert_shows(view: &Value, graph: &Graph, output: &str, time: f32) {
    assert_eq!(view["alerts"], json!([]));
    let png = Png::decode(&serde_json::from_value::<Vec<u8>>(view["png"].clone()).unwrap());
    let [aspect, wanted] = [png.size, graph.size()].map(|[width, height]| width as f32 / height as f32);
    assert!(png.size[1] > 100 && (aspect - wanted).abs() < 0.02, "{:?}", png.size);
    let premultiplied =
        |pixel: &[u16]| [pixel[0], pixel[1], pixel[2], 255].map(|level| f32::from(level * pixel[3]) / 255.0);
    let drawn: Vec<_> = png.samples.chunks(4).map(premultiplied).collect();
    assert_within_a_level(
        &drawn,
        &levels(graph, output, png.size, time),
        &format!("{output} of {}", graph.text()),
    );
}

#[track_caller]
pub fn assert_page_shows(graph: &Graph, output: &str) {
    let [views] = visit([(&export(graph, Target::Html, "page"), json!({"steps": []}))]);
    assert_shows(&views[0], graph, output, 0.0);
}

#[test]
fn a_page_draws_the_picture_and_each_control_changes_it() {
    let mut graph = every_type();
    // A control, what is entered in it, and the Param's value after that.
    let changes = [
        ("layers", "1.5", "layers", "1.5"),
        ("stretch y, as a number", "12", "stretch", "(2, 12)"),
        ("slide x", "0.75", "slide", "(0.75, 0.2, 0.3)"),
        ("tint", "#20c060", "tint", "#20c06080"),
        ("tint alpha", "1", "tint", "#20c060"),
    ];
    let mut steps =
        Vec::from(changes.map(|(control, entered, ..)| json!({"fill": control, "with": entered})));
    steps.extend([json!({"fill": "Seed", "with": "4000000001"}), json!({"fill": "Time", "with": "1.5"})]);
    steps.extend(
        ["height", "flow", "packed", "Reset", "Shuffle", "still"].map(|label| json!({"click": label})),
    );
    let page = export(&graph, Target::Html, "Every type");
    let playing = json!({"steps": [{"click": "Play"}, {"awaitMotion": true}, {"click": "Pause"}]});
    let [views, played] = visit([(&page, json!({"steps": steps})), (&page, playing)]);

    assert_shows(&played[3], &graph, "color", played[3]["time"].as_f64().unwrap() as f32);
    assert_eq!(views[0]["title"], "Every type");
    assert_eq!(
        views[0]["controls"],
        json!(["layers", "stretch", "slide", "tint", "pack", "Seed", "Zoom", "Time"])
    );
    assert_shows(&views[0], &graph, "color", 0.0);
    for ((.., param, value), view) in changes.into_iter().zip(&views[1..]) {
        graph.set(param, value).unwrap();
        assert_shows(view, &graph, "color", 0.0);
    }
    let [seeded, later, height, flow, packed, reset, shuffled, still] = &views[1 + changes.len()..] else {
        panic!()
    };
    graph.set_seed(4_000_000_001).unwrap();
    assert_shows(seeded, &graph, "color", 0.0);
    for (view, output) in [(later, "color"), (height, "height"), (flow, "flow"), (packed, "packed")] {
        assert_shows(view, &graph, output, 1.5);
    }
    assert_shows(reset, &every_type(), "packed", 1.5);
    assert!(shuffled["png"] != reset["png"]);
    assert_eq!(still["controls"], json!(["layers", "stretch", "slide", "tint", "pack", "Seed", "Zoom"]));
}

#[test]
fn a_page_that_is_zoomed_out_shows_more_and_filters_it() {
    let graph =
        crate::support::graph("", r#""noise": Perlin(frequency: 8), "it": Octaves(source: Link("noise"))"#);
    let steps = json!({"steps": [{"fill": "Zoom", "with": "-3"}, {"click": "Fit"}]});
    let [views] = visit([(&export(&graph, Target::Html, "page"), steps)]);
    let png = Png::decode(&serde_json::from_value::<Vec<u8>>(views[1]["png"].clone()).unwrap());
    let side = png.size[0] as f32;
    let centers =
        Vec::from_iter((0..png.size[0]).map(|pixel| 0.5 + 8.0 * ((pixel as f32 + 0.5) / side - 0.5)));
    let program = graph.filtered(8.0 / side).compile("out").unwrap();
    let expected = crate::agreement::on_grid(&program, &[centers.clone(), centers], 0.0);
    let drawn = Vec::from_iter(png.samples.chunks(4).map(|pixel| f32::from(pixel[0]) / 255.0));
    crate::support::assert_close(&drawn, &expected, 1.0 / 255.0);
    assert_shows(&views[2], &graph, "out", 0.0);
}

#[test]
fn a_page_keeps_names_as_text_and_says_when_there_is_no_webgpu() {
    let (mut graph, title) = (graph_named(&PUNCTUATED), "</title><b>&lt;{shader}");
    let mut options = Options::new(title);
    options.output = Some(PUNCTUATED[4].to_owned());
    graph.set_param(PUNCTUATED[4], &[7.0]).unwrap();
    let page = graph.export(Target::Html, &options).unwrap();
    let lacking = |lacks: Option<&str>| (page.as_str(), json!({"steps": [], "lacks": lacks}));
    let [named, without_api, without_adapter] = visit([None, Some("WebGPU"), Some("adapter")].map(lacking));

    assert_shows(&named[0], &graph, PUNCTUATED[4], 0.0);
    assert_eq!(named[0]["title"], title);
    assert_eq!(named[0]["outputs"], json!(PUNCTUATED));
    assert_eq!(named[0]["controls"], json!([&PUNCTUATED[..], &["Seed", "Zoom"]].concat()));
    for views in [without_api, without_adapter] {
        assert!(views[0]["alerts"][0].as_str().unwrap().contains("draws with WebGPU"));
    }
}

#[test]
fn a_whole_shader_shows_a_sphere_as_a_map() {
    let graph = crate::support::graph(
        "size: 32, space: Sphere",
        r#""noise": Perlin(frequency: 2), "it": NormalMap(height: Link("noise"))"#,
    );
    let expected = crate::support::image(&graph.compile_for_size("out", [64, 32]).unwrap(), 0.0);
    let expected: Vec<[f32; 4]> = expected
        .chunks(3)
        .map(|normal| [normal[0], normal[1], normal[2], 1.0].map(|unit| 255.0 * unit))
        .collect();
    let in_levels = |pixel: &[f32; 4]| pixel.map(|unit| 255.0 * unit);

    let mut options = Options::new("ball");
    options.entry = Some(graph_eval::shader::EntryPoint::Compute);
    let wgsl = graph.export(Target::Wgsl, &options).unwrap();
    let drawn = crate::harness::draw(&wgsl, None, "ball_out_value_Compute", &[0; 4], [64, 32], 0.0);
    assert_within_a_level(&drawn.iter().map(in_levels).collect::<Vec<_>>(), &expected, "an entry point");

    let drawn =
        tools::shade([(as_shadertoy_runs_it(&export(&graph, Target::Shadertoy, "ball")), [64, 32])], 0.0);
    assert_within_a_level(
        &drawn[0].rchunks(64).flatten().map(in_levels).collect::<Vec<_>>(),
        &expected,
        "a Shadertoy",
    );
    assert!(export(&graph, Target::Html, "ball").contains(r#""size": [64, 32]"#));
}
