//! What a graph gives the 3D view: its maps, and how they are best shown.

use std::sync::Arc;

use graph_eval::Type;
use graph_eval::authoring::draw::{Space, Subject};
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::material::Map;
use graph_eval::authoring::values::FieldValue;
use graph_eval::authoring::{Contents, NodeView, Scope};

use super::Shape;

/// The relief of a material and of a terrain that have no NormalMap to say what theirs is.
const USUAL_RELIEF: [f32; 2] = [0.04, 0.2];
/// What a Param is called that holds the height of a terrain's sea.
const SEA_LEVELS: [&str; 2] = ["sea_level", "water_level"];

#[derive(Clone)]
pub struct Material {
    /// In the order of [`Map::ALL`].
    pub maps: [Option<Subject>; 8],
    /// Where a terrain has rivers and lakes.
    pub water_mask: Option<Subject>,
    /// What a cloud or a solid is made of.
    pub density: Subject,
    pub usual_shape: Shape,
    pub usual_relief: f32,
    pub sea_level: Option<f32>,
}

impl Material {
    /// All the material outputs of the document, so that they can be watched while any node is edited.
    ///
    /// `previewed` stands in if there are none. So does an Output that is no map, if it was `chosen`.
    pub fn of(root: &Arc<Scope>, previewed: &Subject, is_chosen: bool) -> Self {
        let contents = root.contents();
        let subject = |node: NodeView| root.subject(node.first_port().id());
        let named = |name: &str| {
            contents.nodes_with(Role::Output).find(|node| node.public_name().eq_ignore_ascii_case(name))
        };
        let mut maps = Map::ALL.map(|map| contents.output_for(map).map(subject));
        let is_other_output = previewed.port().node().role() == Role::Output
            && !maps.iter().flatten().any(|map| map == previewed);
        let is_number = previewed.port().value_type() == Type::Float;
        let density = named("density").map(subject).or(maps[Map::Opacity as usize].clone());
        if maps.iter().all(Option::is_none) {
            maps[if is_number && previewed.space() == Space::Flat { Map::Height } else { Map::Color }
                as usize] = Some(previewed.clone());
        } else if is_chosen && is_other_output {
            maps[Map::Color as usize] = Some(previewed.clone());
        }

        let sea_level =
            contents.nodes_with(Role::Param).find(|param| SEA_LEVELS.contains(&param.public_name()));
        let sea_level = sea_level.and_then(|param| number_in(param, "value"));
        let has = |map: Map| maps[map as usize].is_some();
        let is_land = |height: &Subject| {
            let is_simulated = || height.simulated_resolution().is_some() && !has(Map::Roughness);
            sea_level.is_some() || named("water").or(named("splat")).is_some() || is_simulated()
        };
        let usual_shape = match root.graph().space() {
            Space::Sphere => Shape::Globe,
            _ if named("density").is_some() => Shape::Cloud,
            Space::Volume if is_number && contents.output_for(Map::Color).is_none() => Shape::Cloud,
            Space::Volume => Shape::Block,
            Space::Flat if maps[Map::Height as usize].as_ref().is_some_and(is_land) => Shape::Terrain,
            Space::Flat => Shape::Sphere,
        };
        Self {
            water_mask: named("water").map(subject),
            density: density.unwrap_or_else(|| previewed.clone()),
            usual_relief: depth_of_normals(contents)
                .unwrap_or(USUAL_RELIEF[usize::from(usual_shape == Shape::Terrain)]),
            maps,
            usual_shape,
            sea_level,
        }
    }
}

/// The `depth` of the node that makes the normal map, so that the displacement agrees with the shading.
fn depth_of_normals(contents: Contents) -> Option<f32> {
    let upstream = std::iter::successors(contents.output_for(Map::Normal), |node| {
        Some(node.main_input()?.source()?.node())
    });
    upstream.take(8).find_map(|node| number_in(node, "depth"))
}

/// What a field holds, or what the Param that feeds it does.
fn number_in(node: NodeView, field: &str) -> Option<f32> {
    let field = node.field(field)?;
    let param = field.source().map(|source| source.node()).filter(|source| source.role() == Role::Param);
    match param.and_then(|param| param.field("value")).unwrap_or(field).value() {
        FieldValue::Literal(literal) => Some(literal.components[0]),
        _ => None,
    }
}
