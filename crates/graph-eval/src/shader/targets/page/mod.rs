//! One HTML file that draws the graph with WebGPU. `page.js` builds the controls from a description in JSON.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::display::display;
use crate::Type;
use crate::check::Checked;
use crate::ir::Module;
use crate::node_api::CheckedNode;
use crate::shader::interface::{Interface, Layout, Output};
use crate::shader::wgsl::{Sections, bindings, bound_textures};
use crate::shader::{EntryPoint, Texture};
use crate::space::image_size;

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
    for output @ Output { function, .. } in outputs {
        text += &display(interface, output);
        text += &format!(
            "@fragment
fn {function}_Fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {{
    return {function}_Display({prefix}_PixelPosition(pixel.xy), {prefix}_BoundFrame.time, {prefix}_BoundParams{textures});
}}

"
        );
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
    let outputs = interface.outputs.iter().map(|Output { name, function, reads_time, .. }| {
        format!(
            r#"{{"name": {}, "entryPoint": "{function}_Fragment", "isAnimated": {reads_time}}}"#,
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
