//! How a node's lowering gets at its bake: which of them suits the context, and where its pixels lie.

use std::collections::HashMap;

use noise_core::internal::mix_seed;

use super::{BakeContext, Lowering, Source, Variant};
use crate::ir::{Expr, Op, Ty};

/// Makes any two seeds count for more than any other difference between variants does.
const SEED_WEIGHT: f32 = 1.0 / 65_536.0;

/// What a lowering knows of bakes.
#[derive(Clone, Copy)]
pub(crate) enum Bakes<'a> {
    /// Nothing yet. The module is only to find the variants in.
    Unknown,
    /// Every variant of each port. A read names its bake by a number, which is data.
    Numbered(&'a BakesByPort),
    /// The same, for an export, where each bake is a texture of its own.
    Textures(&'a BakesByPort),
}

pub(crate) type BakesByPort = HashMap<Source, PortBakes>;

#[derive(Default)]
pub(crate) struct PortBakes {
    pub(crate) variants: Vec<(Variant, BakeEntry)>,
    /// Its filter is optional, and it is also read where a bake would lose something.
    pub(crate) is_estimated: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BakeEntry {
    /// Its place among the bakes of the pass.
    pub(crate) index: usize,
    pub(crate) layout: Layout<[f32; 2]>,
    /// In an export, how many of its pixels lie before the origin.
    pub(crate) margin: [f32; 2],
    pub(crate) is_animated: bool,
    /// It is a colour whose alpha is 1 throughout.
    pub(crate) is_opaque: bool,
}

impl BakeEntry {
    /// Cuts each endless axis to the image's `span` and a `margin` at both ends.
    pub(crate) fn make_texture(&mut self, span: [f32; 2], margin: [f32; 2]) {
        (self.layout, self.margin) = (self.layout.bounded(span), margin);
        for (axis, pixels) in margin.into_iter().enumerate() {
            self.layout.size[axis] += 2.0 * pixels;
            self.layout.repeat[axis] += 4.0 * pixels;
        }
    }
}

/// Where a bake's pixels lie, along x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout<T> {
    /// Pixels in a unit of space.
    pub(crate) density: T,
    /// In pixels, and 0 if it is endless.
    pub(crate) size: T,
    /// The pixels after which it repeats: its size, twice that if it mirrors, or 0.
    pub(crate) repeat: T,
    /// The part of space that it stands for. A file's picture is centred in it, and any other fills it.
    pub(crate) frame: T,
}

impl Layout<[f32; 2]> {
    /// With only the image's `span` along an endless axis, which then mirrors.
    pub(crate) fn bounded(mut self, span: [f32; 2]) -> Self {
        for (axis, extent) in span.into_iter().enumerate() {
            if self.size[axis] == 0.0 {
                // Rounding must not add a pixel.
                self.size[axis] = (extent * self.density[axis] - 0.01).ceil().max(1.0);
                (self.repeat[axis], self.frame[axis]) = (2.0 * self.size[axis], extent);
            }
        }
        self
    }
}

/// The bake of one port that suits a node's context.
#[derive(Clone, Copy)]
pub(crate) struct Baked<'b> {
    pub(crate) layout: Layout<Expr<'b>>,
    /// It is a colour, and reads as red, green and blue alone.
    pub(crate) is_opaque: bool,
    index: Expr<'b>,
    time: Expr<'b>,
    ty: Ty,
    /// In an export, those that `index` may be.
    textures: &'b [(Variant, BakeEntry)],
}

impl<'b> Lowering<'b> {
    /// What `read` makes of a port's bake.
    pub(crate) fn read_bake(&self, port: usize, read: impl FnOnce(Baked<'b>) -> Expr<'b>) -> Expr<'b> {
        let (source, width) = (Source { node: self.node.index, port }, self.output_type(port).components());
        let context = self.context.bake.expect("a graph with bakes has a context for them");
        let (Bakes::Numbered(all) | Bakes::Textures(all)) = self.bakes else {
            let [space, clock] = context.numbers();
            // What decides where it is read may read bakes too, and must stay in the module.
            let place =
                self.join(&[self.context.point(), self.context.span().unwrap_or(self.constant(&[0.0; 2]))]);
            let operands = [context.seed, space, self.join(&[clock, context.loses_nothing()]), place];
            return self.builder.add(Op::Survey { node: source.node, port }, &operands, Ty::Float(width));
        };
        // The survey met no read, so no result depends on this one.
        let Some(PortBakes { variants, .. }) = all.get(&source).filter(|port| !port.variants.is_empty())
        else {
            return self.constant(&[0.0; 4][..width]);
        };
        let (index, layout) = self.nearest_variant(context, variants);
        let is_opaque = variants.iter().all(|(_, bake)| bake.is_opaque);
        let is_animated = variants.iter().any(|(_, bake)| bake.is_animated);
        read(Baked {
            layout,
            is_opaque,
            index,
            time: if is_animated { context.time } else { self.constant(&[0.0]) },
            ty: Ty::Float(if is_opaque { 3 } else { width }),
            textures: if matches!(self.bakes, Bakes::Textures(_)) { variants } else { &[] },
        })
    }

