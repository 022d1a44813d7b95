//! The directions along a sphere's surface at a sample.

use crate::ir::{Builder, Expr, Ty};

#[derive(Clone, Copy)]
pub(crate) struct Tangents<'b> {
    /// Where the image's rows run, as a unit vector. Off the middle of a cube's face, it is not square to `down`.
    pub(crate) right: Expr<'b>,
    pub(crate) down: Expr<'b>,
    /// From the sphere's centre to the sample.
    pub(crate) radius: Expr<'b>,
}

impl<'b> Tangents<'b> {
    pub(crate) fn declare(builder: &'b Builder) -> Self {
        let [right, down, radius] =
            ["right", "down", "radius"].map(|name| builder.argument(name, Ty::Float(3)));
        Self { right, down, radius }
    }

    pub(crate) fn of_equirect(position: Expr<'b>) -> Self {
        let radius = outwards(position);
        let [right, down] = east_and_south(radius);
        Self { right, down, radius }
    }

    /// `axes` are the face's own right and down.
    pub(crate) fn of_cube_face(position: Expr<'b>, axes: [Expr<'b>; 2]) -> Self {
        let radius = outwards(position);
        let [right, down] = axes.map(|axis| radius.mul_add(-axis.dot(radius), axis).normalized());
        Self { right, down, radius }
    }

    pub(crate) fn turned(self, turn: impl Fn(Expr<'b>) -> Expr<'b>) -> Self {
        let [right, down] = [self.right, self.down].map(|way| turn(way).normalized());
        Self { right, down, radius: turn(self.radius) }
    }

    /// The unit vector out of the surface.
    pub(crate) fn normal(self) -> Expr<'b> {
        let either = self.right.cross(self.down).normalized().named("perpendicular");
        either.dot(self.radius).if_less(0.0, -either, either).named("outwards")
    }

    /// Two unit vectors along the surface that are square to each other, and the same in every projection.
    pub(crate) fn compass(self) -> [Expr<'b>; 2] {
        east_and_south(self.normal())
    }

    /// The straight way to the point that lies `along` away over the surface.
    pub(crate) fn chord(self, along: Expr<'b>) -> Expr<'b> {
        let (arc, radius) = (along.length().named("arc"), self.radius.length().named("sphere_radius"));
        let degrees = (arc.divide(radius) * 1.0_f32.to_degrees()).named("degrees");
        self.radius.mul_add(degrees.cos() - 1.0, along * (radius * degrees.sin()).divide(arc)).named("chord")
    }
}

/// The centre has no direction of its own, and takes +x.
fn outwards(position: Expr) -> Expr {
    let length = position.length().named("length");
    let along_x = position.builder.constant(&[1.0, 0.0, 0.0]);
    length.if_equal(0.0, along_x, position.divide(length)).named("radius")
}

/// With +y as north. A pole takes the directions of the meridian through +x.
fn east_and_south(outwards: Expr) -> [Expr; 2] {
    let builder = outwards.builder;
    let (level, y) = (outwards.swizzle(&[0, 2]), outwards.component(1));
    let from_axis = level.length().named("from_axis");
    let meridian = from_axis.if_equal(0.0, builder.constant(&[1.0, 0.0]), level.divide(from_axis));
    let [cos, sin] = meridian.named("meridian").xy();
    let east = builder.join(&[-sin, builder.constant(&[0.0]), cos]);
    [east.named("east"), builder.join(&[y * cos, -from_axis, y * sin]).named("south")]
}
