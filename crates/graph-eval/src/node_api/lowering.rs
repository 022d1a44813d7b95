//! What a node's lowering function is given.

use super::{Bakes, CheckedNode, Context, FieldKind, Green, Input, Observer, Stop, Tangents};
use crate::ir::{Bits, Builder, Expr, Op, Table, Ty, bits_of, finite};
use crate::space::Space;
use crate::{Type, color};

pub(crate) struct Lowering<'b> {
    pub(crate) builder: &'b Builder,
    pub(crate) context: Context<'b>,
    pub(crate) node: &'b CheckedNode,
    /// For each field, what its wire gives.
    pub(crate) wires: Vec<Option<Wire<'b>>>,
    /// A Param's place among the parameters of an export.
    pub(crate) parameter: Option<usize>,
    pub(crate) bakes: Bakes<'b>,
    /// What the descriptor's `curve` made of the source.
    pub(crate) curve: &'b [f32],
    /// If the node is lowered only to see how it fits itself to a period.
    pub(crate) observer: Option<&'b Observer>,
}

#[derive(Clone, Copy)]
pub(crate) enum Wire<'b> {
    /// The value at the node's own context.
    Pulled(Expr<'b>),
    /// A function of a context, what [`Lowering::distances`] says of it, and how it fades in a filtered picture.
    Resampled { function: usize, distances: [Distance; 2], fade: Option<EvenFade> },
}

/// Of a value that fades to one mean everywhere.
#[derive(Clone, Copy)]
pub(crate) struct EvenFade {
    /// The function for [`Lowering::fade_progress`].
    pub(crate) progress: usize,
    /// The value's own function, without the test whether it is gone.
    pub(crate) shown: usize,
    pub(crate) mean: [f32; 4],
    pub(crate) spread: f32,
}

/// How far from the origin a value reads its noises along x, y and z, beyond the sample's own distance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Distance {
    Constant(Bits),
    /// Of a context, whose position it does not read.
    Function(usize),
}

impl Distance {
    pub(crate) const ZERO: Self = Self::Constant([0; 4]);

    pub(crate) fn at<'b>(self, builder: &'b Builder, context: Context<'b>) -> Expr<'b> {
        match self {
            Self::Constant(bits) => builder.add(Op::Constant(bits), &[], Ty::Float(3)),
            Self::Function(function) => builder.call(function, &context.arguments()),
        }
    }
}

