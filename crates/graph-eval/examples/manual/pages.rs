use graph_eval::authoring::showcase::is_shown_in_3d;
use graph_eval::internal::{Descriptor, Field, Wiring, catalogue};
use graph_eval::{Error, Example, Graph, examples};

/// Where the editor is served. Once the site is published, put its address here.
const SITE: &str = "http://localhost:8080/";
const NOTICE: &str = "<!-- Written by `cargo run --release --example manual`. -->";
/// The showpieces first. Any other folder follows.
const FOLDERS: [&str; 3] = ["materials", "worlds", "effects"];

/// Each page's file name and text.
pub fn all() -> Result<[(&'static str, String); 2], Error> {
    Ok([("gallery.md", gallery()?), ("nodes.md", reference())])
}

pub fn example_picture(example: &Example) -> String {
    format!("images/gallery/{}.jpg", example.name)
}

/// For a material or a terrain, its picture in the editor's 3D view.
pub fn picture_in_3d(example: &Example) -> Option<String> {
    is_shown_in_3d(*example).then(|| format!("images/3d/{}.jpg", example.name))
}

pub fn node_picture(kind: &Descriptor) -> String {
    format!("images/nodes/{}.jpg", kind.kind)
}

fn gallery() -> Result<String, Error> {
    let mut text = format!(
        "{NOTICE}\n# Gallery\n\nEvery graph here is built in: `noiseloom render NAME` writes its outputs, and \
        `noiseloom-editor NAME` opens it. A click on a picture opens it [in the browser](browser.md), while \
        `scripts/build-web --serve` is running. Materials and terrains are shown in the editor's 3D view, and flat.\n"
    );
    let mut all: Vec<Example> = examples().collect();
    all.sort_by_key(|example| {
        FOLDERS.iter().position(|&folder| folder == example.folder).unwrap_or(FOLDERS.len())
    });
    for folder in all.chunk_by(|a, b| a.folder == b.folder) {
        let (initial, rest) = folder[0].folder.split_at(1);
        text += &format!("\n## {}{rest}\n\n| Picture | Graph |\n|---|---|\n", initial.to_uppercase());
        for example in folder {
            text += &gallery_row(example)?;
        }
    }
    Ok(text)
}

fn gallery_row(example: &Example) -> Result<String, Error> {
    let (graph, Example { name, folder, .. }) = (Graph::example(example.name)?, example);
    let settings = graph.document().settings();
    let list = |title: &str, names: Vec<&str>| {
        (!names.is_empty()).then(|| format!("{title}: `{}`.", names.join("`, `")))
    };
    let lines = [
        Some(format!("**[{name}](../graphs/{folder}/{name}.ron)**")),
        Some(example.summary().to_owned()),
        list("Outputs", graph.outputs().collect()),
        list("Params", graph.params().map(|(name, _)| name).collect()),
        settings.tile.then(|| "Tiles.".to_owned()),
        settings.loop_seconds.map(|seconds| format!("Loops in {seconds} s.")),
    ];
    let lit =
        picture_in_3d(example).map(|picture| format!("![{name} in 3D]({picture}) ")).unwrap_or_default();
    Ok(format!(
        "| [{lit}![{name}]({})]({SITE}?example={name}) | {} |\n",
        example_picture(example),
        lines.into_iter().flatten().collect::<Vec<_>>().join("<br>")
    ))
}

fn reference() -> String {
    let mut text = format!(
        "{NOTICE}\n# Nodes\n\nA numeric field takes a value or a wire. A *resampled* one is read at places or times \
        that the node chooses, and a *baked* one at\n[pixels](images.md). A *uniform* one takes only wires that do not vary with position. \
        [File format](format.md) has the types and what they convert to.\n\n| Family | Kinds |\n|---|---|\n"
    );
    let families = || catalogue().chunk_by(|a, b| a.category == b.category);
    for family in families() {
        let links: Vec<String> =
            family.iter().map(|kind| format!("[{}](#{})", kind.kind, kind.kind.to_lowercase())).collect();
        text += &format!("| {:?} | {} |\n", family[0].category, links.join(", "));
    }
    for family in families() {
        text += &format!("\n## {:?} nodes\n", family[0].category);
        text.extend(family.iter().map(|kind| entry(kind)));
    }
    text
}

fn entry(kind: &Descriptor) -> String {
    let mut text = format!("\n### {}\n\n![{0}]({})\n\n{}\n\n", kind.kind, node_picture(kind), kind.help);
    text += "| Name | Type | Default | Meaning |\n|---|---|---|---|\n";
    text.extend(kind.fields.iter().map(|field| field_row(kind, field)));
    text.extend(
        kind.outputs
            .iter()
            .map(|port| format!("| **`{}`** | {} | output | {} |\n", port.name, port.type_name(), port.help)),
    );
    text
}

fn field_row(kind: &Descriptor, field: &Field) -> String {
    let ty = field.choices().map_or_else(|| field.type_name(), |choices| choices.join(", "));
    let wiring = match field.wiring {
        _ if kind.bakes(field) => ", baked",
        Wiring::Resampled => ", resampled",
        Wiring::Uniform => ", uniform",
        Wiring::Never | Wiring::Pulled => "",
    };
    format!("| `{}` | {ty}{wiring} | `{}` | {} |\n", field.name, field.default, field.help)
}
