//! Graphs whose first output shows a kind of node or an example at its best, for the editor and the manual.

use super::Contents;
use super::material::Map;
use crate::node_api::{Category, Descriptor};
use crate::{Error, Example, Graph, Picture, Samples};

/// What the nodes are shown working on.
const FEEDS: &str = r##"
    "hills": Perlin(frequency: 3), "clouds": Octaves(source: Link("hills"), count: 4), "other": Cellular(),
    "ramp": LinearRamp(), "board": Checker(), "star": Star(), "disc": Circle(center: 0.65, radius: 0.25),
    "tinted": CosinePalette(value: Link("hills")), "bumps": NormalMap(height: Link("other")),
    "stones": Step(value: Link("other", "edge"), edge: 0.12), "dot": Circle(center: 0.2, radius: 0.05),
    "peaks": Erode(height: Link("hills"), scale: 0.2, resolution: 256),
    "floor": Bricks(bond: Herringbone, count: (2, 6)), "joints": NormalMap(height: Link("floor"), depth: 0.02),
    "streaks": Anisotropic(frequency: (3, 40)), "eddies": Curl(), "boiling": FlowNoise(),
    "place": Position(), "centered": Math(operation: Subtract, a: Link("place"), b: (0.5, 0.5, 0)),
    "facing": Math(operation: Subtract, a: Link("place"), b: (0.5, 0.5, 0.3))"##;

/// Fields for a kind whose main input alone shows too little.
fn special_fields(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "Transform" => r#"source: Link("board"), rotation: 20, scale: 1.5"#,
        "Warp" => r#"source: Link("board"), by: Link("hills")"#,
        "PerCell" => {
            r#"source: Link("streaks"), random: Link("floor", "random"), center: Link("floor", "center"), angle: Link("floor", "angle")"#
        }
        "Randomize" => r#"random: Link("floor", "random")"#,
        "HexTile" => r#"source: Link("board")"#,
        "Advect" => r#"source: Link("board"), flow: Link("eddies"), stagger: 0.1, speed: 0.3"#,
        "Motion" => r#"source: Link("boiling"), range: 0.03"#,
        "BlueNoise" => "resolution: 48",
        "Anisotropic" => "frequency: (3, 40)",
        "Formula" => r#"text: "0.5 + 0.5 * sin(a * 30 + position.x * 20)", a: Link("hills")"#,
        "HeightBlend" => r#"base: Link("floor"), layer: Link("clouds"), amount: 0.72"#,
        "BlendNormals" => r#"base: Link("bumps"), layer: Link("joints")"#,
        "Repeat" | "Scatter" | "TileSampler" => r#"source: Link("star")"#,
        "Twirl" | "Polar" => r#"source: Link("board")"#,
        "SampleAt" => r#"source: Link("board"), position: Link("tinted")"#,
        "Triplanar" => r#"source: Link("tinted"), normal: Link("facing")"#,
        "Time" => "speed: 0.5",
        "Merge" => r#"a: Link("star", "distance"), b: Link("disc", "distance"), smoothness: 0.15"#,
        "Fill" => r#"distance: Link("star", "distance"), grow: 0.08"#,
        "Outline" => r#"distance: Link("star", "distance")"#,
        "Levels" => r#"value: Link("clouds"), black: 0.35, white: 0.65"#,
        "Clamp" => r#"value: Link("hills"), min: 0.4, max: 0.6"#,
        "Remap" => r#"value: Link("clouds"), from_min: 0.7, from_max: 0.3"#,
        "Math" => r#"operation: Multiply, a: Link("hills"), b: Link("board")"#,
        "Mix" => r#"a: Link("tinted"), b: Link("board"), factor: Link("ramp")"#,
        "Compare" => r#"a: Link("hills"), then: Link("board")"#,
        "Switch" => r#"a: Link("tinted"), b: Link("other"), index: Link("star")"#,
        "Combine" => r#"x: Link("hills"), y: Link("other"), z: Link("ramp")"#,
        "Split" | "Grayscale" | "ToColorSpace" | "FromColorSpace" | "Reroute" | "Output" => {
            r#"{first}: Link("tinted")"#
        }
        "VectorMath" => r#"a: Link("centered")"#,
        "Colorize" => {
            r##"value: Link("clouds"), stops: [(0.3, "#123c69"), (0.5, "#e8d8a8"), (0.7, "#2f6b45")]"##
        }
        "Blend" => r#"base: Link("tinted"), layer: Link("board"), mode: Overlay"#,
        "HueSaturation" => r#"color: Link("tinted"), hue: 90"#,
        "Curvature" | "Occlusion" => r#"height: Link("other"), radius: 0.06"#,
        "Image" => r#"file: "picture""#,
        "Bake" => r#"source: Link("clouds"), resolution: 12"#,
        "MakeTile" => r#"source: Link("other")"#,
        "Blur" => r#"source: Link("star"), radius: 0.04"#,
        "MaskedBlur" => r#"source: Link("board"), mask: Link("ramp"), radius: 0.04"#,
        "RadialBlur" => r#"source: Link("board"), spin: 20"#,
        "SlopeBlur" => r#"source: Link("star"), slope: Link("clouds"), distance: 0.2, steps: 32"#,
        "Sharpen" => r#"source: Link("clouds"), radius: 0.03, amount: 3"#,
        "HighPass" => r#"source: Link("star"), radius: 0.04"#,
        "EdgeDetect" => r#"source: Link("star"), radius: 0.01"#,
        "Distance" => r#"source: Link("dot"), limit: 1"#,
        "Bevel" => r#"source: Link("star"), distance: 0.15"#,
        "Grow" => r#"source: Link("star"), distance: 0.08"#,
        "FloodFill" => r#"source: Link("stones")"#,
        "NormalToHeight" => r#"normal: Link("bumps")"#,
        "Shadow" => r#"height: Link("star")"#,
        "Erode" => r#"height: Link("hills"), scale: 0.2, resolution: 256"#,
        "Thermal" => r#"height: Link("star"), strength: 0.8, resolution: 256"#,
        "Snow" => r#"height: Link("peaks"), resolution: 256"#,
        "Light" => r#"normal: Link("bumps")"#,
        "Subgraph" => r#"source: Link("clouds")"#,
        _ => return None,
    })
}

