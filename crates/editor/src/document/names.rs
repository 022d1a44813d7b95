use std::collections::{HashMap, HashSet};

use graph_eval::Graph;
use graph_eval::authoring::{Contents, NodeView};

/// Hands out names that nothing has yet.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    /// The last number tried for each stem, so that many copies of one node take linear time.
    numbers: HashMap<String, usize>,
}

impl Names {
    pub fn taking<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: names.into_iter().map(str::to_owned).collect(), ..Self::default() }
    }

    pub fn of(graph: &Graph) -> Self {
        Self::taking(Contents::of(graph).nodes().map(NodeView::name))
    }

    /// The name itself if it is free, or else with a number in place of any that it has.
    pub fn claim(&mut self, wanted: &str) -> String {
        let numbered = wanted.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(wanted, |(stem, _)| stem);
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(stem.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{stem} {number}");
        }
        name
    }
}
