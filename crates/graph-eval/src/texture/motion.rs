//! Motion vectors for a flipbook, as further outputs of its graph.

use super::Options;
use super::plan::outputs;
use super::request::refuse_if;
use crate::format::{Link, Value};
use crate::nodes::MOTION;
use crate::space::Space;
use crate::{Error, Graph};

/// Gives each output that is asked for a second one, with its motion over so many seconds, and returns the names
/// of all that are then to be rendered.
pub(super) fn add_motion(graph: &mut Graph, options: &Options, seconds: f32) -> Result<Vec<String>, Error> {
    let Some(range) = options.motion_vectors else { return Ok(options.outputs.clone()) };
    refuse_if(
        options.frames.is_none(),
        "motion vectors lead from one frame to the next, so they need frames",
    )?;
    refuse_if(graph.space() != Space::Flat, "motion vectors are only for flat pictures")?;
    refuse_if(!(range.is_finite() && range > 0.0), "the range of the motion vectors must be more than 0")?;
    let (mut names, mut nodes) = (Vec::new(), Vec::new());
    let link = |node: &str| Value::Link(Link { node: node.to_owned(), port: None });
    let [seconds, range] = [seconds, range].map(Value::number);
    let mut free_names =
        (0..).map(|index| format!("motion {index}")).filter(|name| graph.document().find(name).is_none());
    for (name, output) in outputs(graph, &options.outputs)? {
        let moving = format!("{name}-motion");
        let clash = format!("the motion vectors of {name:?} would be called {moving:?}, as an output is");
        refuse_if(graph.outputs().any(|other| other == moving), clash)?;
        let [frame, follower, result] = [(); 3].map(|()| free_names.next().unwrap_or_default());
        // With each frame baked on its own, two of them do not count against one sample's limits.
        nodes.push((
            frame.clone(),
            format!("Bake(source: {})", link(&graph.document().nodes()[output.node].name)),
        ));
        let source = link(&frame);
        nodes.push((
            result,
            format!("Output(value: {}, name: {})", link(&follower), Value::Text(moving.clone())),
        ));
        nodes.push((
            follower,
            format!("{}(source: {source}, seconds: {seconds}, range: {range})", MOTION.kind),
        ));
        names.extend([name, moving]);
    }
    graph.edit(|document| document.add_nodes(&nodes))?;
    Ok(names)
}
