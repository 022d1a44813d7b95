//! Images, bakes and filters. The registry's tests hold each node to the agreement table too.

mod accuracy;
#[cfg(unix)]
mod cache_folder;
mod command_line;
mod contexts;
mod curves;
mod exports;
mod filters;
mod image_files;
mod surroundings;
mod whole_images;

use std::ops::Range;

use graph_eval::{Graph, Picture, Program, Samples};

use crate::support::{graph, image};

/// The whole image of the node "it".
fn draw(settings: &str, nodes: &str) -> Vec<f32> {
    image(&compiled(&graph(settings, nodes)), 0.0)
}

fn compiled(graph: &Graph) -> Program {
    graph.compile("out").unwrap_or_else(|error| panic!("{error}\n{}", graph.text()))
}

fn region(program: &Program, columns: Range<i32>, rows: Range<i32>, time: f32) -> Vec<f32> {
    let mut values = vec![f32::NAN; columns.len() * rows.len() * program.value_type().components()];
    program.fill_region(columns, rows, time, &mut values);
    values
}

/// A graph whose Image nodes name the file "picture", which has these floats.
fn with_picture(settings: &str, nodes: &str, size: [u32; 2], values: &[f32]) -> Graph {
    let (mut graph, channels) = (graph(settings, nodes), values.len() / (size[0] * size[1]) as usize);
    graph.set_image("picture", Picture::new(size, channels, Samples::F32(values.to_vec())).unwrap());
    graph
}

/// A Float picture on the pixels of a square that is centred on the image.
struct Surroundings {
    values: Vec<f32>,
    margin: i32,
    side: i32,
}

impl Surroundings {
    fn new(program: &Program, margin: i32) -> Self {
        let end = program.size()[0].max(program.size()[1]) as i32 + margin;
        Self { values: region(program, -margin..end, -margin..end, 0.0), margin, side: end + margin }
    }

    fn at(&self, x: i32, y: i32) -> f32 {
        self.values[((y + self.margin) * self.side + x + self.margin) as usize]
    }
}

fn pixels([width, height]: [u32; 2]) -> impl Iterator<Item = (i32, i32)> {
    (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)))
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}
