//! A graph's Params as the controls of an engine's inspector.

use heck::ToTitleCase;

use crate::Type;
use crate::check::Checked;
use crate::color::encode_srgb;
use crate::shader::interface::Interface;

pub(super) struct Control<'a> {
    /// Its place among the members of the parameter struct.
    pub(super) index: usize,
    pub(super) member: &'a str,
    /// In ASCII letters, digits and spaces, and empty if it is in none.
    pub(super) group: String,
    /// On one line.
    pub(super) help: String,
    pub(super) ty: Type,
    /// A colour's red, green and blue are sRGB, as an inspector shows them.
    pub(super) value: Vec<f32>,
    /// For a Float: the ends of its slider, with its value between them.
    pub(super) range: Option<[f32; 2]>,
}

impl Control<'_> {
    pub(super) fn listed_value(&self) -> String {
        Vec::from_iter(self.value.iter().map(|&component| decimal(component))).join(", ")
    }
}

/// With a point and no exponent, which every engine's parser takes.
pub(super) fn decimal(number: f32) -> String {
    let digits = (number + 0.0).to_string();
    if digits.contains('.') { digits } else { digits + ".0" }
}

/// Those in no group first, and then group by group.
pub(super) fn controls<'a>(graph: &Checked, interface: &'a Interface) -> Vec<Control<'a>> {
    let controls = graph.params().zip(1..).map(|(node, index)| {
        let (ty, mut value) = (node.type_of("value"), node.literal("value").unwrap_or_default().to_vec());
        if ty == Type::Color {
            value[..3].iter_mut().for_each(|light| *light = encode_srgb(*light));
        }
        let [min, max] = ["min", "max"].map(|field| node.component(field, 0).unwrap_or_default());
        let range = [min.min(max).min(value[0]), min.max(max).max(value[0])];
        Control {
            index,
            member: &interface.members[index],
            group: node.text("group").replace(|c: char| !c.is_ascii_alphanumeric(), " ").to_title_case(),
            help: Vec::from_iter(node.text("help").split_whitespace()).join(" "),
            ty,
            range: (ty == Type::Float && range[0] < range[1]).then_some(range),
            value,
        }
    });
    let mut groups = indexmap::IndexMap::from([(String::new(), Vec::new())]);
    controls.for_each(|control| groups.entry(control.group.clone()).or_default().push(control));
    groups.into_values().flatten().collect()
}
