//! How the stamps of Scatter and TileSampler come together.

use super::normals::{encoded, lean_of};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Field, Lowering, choices};

choices!(Overlap { Max, Add });

pub(super) const OVERLAP: Field = Field::new(
    "overlap",
    Overlap::KIND,
    "Max",
    "How stamps combine. Colours are always laid over each other by their alpha. Of normal maps, Max takes the steepest.",
);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pile {
    /// One over another, premultiplied.
    Colors,
    /// As how far they lean, so that the flat margin of a stamp hides nothing.
    Normals,
    Data,
}

impl Pile {
    pub(super) fn of(node: &Lowering) -> Self {
        match (node.output_type(0), node.node.normal_map_in_sources()) {
            (Type::Color, _) => Self::Colors,
            (Type::Vec3, Some(_)) => Self::Normals,
            _ => Self::Data,
        }
    }

    pub(super) fn empty<'b>(self, node: &Lowering<'b>) -> Expr<'b> {
        node.constant(&[0.0]).widened(if self == Self::Normals {
            2
        } else {
            node.output_type(0).components()
        })
    }

    /// A value of the source, in the form that is piled.
    pub(super) fn take(self, value: Expr) -> Expr {
        if self == Self::Normals { lean_of(value) } else { value }
    }

    /// For all but colours: the pile with one more stamp, and that stamp's strength. The strongest is what shows.
    pub(super) fn add<'b>(
        self,
        node: &Lowering<'b>,
        [stamps, strongest]: [Expr<'b>; 2],
        stamp: Expr<'b>,
    ) -> [Expr<'b>; 2] {
        let strength = if self == Self::Normals { stamp.dot(stamp) } else { stamp.fold(Expr::max) };
        let stamps = match (node.choice("overlap", Overlap::ALL), self) {
            (Overlap::Add, _) => stamps + stamp,
            (Overlap::Max, Self::Normals) => strongest.if_less(strength, stamp, stamps),
            (Overlap::Max, _) => stamps.max(stamp),
        };
        [stamps, strength]
    }

    pub(super) fn finish(self, stamps: Expr) -> Expr {
        match self {
            Self::Colors => stamps.with_first(stamps.first(3).divide(stamps.component(3))),
            Self::Normals => encoded(stamps),
            Self::Data => stamps,
        }
    }
}
