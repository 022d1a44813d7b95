//! The nodes that simulate weather. Most tests use a low resolution, at which the same code runs on fewer grids.

mod bakes;
mod controls;
mod landscape;
mod loose;

use graph_eval::Graph;

use crate::support::image;

const HILLS: &str = r#""noise": Perlin(), "hills": Octaves(source: Link("noise"))"#;
const PORTS: [&str; 6] = ["value", "flow", "wear", "deposit", "water", "surface"];

/// With an output for the hills, and one for each of these ports of the node "it".
fn graph_of(settings: &str, nodes: &str, ports: &[&str]) -> Graph {
    let outputs = ports.iter().map(|port| format!(r#""{port}": Output(value: Link("it", "{port}")),"#));
    let outputs = String::from_iter(outputs);
    let text = format!(
        r#"(settings: ({settings}), nodes: {{{HILLS}, {nodes}, {outputs} "source": Output(value: Link("hills"))}})"#
    );
    Graph::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn eroded(settings: &str, fields: &str) -> Graph {
    graph_of(settings, &format!(r#""it": Erode(height: Link("hills"), {fields})"#), &PORTS)
}

/// A square picture.
#[derive(Clone, PartialEq)]
struct Square {
    side: usize,
    wraps: bool,
    values: Vec<f32>,
}

impl Square {
    fn of(graph: &Graph, output: &str) -> Self {
        Self::at_size(graph, output, graph.size()[0])
    }

    fn at_size(graph: &Graph, output: &str, side: u32) -> Self {
        let values = image(&graph.compile_for_size(output, [side; 2]).unwrap(), 0.0);
        Self { side: side as usize, wraps: graph.document().settings().tile, values }
    }

    fn cells(&self) -> std::ops::Range<usize> {
        0..self.values.len()
    }

    /// Fewer than eight at an edge.
    fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        let side = self.side as i32;
        let (x, y) = (cell as i32 % side, cell as i32 / side);
        let places =
            (0..9).filter(|&index| index != 4).map(move |index| [x + index % 3 - 1, y + index / 3 - 1]);
        let inside = places.filter(move |place| self.wraps || place.iter().all(|at| (0..side).contains(at)));
        inside.map(move |[x, y]| (y.rem_euclid(side) * side + x.rem_euclid(side)) as usize)
    }

    fn is_edge(&self, cell: usize) -> bool {
        self.around(cell).count() < 8
    }

    fn pits(&self) -> impl Iterator<Item = usize> {
        let is_pit = |&cell: &usize| self.around(cell).all(|other| self.values[other] >= self.values[cell]);
        self.cells().filter(is_pit).filter(|&cell| !self.is_edge(cell))
    }

    /// The rise over the run along x and y, for heights of this depth. It is 0 at the edges.
    fn gradients(&self, depth: f32) -> Vec<[f32; 2]> {
        let (side, scale) = (self.side, depth * self.side as f32 / 2.0);
        let is_inner =
            |cell: usize| (1..side - 1).contains(&(cell % side)) && (1..side - 1).contains(&(cell / side));
        // Scharr's weights, since a plain difference itself favours the axes.
        let rise = |cell: usize, step: usize, across: usize| {
            let rows = [(cell - across, 3.0), (cell, 10.0), (cell + across, 3.0)];
            let rises =
                rows.map(|(cell, weight)| (self.values[cell + step] - self.values[cell - step]) * weight);
            rises.iter().sum::<f32>() / 16.0 * scale
        };
        self.cells()
            .map(|cell| if is_inner(cell) { [rise(cell, 1, side), rise(cell, side, 1)] } else { [0.0; 2] })
            .collect()
    }

    fn slopes(&self, depth: f32) -> Self {
        Self { values: self.gradients(depth).iter().map(|[x, y]| x.hypot(*y)).collect(), ..self.clone() }
    }

    /// The mean of each block of pixels.
    fn shrunk(&self, side: usize) -> Self {
        let (block, mut values) = (self.side / side, vec![0.0; side * side]);
        for (cell, value) in self.values.iter().enumerate() {
            values[cell / self.side / block * side + cell % self.side / block] +=
                value / (block * block) as f32;
        }
        Self { side, wraps: self.wraps, values }
    }

    fn mean(&self) -> f32 {
        self.mean_where(|_| true)
    }

    fn mean_where(&self, counts: impl Fn(usize) -> bool) -> f32 {
        let values = Vec::from_iter(
            self.cells().filter(|&cell| counts(cell)).map(|cell| f64::from(self.values[cell])),
        );
        assert!(!values.is_empty());
        (values.iter().sum::<f64>() / values.len() as f64) as f32
    }

    fn share_above(&self, value: f32) -> f32 {
        self.values.iter().filter(|&&own| own > value).count() as f32 / self.values.len() as f32
    }

    fn gaps(&self, other: &Self) -> Self {
        Self {
            values: self.values.iter().zip(&other.values).map(|(a, b)| (a - b).abs()).collect(),
            ..self.clone()
        }
    }

    fn correlation(&self, other: &Self) -> f32 {
        let [a, b] = [self, other].map(|square| {
            let mean = square.mean();
            Vec::from_iter(square.values.iter().map(|value| value - mean))
        });
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
    }
}
