//! The node that tells the parts of a mask apart.

use noise_core::Hash;

use super::{OUTSIDE, RESOLUTION, SPANNING, WHOLE_FILTER, grey, read};
use crate::Type;
use crate::filters::{Island, Islands};
use crate::node_api::{Baking, Descriptor, Filter, Interpolation, Port};
use crate::nodes::cells::shown;
use crate::nodes::lattice::SEED;
use crate::plane::{Plane, Rect};

/// In the order of the node's outputs.
#[derive(Clone, Copy)]
enum Fact {
    Random,
    Color,
    Local,
    Center,
    Size,
    Area,
    Angle,
    Extent,
}

const FACTS: [Fact; 8] =
    [Fact::Random, Fact::Color, Fact::Local, Fact::Center, Fact::Size, Fact::Area, Fact::Angle, Fact::Extent];

pub(in crate::nodes) const FLOOD_FILL: Descriptor = Descriptor {
    kind: "FloodFill",
    aliases: &["islands", "segments", "per stone", "connected components"],
    help: "Finds the islands of a mask, so that each stone, plank or letter can have its own colour and tilt. Every output is 0 between islands.",
    fields: &[
        grey("source", "0", "A mask. Pixels of 0.5 and above that share a side are one island."),
        RESOLUTION,
        OUTSIDE,
        SEED,
    ],
    outputs: &[
        Port::float("random", "A random value for each island.").of_cell(),
        Port::fixed("color", Type::Color, "A random colour for each island.").of_cell(),
        Port::fixed("local", Type::Vec2, "The place within the island's bounding box, from 0 to 1.").place(),
        Port::fixed("center", Type::Vec2, "The middle of that box.").of_cell().place(),
        Port::fixed("size", Type::Vec2, "The width and height of that box.").of_cell().place(),
        Port::float("area", "The island's area, where a square image has 1.").of_cell(),
        Port::float("angle", "The way that the island lies, in degrees clockwise.").of_cell().place(),
        Port::fixed(
            "extent",
            Type::Vec2,
            "Its length that way and its width, measured evenly about `center`.",
        )
        .of_cell()
        .place(),
    ],
    filter: Some(Filter { run: flood_fill, ..WHOLE_FILTER }),
    lower: |node| {
        let output = |(port, fact)| match (fact, read(node, port, Interpolation::Nearest)) {
            (Fact::Random | Fact::Color, value) => shown(node, value),
            (_, value) => value,
        };
        FACTS.into_iter().enumerate().map(output).collect()
    },
    ..SPANNING
};

fn flood_fill(baking: &Baking, mask: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let mut islands = Islands::new(&mask[0], baking.periods.map(|period| period.is_some()));
    drop(mask);
    if matches!(FACTS[baking.port], Fact::Extent) {
        islands.measure_extents();
    }
    let seed = baking.seed.wrapping_add(baking.node.whole("seed"));
    let plane = |component| {
        Plane::from_rows(area, |y, row| {
            for (columns, island) in islands.in_row(y) {
                let (value, out) =
                    (|x| fact(baking, seed, island, component, [x, y]), &mut row[columns.start as usize..]);
                match FACTS[baking.port] {
                    Fact::Local => columns.zip(out).for_each(|(x, out)| *out = value(x)),
                    _ => out[..columns.len()].fill(value(columns.start)),
                }
            }
        })
    };
    (0..baking.node.outgoing[baking.port].ty.components()).map(plane).collect()
}

/// One component of the port being baked, at a pixel of an island.
fn fact(baking: &Baking, seed: u32, island: &Island, component: usize, pixel: [i32; 2]) -> f32 {
    // Never 0, which is for the gaps.
    let random = |index: usize| {
        ((Hash::Xx.bits([island.identity as i32, index as i32], seed) >> 9) as f32 + 0.5) / (1 << 23) as f32
    };
    let span = || (island.bounds.start[component], island.bounds.along(component).len() as f32);
    match FACTS[baking.port] {
        Fact::Random => random(3),
        Fact::Color if component == 3 => 1.0,
        Fact::Color => random(component),
        Fact::Local => {
            ((pixel[component] - span().0).rem_euclid(baking.size[component]) as f32 + 0.5) / span().1
        }
        Fact::Center => (span().0 as f32 + span().1 / 2.0) % baking.size[component] as f32 / baking.density,
        Fact::Size => span().1 / baking.density,
        Fact::Angle => island.angle,
        Fact::Extent => island.extent[component] / baking.density,
        Fact::Area => island.pixels as f32 / (baking.density * baking.density),
    }
}