impl<'b> Lowering<'b> {
    /// A numeric field or a seed, in the field's own type if it has one.
    pub(crate) fn input(&self, field: &str) -> Expr<'b> {
        match self.node.descriptor.fields[self.node.slot(field)].kind {
            FieldKind::Seed => self.builder.number([self.node.whole(field), 0, 0, 0], Ty::Uint),
            FieldKind::Typed(ty) => self.input_as(field, ty),
            _ => self.input_as(field, self.type_of(field)),
        }
    }

    pub(crate) fn input_as(&self, field: &str, ty: Type) -> Expr<'b> {
        let value = match self.wires[self.node.slot(field)] {
            Some(Wire::Pulled(value)) => value,
            _ => self.number(self.node.literal(field).expect("a resampled field is read with `resample`")),
        };
        convert(value, self.type_of(field), ty)
    }

    /// A resampled field, at another context and in the field's own type if it has one.
    pub(crate) fn resample(&self, field: &str, context: Context<'b>) -> Expr<'b> {
        match self.node.field(self.node.slot(field)).kind {
            FieldKind::Typed(ty) => self.resample_as(field, context, ty),
            _ => self.resample_as(field, context, self.type_of(field)),
        }
    }

    pub(crate) fn resample_as(&self, field: &str, context: Context<'b>, ty: Type) -> Expr<'b> {
        self.observer.inspect(|observer| observer.note_read(self.node.slot(field), context));
        let Some(Wire::Resampled { function, .. }) = self.wires[self.node.slot(field)] else {
            return self.input_as(field, ty);
        };
        let (own, result) = (self.type_of(field), self.builder.call(function, &context.arguments()));
        convert(result.unpacked(own.components()), own, ty)
    }

    fn even_fade(&self, field: &str) -> Option<EvenFade> {
        if let Some(Wire::Resampled { fade, .. }) = self.wires[self.node.slot(field)] { fade } else { None }
    }

    /// For a resampled field that fades to one value everywhere: the footprint, against the one at which it is gone.
    pub(crate) fn fade_progress(&self, field: &str) -> Option<Expr<'b>> {
        self.even_fade(field).map(|fade| self.builder.call(fade.progress, &self.context.arguments()))
    }

    /// The same node, for where such a field is known to show.
    pub(crate) fn with_shown(&self, field: &str) -> Self {
        let mut wires = self.wires.clone();
        if let Some(Wire::Resampled { function, fade: Some(fade), .. }) = &mut wires[self.node.slot(field)] {
            *function = fade.shown;
        }
        Self { wires, ..*self }
    }

    /// The same node, once such a field is gone.
    pub(crate) fn with_faded(&self, field: &str) -> Option<Self> {
        let (EvenFade { mean, spread, .. }, mut wires) = (self.even_fade(field)?, self.wires.clone());
        let mean = self.number(&mean[..self.type_of(field).components()]);
        wires[self.node.slot(field)] = Some(Wire::Pulled(mean.with_spread(self.number(&[spread]))));
        Some(Self { wires, ..*self })
    }

    /// For a surface node: how much further from the origin than the sample a resampled field reads its nearest
    /// and its farthest part, along x, y and z.
    pub(crate) fn distances(&self, field: &str) -> [Expr<'b>; 2] {
        let distances = match self.wires[self.node.slot(field)] {
            Some(Wire::Resampled { distances, .. }) => distances,
            _ => [Distance::ZERO; 2],
        };
        distances.map(|distance| distance.at(self.builder, self.context))
    }

    pub(crate) fn space(&self) -> Space {
        self.node.space
    }

    /// The space that a field is read in.
    pub(crate) fn space_of(&self, field: &str) -> Space {
        self.node.space_of(self.node.slot(field))
    }

    /// `None` unless the node is on a sphere.
    pub(crate) fn tangents(&self) -> Option<Tangents<'b>> {
        self.context.tangents.filter(|_| self.space() == Space::Sphere)
    }

    /// For x, y and z: 1 if a field is proved to repeat with whatever period it is given, and otherwise 0.
    pub(crate) fn repeats(&self, field: &str) -> Expr<'b> {
        self.number(&self.node.seams_of(field).axes.map(|seam| if seam.is_none() { 1.0 } else { 0.0 }))
    }

    /// The convention of a field that is a normal map.
    pub(crate) fn normal_map_in(&self, field: &str) -> Option<Green> {
        self.node.normal_map_in(&[field])
    }

    /// A field with a limit as a loop count, and the most that it can be.
    pub(crate) fn count(&self, field: &str) -> (Expr<'b>, u32) {
        let limit = self.node.descriptor.fields[self.node.slot(field)].limit.unwrap_or(0);
        let most = match self.node.literal(field) {
            Some(&[count]) => count.ceil() as u32,
            _ => limit,
        };
        (self.input(field).min(limit as f32).named(field), most)
    }

    pub(crate) fn choice<T: Copy>(&self, field: &str, all: &[T]) -> T {
        self.node.choice(field, all)
    }

    pub(crate) fn flag(&self, field: &str) -> bool {
        *self.node.input(field) == Input::Flag(true)
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.node.whole("dimensions") as usize
    }

    pub(crate) fn stops(&self, field: &str) -> &'b [Stop] {
        if let Input::Stops(stops) = self.node.input(field) { stops } else { &[] }
    }

    pub(crate) fn points(&self, field: &str) -> &'b [[f32; 2]] {
        if let Input::Points(points) = self.node.input(field) { points } else { &[] }
    }

    /// The type that a field was given, before any conversion.
    pub(crate) fn type_of(&self, field: &str) -> Type {
        self.node.type_of(field)
    }

    /// Whether these fields are the same everywhere and always, so that a bake can follow what they do.
    pub(crate) fn are_constant(&self, fields: &[&str]) -> bool {
        self.node.are_constant(fields)
    }

    pub(crate) fn output_type(&self, port: usize) -> Type {
        self.node.outgoing[port].ty
    }

    pub(crate) fn constant(&self, components: &[f32]) -> Expr<'b> {
        self.builder.constant(components)
    }

    pub(crate) fn join(&self, parts: &[Expr<'b>]) -> Expr<'b> {
        self.builder.join(parts)
    }

    /// A number that derives from fields. Unlike a constant, it can change without a new pipeline.
    pub(crate) fn number(&self, components: &[f32]) -> Expr<'b> {
        self.builder.floats(components)
    }

    /// Rows that derive from fields, as a function from an index to a row.
    pub(crate) fn table<const N: usize>(
        &self,
        name: &str,
        rows: impl Iterator<Item = [f32; N]>,
    ) -> impl Fn(Expr<'b>) -> Expr<'b> {
        self.shared_table(&format!("{} {name}", self.node.name), rows)
    }

    /// As [`table`](Self::table), for rows that are the same in every node.
    pub(crate) fn shared_table<const N: usize, Rows: Iterator<Item = [f32; N]>>(
        &self,
        name: &str,
        rows: Rows,
    ) -> impl Fn(Expr<'b>) -> Expr<'b> + use<'b, N, Rows> {
        let (builder, ty) = (self.builder, Ty::Float(N));
        let rows = rows.map(|row| bits_of(&row.map(finite))).collect();
        let table = builder.table(Table { name: name.to_owned(), ty, rows });
        move |index| builder.add(table, &[index], ty)
    }

    /// The value of a Param.
    pub(crate) fn parameter(&self) -> Expr<'b> {
        match self.parameter {
            Some(index) => {
                self.builder.add(Op::Parameter(index), &[], Ty::Float(self.output_type(0).components()))
            }
            None => self.input_as("value", self.output_type(0)),
        }
    }
}

fn convert(value: Expr, from: Type, to: Type) -> Expr {
    let builder = value.builder;
    match (from, to) {
        (Type::Color, Type::Float) => value.first(3).dot(builder.constant(&color::LUMINANCE)),
        (Type::Float | Type::Vec2 | Type::Vec3, Type::Color) => {
            builder.join(&[convert(value, from, Type::Vec3), builder.constant(&[1.0])])
        }
        (Type::Float, _) => value.widened(to.components()),
        _ if to.components() <= from.components() => value.first(to.components()),
        _ => builder.join(&[value, builder.constant(&[0.0; 2][..to.components() - from.components()])]),
    }
}