    /// For a node whose filter is optional: `baked` where a bake loses nothing, and `estimated` elsewhere.
    pub(crate) fn choose_form(
        &self,
        baked: impl FnOnce() -> Expr<'b>,
        estimated: impl FnOnce() -> Expr<'b>,
    ) -> Expr<'b> {
        let Some(context) = self.context.bake.filter(|_| self.node.can_be_baked()) else {
            return estimated();
        };
        let (Bakes::Numbered(all) | Bakes::Textures(all)) = self.bakes else { return baked() + estimated() };
        match all.get(&Source { node: self.node.index, port: 0 }).filter(|port| !port.variants.is_empty()) {
            None => estimated(),
            Some(port) if port.is_estimated => context.loses_nothing().if_equal(0.0, estimated(), baked()),
            Some(_) => baked(),
        }
    }

    /// The index and the layout. Drivers round in their own ways, so the nearest variant counts and not an equal one.
    fn nearest_variant(
        &self,
        context: BakeContext<'b>,
        variants: &[(Variant, BakeEntry)],
    ) -> (Expr<'b>, Layout<Expr<'b>>) {
        let first = variants[0].1;
        if variants.iter().all(|(_, bake)| bake.index == first.index) {
            let Layout { density, size, repeat, frame } = first.layout;
            let [density, size, repeat, frame] =
                [density, size, repeat, frame].map(|pair| self.number(&pair));
            return (self.number(&[first.index as f32]), Layout { density, size, repeat, frame });
        }
        let rows =
            self.table("variants", variants.iter().flat_map(|&(variant, bake)| table_rows(variant, bake)));
        let ([space, clock], count) = (context.numbers(), variants.len() as u32);
        let clock = self.join(&[clock, context.seed.mix_seed().to_float() * SEED_WEIGHT]);
        let variables = [
            ("nearest", self.constant(&[f32::MAX, 0.0])),
            ("pixels", self.constant(&[0.0; 4])),
            ("extent", self.constant(&[0.0; 4])),
        ];
        let counter = ("variant", self.constant(&[count as f32]), count);
        let [nearest, pixels, extent] =
            self.builder.repeat(counter, variables, |variant, [nearest, pixels, extent]| {
                let row = |row: u32| rows(variant * self.builder.uint(4) + self.builder.uint(row));
                let sum = |differences: Expr<'b>| differences.abs().fold(|a, b| a + b);
                let gap = (sum(row(0) - space) + sum(row(1).first(3) - clock)).named("gap");
                let pick = |own, known| gap.if_less(nearest.component(0), own, known);
                [
                    pick(self.join(&[gap, row(1).component(3)]), nearest),
                    pick(row(2), pixels),
                    pick(row(3), extent),
                ]
            });
        let [[density, size], [repeat, frame]] =
            [pixels, extent].map(|row| [row.first(2), row.swizzle(&[2, 3])]);
        (nearest.component(1).named("bake"), Layout { density, size, repeat, frame })
    }
}

fn table_rows(variant: Variant, BakeEntry { index, layout, .. }: BakeEntry) -> [[f32; 4]; 4] {
    let [x, y, z, level, pace, moment] = variant.numbers();
    let pair = |[a, b]: [f32; 2], [c, d]: [f32; 2]| [a, b, c, d];
    [
        [x, y, z, level],
        [pace, moment, mix_seed(variant.seed) as f32 * SEED_WEIGHT, index as f32],
        pair(layout.density, layout.size),
        pair(layout.repeat, layout.frame),
    ]
}

impl<'b> Baked<'b> {
    pub(crate) fn with_layout(self, layout: Layout<Expr<'b>>) -> Self {
        Self { layout, ..self }
    }

    /// Columns and rows in turn, counted from its texture's corner instead of the origin.
    pub(crate) fn past_margin(self, corners: Expr<'b>) -> Expr<'b> {
        let margin =
            |BakeEntry { margin: [x, y], .. }: &BakeEntry| corners.builder.constant(&[*x, *y, *x, *y]);
        match self.textures {
            [(_, first), others @ ..] if self.textures.iter().any(|(_, bake)| bake.margin != [0.0; 2]) => {
                let others = others.iter().filter(|(_, bake)| bake.margin != first.margin);
                let pick = |known, (_, bake): &(Variant, BakeEntry)| {
                    self.index.if_equal(bake.index as f32, margin(bake), known)
                };
                corners + others.fold(margin(first), pick)
            }
            _ => corners,
        }
    }

    /// A weighted sum of four pixels. `corners` are a column and a row, and then another of each. So are `weights`.
    pub(crate) fn blend(self, corners: Expr<'b>, weights: Expr<'b>) -> Expr<'b> {
        let builder = corners.builder;
        let mut textures: Vec<usize> = self.textures.iter().map(|(_, bake)| bake.index).collect();
        textures.sort_unstable();
        textures.dedup();
        let read = |texture: usize| builder.add(Op::Texture(texture), &[corners, weights], self.ty);
        match textures[..] {
            [] => builder.add(Op::Read, &[corners, weights, self.index, self.time], self.ty),
            [first, ref others @ ..] => (others.iter()).fold(read(first), |known, &texture| {
                self.index.if_equal(texture as f32, read(texture), known)
            }),
        }
    }
}
