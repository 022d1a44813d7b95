//! What a graph gives the 3D view: its maps, and how they are best shown.

use std::sync::Arc;

use graph_eval::Type;
use graph_eval::authoring::draw::{Space, Subject};
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::material::Map;
use graph_eval::authoring::{NodeView, Scope};

use super::Shape;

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
        let named = |name: &str| contents.output_called(name);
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

        let is_land = |height: &Subject| contents.is_terrain(|| height.simulated_resolution().is_some());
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
            usual_relief: contents.relief(usual_shape == Shape::Terrain),
            maps,
            usual_shape,
            sea_level: contents.sea_level(),
        }
    }
}
