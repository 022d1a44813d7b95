//! A hash of all that a node's picture depends on. Names and layout are not part of that, and undo
//! brings an earlier hash back, so pictures kept under it are used again.

use std::hash::{DefaultHasher, Hash, Hasher};

use graph_eval::Graph;
use graph_eval::internal::{Input, Source};

pub struct Fingerprints(Vec<u64>);

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Fingerprints {
    pub fn of(graph: &Graph) -> Self {
        let (settings, checked) = (graph.document().settings(), graph.checked());
        let problems: Vec<&str> =
            graph.checked().problems.iter().map(|problem| problem.message.as_str()).collect();
        let shared = hash_of((
            settings.size,
            settings.seed,
            settings.tile,
            graph.space(),
            settings.loop_seconds.map(f32::to_bits),
            problems,
        ));

        let mut all = Self(vec![shared; checked.nodes.len()]);
        for node in checked.order.iter().filter_map(|&index| checked.nodes[index].as_ref()) {
            let mut hasher = DefaultHasher::new();
            (shared, node.space, node.descriptor.kind, node.outgoing.first().map(|signal| signal.ty))
                .hash(&mut hasher);
            checked.sources_of(node).for_each(|(_, source)| all.at(graph, source).hash(&mut hasher));
            for input in &node.inputs {
                std::mem::discriminant(input).hash(&mut hasher);
                match input {
                    Input::Literal(literal) => {
                        (literal.ty, literal.components.map(f32::to_bits)).hash(&mut hasher)
                    }
                    Input::Whole(number) => number.hash(&mut hasher),
                    Input::Flag(flag) => flag.hash(&mut hasher),
                    Input::Stops(stops) => {
                        stops.iter().for_each(|stop| {
                            (stop.position.to_bits(), stop.color.map(f32::to_bits)).hash(&mut hasher)
                        });
                    }
                    Input::Points(points) => {
                        points.iter().for_each(|point| point.map(f32::to_bits).hash(&mut hasher))
                    }
                    Input::Wire(_) | Input::Text(_) | Input::Graph => {}
                }
            }
            all.0[node.index] = hasher.finish();
        }
        all
    }

    pub fn at(&self, graph: &Graph, source: Source) -> u64 {
        let origin = graph.checked().origin(source);
        hash_of((self.0[origin.node], origin.port))
    }
}
