//! One HTML file that draws the graph with WebGPU. `page.js` builds the controls from a description in JSON.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::display::display;
use crate::Type;
use crate::check::Checked;
use crate::ir::Module;
use crate::node_api::CheckedNode;
use crate::shader::interface::{Interface, Layout, Output};
use crate::shader::wgsl::{Sections, bindings, bound_textures, pixel_width};
use crate::shader::{EntryPoint, Texture};
use crate::space::{Space, image_size};

/// How far the time slider of a graph that does not loop reaches.
const SECONDS_SHOWN: f32 = 60.0;

pub(in crate::shader) fn page(
    graph: &Checked,
    module: &Module,
    interface: &Interface,
    textures: &[Texture],
    title: &str,
    shown: usize,
) -> String {
    format!(
        include_str!("page.html"),
        title = html_text(title),
        style = include_str!("page.css"),
        description = description(graph, module, interface, textures, shown),
        shader = shader(module, interface).trim_end(),
        script = include_str!("page.js"),
    )
}

fn shader(module: &Module, interface: &Interface) -> String {
    let (Interface { prefix, outputs, .. }, textures) = (interface, bound_textures(interface));
    let mut text = Sections::new(module, interface).joined() + &bindings(EntryPoint::Fragment, interface);
    // The page's slider, with the middle of the picture staying put. A sphere has no more to show.
    let position = match interface.space {
        Space::Sphere => format!("{prefix}_PixelPosition(pixel)"),
        _ => format!(
            "{prefix}_PixelPosition(mix({prefix}_BoundFrame.size * 0.5, pixel, {prefix}_BoundReach.x))"
        ),
    };
    text += &format!(
        "// Its x is how many pictures fit across the canvas.
@group(0) @binding(2) var<uniform> {prefix}_BoundReach: vec4f;

fn {prefix}_ShownPosition(pixel: vec2f) -> vec3f {{
    return {position};
}}

"
    );
    let width = pixel_width(interface.space, &format!("{prefix}_BoundFrame.size"));
    let filtered = ("_Filtered", format!(", {prefix}_BoundReach.x * {width}"));
    let forms = [("", String::new())].into_iter().chain(interface.is_filtered.then_some(filtered));
    text.extend(outputs.iter().map(display));
    for (suffix, footprint) in forms {
        text.extend(outputs.iter().map(|Output { function, .. }| {
            format!(
                "@fragment
fn {function}{suffix}_Fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {{
    return {function}_Display({function}{suffix}({prefix}_ShownPosition(pixel.xy), {prefix}_BoundFrame.time, {prefix}_BoundParams{textures}{footprint}));
}}

"
            )
        }));
    }
    text
}

/// The `Description` of `page.js`.
fn description(
    graph: &Checked,
    module: &Module,
    interface: &Interface,
    textures: &[Texture],
    shown: usize,
) -> String {
    let (settings, layout) = (graph.settings, Layout::new(module));
    let far = if interface.is_filtered { "_Filtered" } else { "" };
    let outputs = interface.outputs.iter().map(|Output { name, function, reads_time, .. }| {
        format!(
            r#"{{"name": {}, "entryPoints": ["{function}_Fragment", "{function}{far}_Fragment"], "isAnimated": {reads_time}}}"#,
            json_string(name)
        )
    });
    let params = graph.params().zip(&layout.offsets[1..]).map(|(node, &offset)| param(node, offset));
    format!(
        r#"{{
  "size": {:?},
  "seed": {},
  "seconds": {:?},
  "loops": {},
  "zooms": {},
  "words": {},
  "vertexEntryPoint": "{}_Vertex",
  "shown": {shown},
  "outputs": {},
  "params": {},
  "textures": {}
}}"#,
        image_size(settings.size, graph.space),
        settings.seed,
        settings.loop_seconds.unwrap_or(SECONDS_SHOWN),
        settings.loop_seconds.is_some(),
        graph.space != Space::Sphere,
        layout.size,
        interface.prefix,
        json_list(outputs),
        json_list(params),
        json_list(textures.iter().map(texture)),
    )
}

fn param(node: &CheckedNode, offset: usize) -> String {
    let [min, max] = ["min", "max"].map(|field| node.component(field, 0).unwrap_or_default());
    format!(
        r#"{{"name": {}, "help": {}, "group": {}, "offset": {offset}, "value": {:?}, "min": {min:?}, "max": {max:?}, "isColor": {}}}"#,
        json_string(node.public_name()),
        json_string(node.text("help")),
        json_string(node.text("group")),
        node.literal("value").unwrap_or_default(),
        node.type_of("value") == Type::Color,
    )
}

/// WebGPU has no format of three channels.
fn texture(texture: &Texture) -> String {
    let channels = texture.channels.next_power_of_two();
    let pixels = (0..texture.values.len() / texture.channels).map(|pixel| texture.rgba(pixel));
    let bytes: Vec<u8> =
        pixels.flat_map(|pixel| pixel.into_iter().take(channels)).flat_map(f32::to_le_bytes).collect();
    format!(
        r#"{{"size": {:?}, "channels": {channels}, "base64": "{}"}}"#,
        texture.size,
        BASE64_STANDARD.encode(bytes)
    )
}

fn json_list(items: impl Iterator<Item = String>) -> String {
    format!("[{}\n  ]", items.map(|item| format!("\n    {item}")).collect::<Vec<_>>().join(","))
}

/// Without `<`, which could end the script element.
fn json_string(text: &str) -> String {
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') if !br#""\<"#.contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("\"{}\"", text.encode_utf16().map(escaped).collect::<String>())
}

fn html_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
