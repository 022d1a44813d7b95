//! Adds an Output for each texture to a copy of the graph, so that packed maps render like any others.
//!
//! Maps are read as in the editor's 3D view: data is taken for sRGB where a colour is wanted, and a colour gives its
//! sRGB levels where data is.

use super::Material;
use super::material::CLAY;
use super::survey::{Survey, Transparency};
use super::texture::Texture;
use crate::format::{Link, Value};
use crate::material::{Map, USUAL_ROUGHNESS};
use crate::node_api::Green;
use crate::{Error, Graph, Type};

const VARIABLES: [char; 4] = ['a', 'b', 'c', 'd'];

/// The graph with those Outputs, and their names.
pub(super) fn pack(
    graph: &Graph,
    material: &Material,
    textures: &[Texture],
    survey: Survey,
) -> Result<(Graph, Vec<String>), Error> {
    let mut nodes = NewNodes { graph, nodes: Vec::new() };
    let add_output = |&texture: &Texture| {
        let mut formula = Formula { material, inputs: Vec::new() };
        let text = formula.of(texture, survey);
        let encoding = if texture.is_color() { "Color" } else { "Data" };
        let inputs: String = VARIABLES
            .iter()
            .zip(formula.inputs)
            .map(|(name, node)| format!("{name}: {}, ", link(node)))
            .collect();
        let packed = format!("Formula(text: {}, {inputs}encoding: {encoding})", Value::Text(text));
        let mut source = nodes.add(&format!("{} packing", texture.name()), packed);
        if let (Texture::Normal(green), false) = (texture, material.has(Map::Normal)) {
            let convention = if green == Green::Up { "OpenGL" } else { "DirectX" };
            let (height, depth) = (link(&source), Value::number(material.relief));
            let slopes = format!("NormalMap(height: {height}, depth: {depth}, convention: {convention})");
            source = nodes.add("slopes of the height", slopes);
        }
        nodes.add(&format!("{} texture", texture.name()), format!("Output(value: {})", link(&source)))
    };
    let names = textures.iter().map(add_output).collect();
    let mut packed = graph.clone();
    packed.edit(|document| document.add_nodes(&nodes.nodes))?;
    Ok((packed, names))
}

fn link(node: &str) -> Value {
    Value::Link(Link { node: node.to_owned(), port: None })
}

struct NewNodes<'a> {
    graph: &'a Graph,
    /// The name and the text of each.
    nodes: Vec<(String, String)>,
}

impl NewNodes<'_> {
    /// Returns its name, which is like the one that is `wanted`, and no node's or output's.
    fn add(&mut self, wanted: &str, text: String) -> String {
        let mut name = wanted.to_owned();
        while self.graph.document().find(&name).is_some() || self.graph.outputs().any(|other| other == name) {
            name.push('+');
        }
        self.nodes.push((name.clone(), text));
        name
    }
}

/// Writes the text of a Formula node, and notes what must be wired into it.
struct Formula<'a> {
    material: &'a Material,
    /// The node for each of the [`VARIABLES`] that is in use.
    inputs: Vec<&'a str>,
}

impl Formula<'_> {
    fn of(&mut self, texture: Texture, survey: Survey) -> String {
        match texture {
            Texture::Color if survey.transparency == Transparency::Opaque => self.color(Map::Color, CLAY),
            Texture::Color => format!("vec4({}, {})", self.color(Map::Color, CLAY), self.opacity()),
            Texture::Normal(green) => self.normal(green).unwrap_or_else(|| self.number(Map::Height)),
            Texture::Orm => {
                let [occlusion, roughness, metallic] =
                    [Map::Occlusion, Map::Roughness, Map::Metallic].map(|map| self.number(map));
                format!("vec3({occlusion}, {roughness}, {metallic})")
            }
            Texture::Mask => {
                let [metallic, occlusion, roughness] =
                    [Map::Metallic, Map::Occlusion, Map::Roughness].map(|map| self.number(map));
                format!("vec4({metallic}, {occlusion}, 0, 1 - {roughness})")
            }
            Texture::Emission => {
                format!("max({}, 0) / {}", self.color(Map::Emission, [0.0; 3]), survey.emission_strength)
            }
            Texture::Opacity => self.opacity(),
            Texture::Grey(map) => self.number(map),
            Texture::Depth => format!("1 - {}", self.number(Map::Height)),
        }
    }

    /// The variable that holds a map, and its type.
    fn input(&mut self, map: Map) -> Option<(char, Type)> {
        let output = self.material.output(map)?;
        let index = self.inputs.iter().position(|&node| node == output.node).unwrap_or(self.inputs.len());
        self.inputs.extend((index == self.inputs.len()).then_some(output.node.as_str()));
        Some((VARIABLES[index], output.ty))
    }

    /// Red, green and blue in linear light.
    fn color(&mut self, map: Map, [red, green, blue]: [f32; 3]) -> String {
        match self.input(map) {
            None => format!("vec3({red}, {green}, {blue})"),
            Some((color, Type::Color)) => format!("{color}.rgb"),
            Some((grey, Type::Float)) => from_srgb(&format!("vec3({grey})")),
            Some((pair, Type::Vec2)) => from_srgb(&format!("vec3({pair}, 0)")),
            Some((levels, _)) => from_srgb(&format!("{levels}.xyz")),
        }
    }

    fn number(&mut self, map: Map) -> String {
        match (self.input(map), map) {
            (Some((number, Type::Float)), _) => number.to_string(),
            (Some((color, Type::Color)), _) => to_srgb(&format!("{color}.r")),
            (Some((vector, _)), _) => format!("{vector}.x"),
            (None, Map::Roughness) => USUAL_ROUGHNESS.to_string(),
            (None, Map::Occlusion | Map::Opacity) => "1".to_owned(),
            (None, _) => "0".to_owned(),
        }
    }

    fn opacity(&mut self) -> String {
        let opacity = format!("saturate({})", self.number(Map::Opacity));
        match self.material.output(Map::Color).filter(|output| output.ty == Type::Color) {
            Some(_) if let Some((color, _)) = self.input(Map::Color) => {
                format!("saturate({color}.a) * {opacity}")
            }
            _ => opacity,
        }
    }

    /// A unit vector that points out of the surface, centred on 0.5.
    fn normal(&mut self, green: Green) -> Option<String> {
        let (normal, ty) = self.input(Map::Normal)?;
        let levels = match ty {
            Type::Color => to_srgb(&format!("{normal}.rgb")),
            Type::Vec2 => format!("vec3({normal}, 0)"),
            _ => format!("{normal}.xyz"),
        };
        let out = if ty == Type::Vec2 { "sqrt(saturate(1 - dot(n.xy, n.xy)))" } else { "n.z" };
        let sign = if self.material.is_directx_normal == (green == Green::Down) { "" } else { "-" };
        Some(format!(
            "let n = saturate({levels}) * 2 - 1; normalize(vec3(n.x, {sign}n.y, max({out}, 0.001))) * 0.5 + 0.5"
        ))
    }
}

fn from_srgb(level: &str) -> String {
    format!("select(pow(({level} + 0.055) / 1.055, 2.4), {level} / 12.92, {level} <= 0.04045)")
}

fn to_srgb(light: &str) -> String {
    format!("select(1.055 * pow({light}, 1 / 2.4) - 0.055, {light} * 12.92, {light} <= 0.0031308)")
}
