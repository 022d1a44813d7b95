//! Which variants of a node differ, and where the pixels of each lie.

use crate::check::Checked;
use crate::node_api::{CheckedNode, Cover, FieldKind, Fit, Interpolation, Layout, Outside, Source, Variant};
use crate::space::{Raster, Space};

/// A longer period is never met, and floats could not count its pixels.
const LONGEST_PERIOD: f32 = (1 << 23) as f32;
/// Blending four pixels serves for a picture that is shrunk up to this much. Past that it is averaged down first.
const MOST_PIXELS_BLENDED: f32 = 2.0;
/// A shorter one would make pixels too small to divide by.
const SHORTEST_PERIOD: f32 = 1e-12;
/// So fine that no file is shrunk.
const NATIVE_LEVEL: i32 = -64;

#[derive(Clone, Copy)]
pub(crate) struct Placement<'g> {
    pub(crate) graph: &'g Checked,
    pub(crate) raster: Raster,
}

impl Placement<'_> {
    /// The width and height of the image, in units of space.
    pub(crate) fn span(self) -> [f32; 2] {
        let [width, height, _] = self.raster.period(self.graph.space);
        [width, height]
    }

    /// The variant without what makes no difference to the node's bake, so that such variants share one.
    pub(crate) fn essential(self, node: &CheckedNode, variant: Variant) -> Variant {
        let (settings, span) = (self.graph.settings, self.span());
        let (period, level) = match cover(node) {
            Cover::Endless => {
                let period = [variant.period[0], variant.period[1]];
                // A picture that wraps has no more pixels for being drawn small, unless its period grows.
                let growth = (period[0] / span[0]).min(period[1] / span[1]);
                let wraps = (0..2).all(|axis| wraps(node, period, axis));
                let coarsest = if wraps { Variant::level_of(growth) } else { i32::MAX };
                (period, variant.level.min(coarsest).max(0))
            }
            cover => {
                let repeats = |axis: usize| settings.tile || variant.period[axis] != 0.0;
                let is_shrunk =
                    cover == Cover::File && self.file_pixels(node, variant.level) != native_pixels(node);
                let level = if is_shrunk {
                    variant.level
                } else if cover == Cover::File {
                    NATIVE_LEVEL
                } else {
                    0
                };
                ([0, 1].map(|axis| if repeats(axis) { span[axis] } else { 0.0 }), level)
            }
        };
        let depth = if settings.tile { self.raster.period(self.graph.space)[2] } else { 0.0 };
        // Only a loop asks how fast time runs.
        let pace = if settings.loop_seconds.is_some() || variant.pace == 0.0 { variant.pace } else { 1.0 };
        Variant {
            seed: if self.is_seeded(node) { variant.seed } else { 0 },
            pace,
            period: [period[0], period[1], depth],
            level,
            ..variant
        }
    }

    fn is_seeded(self, node: &CheckedNode) -> bool {
        let has_seed =
            |node: &CheckedNode| node.descriptor.fields.iter().any(|field| field.kind == FieldKind::Seed);
        self.graph.nodes_read_by(&[Source { node: node.index, port: 0 }]).any(has_seed)
    }

    /// `variant` is an [`essential`](Self::essential) one.
    pub(crate) fn layout(self, node: &CheckedNode, variant: Variant) -> Layout<[f32; 2]> {
        let period = [variant.period[0], variant.period[1]];
        let (size, extent) = match cover(node) {
            Cover::Endless => return self.endless(node, period, self.density() / variant.zoom()),
            Cover::Span => {
                let resolution = self.resolution(node) as f32;
                (self.span().map(|side| (side * resolution).round()), self.span())
            }
            Cover::File => (self.file_pixels(node, variant.level), self.file_extent(node)),
        };
        let copies = |axis: usize| match node.outside() {
            Outside::Auto if period[axis] != 0.0 => 1.0,
            Outside::Repeat => 1.0,
            Outside::Auto | Outside::Mirror => 2.0,
            Outside::Clamp | Outside::Clear => 0.0,
        };
        Layout {
            density: [0, 1].map(|axis| density(size[axis], extent[axis])),
            size,
            repeat: [0, 1].map(|axis| copies(axis) * size[axis]),
            frame: self.span(),
        }
    }

    /// Of a bake that covers the span. A simulation has a raster of its own, and its ports have the graph's.
    fn resolution(self, node: &CheckedNode) -> u32 {
        own_resolution(node).filter(|_| !simulates(node)).unwrap_or(self.raster.resolution)
    }

    /// The highest resolution of the simulations that some results read, if they read any.
    pub(crate) fn simulated_resolution(self, results: &[Source]) -> Option<u32> {
        let simulating = self.graph.nodes_read_by(results).filter(|node| simulates(node));
        simulating.map(|node| own_resolution(node).unwrap_or(self.raster.resolution)).max()
    }

    /// Of the graph's own pixels.
    fn density(self) -> f32 {
        self.raster.resolution as f32 / if self.graph.space == Space::Sphere { 2.0 } else { 1.0 }
    }

    fn endless(self, node: &CheckedNode, period: [f32; 2], wanted: f32) -> Layout<[f32; 2]> {
        let size = [0, 1].map(|axis| match (period[axis] * wanted).round().max(1.0) {
            pixels if wraps(node, period, axis) && pixels <= LONGEST_PERIOD => pixels,
            _ => 0.0,
        });
        let frame = [0, 1].map(|axis| if size[axis] == 0.0 { 0.0 } else { period[axis] });
        let density =
            [0, 1].map(|axis| if size[axis] == 0.0 { wanted } else { density(size[axis], frame[axis]) });
        Layout { density, size, repeat: size, frame }
    }

    /// The width and height that a file's picture has in space.
    fn file_extent(self, node: &CheckedNode) -> [f32; 2] {
        let (span, pixels) = (self.span(), native_pixels(node));
        let [across, down] = [0, 1].map(|axis| span[axis] / pixels[axis]);
        match node.choice("fit", Fit::ALL) {
            Fit::Stretch => span,
            Fit::Contain => pixels.map(|pixels| pixels * across.min(down)),
            Fit::Cover => pixels.map(|pixels| pixels * across.max(down)),
        }
    }

    fn file_pixels(self, node: &CheckedNode, level: i32) -> [f32; 2] {
        let (native, extent) = (native_pixels(node), self.file_extent(node));
        let is_blended = node.choice("filter", Interpolation::ALL) != Interpolation::Nearest;
        [0, 1].map(|axis| {
            match (extent[axis] * self.density() / libm::exp2f(level as f32)).round().max(1.0) {
                shown if is_blended && native[axis] > shown * MOST_PIXELS_BLENDED => shown,
                _ => native[axis],
            }
        })
    }
}

/// Unless its `resolution` is 0, which stands for the graph's.
pub(crate) fn own_resolution(node: &CheckedNode) -> Option<u32> {
    node.literal("resolution").map(|pixels| pixels[0].round() as u32).filter(|&pixels| pixels > 0)
}

fn simulates(node: &CheckedNode) -> bool {
    node.descriptor.filter.is_some_and(|filter| filter.simulation.is_some())
}

fn cover(node: &CheckedNode) -> Cover {
    node.descriptor.filter.map_or(Cover::Endless, |filter| filter.cover)
}

fn wraps(node: &CheckedNode, period: [f32; 2], axis: usize) -> bool {
    period[axis] >= SHORTEST_PERIOD && node.outgoing[0].seams.axes[axis].is_none()
}

fn native_pixels(node: &CheckedNode) -> [f32; 2] {
    node.picture.as_ref().map_or([1; 2], |picture| picture.size()).map(|pixels| pixels as f32)
}

/// A whole number if it is within rounding of one, so that a bake's pixels are the image's to the bit.
fn density(pixels: f32, extent: f32) -> f32 {
    let density = pixels / extent;
    if (density - density.round()).abs() <= density * 2.0 * f32::EPSILON { density.round() } else { density }
}
