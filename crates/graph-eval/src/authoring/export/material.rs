//! A graph as a material for an engine, with the maps and the relief that the 3D view shows.

use std::path::Path;
use std::sync::Arc;

use crate::authoring::{Contents, NodeView, Scope};
use crate::engines::{Engine, MapOutput, Material, MaterialOptions, MaterialPlan};
use crate::material::Map;
use crate::space::Space;
use crate::{Error, Graph};

/// Checks a material whose files go in `folder` and start with `name`, and changes no file.
pub fn plan_material(
    graph: &Graph,
    name: &str,
    engine: Engine,
    folder: &Path,
    options: MaterialOptions,
) -> Result<MaterialPlan, Error> {
    let contents = Contents::of(graph);
    let is_simulated = |height: NodeView| {
        Scope::root(&Arc::new(graph.clone()))
            .subject(height.first_port().id())
            .simulated_resolution()
            .is_some()
    };
    let height = contents.output_for(Map::Height).filter(|_| graph.space() == Space::Flat);
    let is_terrain = height.is_some_and(|height| contents.is_terrain(|| is_simulated(height)));
    let map_output = |node: NodeView| MapOutput {
        node: node.name().to_owned(),
        name: node.public_name().to_owned(),
        ty: node.first_port().value_type(),
    };
    let material = Material {
        outputs: Map::ALL.map(|map| contents.output_for(map).map(map_output)),
        is_directx_normal: contents
            .output_for(Map::Normal)
            .is_some_and(|node| node.first_port().is_directx_normal()),
        relief: contents.relief(is_terrain),
        is_terrain,
    };
    MaterialPlan::new(graph, (name, material), (engine, folder), options)
}

/// The names of the outputs that are a material's maps, and then of those that it leaves out.
pub fn maps_and_others(graph: &Graph) -> (Vec<&str>, Vec<&str>) {
    let maps = Map::ALL.map(|map| Contents::of(graph).output_for(map).map(NodeView::public_name));
    graph.outputs().partition(|&output| maps.contains(&Some(output)))
}