/// The colour in which a kind's height is lit, if it says little as a grey picture.
fn land_color(kind: &str) -> Option<&'static str> {
    match kind {
        "Erode" | "Thermal" => Some(r##"Constant(value: "#d0d0d0")"##),
        "Snow" => Some(r##"Mix(a: "#7c7058", b: "#ffffff", factor: Link("node", "cover"))"##),
        _ => None,
    }
}

/// A graph that shows what a kind of node does.
pub fn demonstration(kind: &Descriptor) -> Result<Graph, Error> {
    let first = kind.fields.first().map_or("", |field| field.name);
    let feed = if matches!(kind.category, Category::Noise | Category::Layers | Category::Adjust) {
        "hills"
    } else {
        "clouds"
    };
    let takes_picture = ["source", "height", "value"].contains(&first)
        && !["Param", "Constant"].contains(&kind.kind)
        && kind.category != Category::Parts;
    let fields = match special_fields(kind.kind) {
        Some(fields) => fields.replace("{first}", first),
        None if takes_picture => format!(r#"{first}: Link("{feed}")"#),
        None => String::new(),
    };
    let picture = match land_color(kind.kind) {
        Some(color) => format!(
            r#""land": {color}, "slopes": NormalMap(height: Link("node"), depth: 0.25),
            "relief": Light(normal: Link("slopes"), color: Link("land")), "picture": Output(value: Link("relief"))"#
        ),
        None => r#""picture": Output(value: Link("node"))"#.to_owned(),
    };
    let node = format!(r#""node": {}({fields}), {picture}"#, kind.kind);
    let mut graph = Graph::parse(&format!("(settings: (size: 96), nodes: {{{FEEDS}, {node}}})"))?;
    if kind.shows_file() {
        let mut colors = vec![0.0; 96 * 96 * 4];
        Graph::example("marble")?.compile_for_size("color", [96; 2])?.fill(0.0, &mut colors);
        graph.set_image("picture", Picture::new([96; 2], 4, Samples::F32(colors))?);
    }
    Ok(graph)
}

/// Whether the gallery also has it on a shape, as it has each material and terrain.
pub fn is_shown_in_3d(example: Example) -> bool {
    let has_height = |graph: Graph| Contents::of(&graph).output_for(Map::Height).is_some();
    example.folder == "materials"
        || (example.folder == "worlds" && Graph::example(example.name).is_ok_and(has_height))
}

/// With one more output, which is how an example is best shown: a material lit, and a sprite on a dark ground.
pub fn presented(example: Example) -> Result<Graph, Error> {
    let graph = Graph::example(example.name)?;
    let has = |wanted: &str| graph.outputs().any(|name| name == wanted);
    let or = |output: &str, otherwise: &str| {
        if has(output) { format!(r#"Link("{output}")"#) } else { otherwise.to_owned() }
    };
    let nodes = match example.folder {
        "materials" => format!(
            r#""in light": Light(normal: Link("normal"), color: Link("color"), roughness: {}, ambient: 0.3, elevation: 45),
            "on show": Formula(text: "a.rgb * 1.3 * sqrt(b) + c.rgb", a: Link("in light"), b: {}, c: {}),"#,
            or("roughness", "0.5"),
            or("occlusion", "1"),
            or("emission", "0"),
        ),
        "parts" if has("color") => r##""on show": Blend(base: "#86837c", layer: Link("color")),"##.to_owned(),
        _ if has("map") => r#""on show": Reroute(value: Link("map")),"#.to_owned(),
        _ if has("color") => r##""on show": Blend(base: "#0c0d12", layer: Link("color")),"##.to_owned(),
        _ => return Ok(graph),
    };
    let first = format!(r#"nodes: {{"as shown": Output(value: Link("on show")), {nodes}"#);
    graph.with_text(&graph.text().replacen("nodes: {", &first, 1))
}
