//! What the loader, the compiler, the editor and the reference know about a kind of node.

use super::{CheckedNode, Cover, Filter, Filtering, Green, Lowering, Seams};
use crate::Type;
use crate::ir::Expr;

/// The field that any node may have beside its own.
pub const BYPASS: &str = "bypass";

/// A kind of node.
#[derive(Debug)]
pub struct Descriptor {
    /// Its name in a file, such as `Perlin`.
    pub kind: &'static str,
    /// Other words that an artist may search for.
    pub aliases: &'static [&'static str],
    /// The family that it is listed in.
    pub category: Category,
    /// What it does, in a sentence or two.
    pub help: &'static str,
    /// What a node of this kind takes.
    pub fields: &'static [Field<'static>],
    /// What a node of this kind gives.
    pub outputs: &'static [Port<'static>],
    pub(crate) role: Role,
    /// Whether the value can change from place to place with nothing wired in.
    pub(crate) reads_position: bool,
    /// Whether it is a clock, whose value changes with time alone.
    pub(crate) is_clock: bool,
    /// Whether it gives its source a period even in a graph that does not tile.
    pub(crate) makes_period: bool,
    /// Whether it has no 3D form, and so is the same all along z.
    pub is_extruded: bool,
    /// Whether it hands its `source` a flat position, so that all upstream is flat in any space.
    pub(crate) flattens_source: fn(&CheckedNode) -> bool,
    /// Whether it makes a normal map, or passes one on. Only a Vec3 output can be one.
    pub(crate) normal_map: fn(&CheckedNode) -> Option<Green>,
    /// For a node that can carry its source far from the origin: see [`Lowering::distances`].
    pub(crate) distance: Option<MoveDistance>,
    /// Amends the seams that the node inherits from its inputs.
    pub(crate) seams: fn(&CheckedNode, &mut Seams),
    /// Whether it reads its `source` at seeds or times that bakes do not follow, so that all those share one.
    pub(crate) shares_bakes: fn(&CheckedNode) -> bool,
    /// Whether its seed decides where its cells lie, and not only their random values.
    pub(crate) seeds_cells: fn(&CheckedNode) -> bool,
    /// Whether it reads a field at a [`Context::for_axis`](super::Context::for_axis).
    pub(crate) keeps_cells_whole: fn(&CheckedNode) -> bool,
    /// The mean of an output over the picture, if that is known without measuring.
    pub(crate) mean: fn(&CheckedNode, usize) -> Option<f32>,
    /// How it gives its mean over a footprint.
    pub(crate) filtering: Filtering,
    /// For a node that works on pixels. Its resampled fields are baked.
    pub(crate) filter: Option<Filter>,
    /// For a node that measures all of its `source`: makes the numbers of [`Lowering::curve`] from the values.
    pub(crate) curve: fn(&CheckedNode) -> Option<MakeCurve>,
    /// Gives one value per output.
    pub(crate) lower: for<'b> fn(&Lowering<'b>) -> Vec<Expr<'b>>,
}

/// Takes how far from the origin a node's source reads its noises, and adds how far the node itself moves them.
type MoveDistance = for<'b> fn(&Lowering<'b>, Expr<'b>) -> Expr<'b>;

/// Takes the values, and how many components each sample has among them.
pub(crate) type MakeCurve = fn(&mut [f32], usize) -> Vec<f32>;

impl Descriptor {
    /// What most nodes share.
    pub(crate) const PLAIN: Self = Self {
        kind: "",
        aliases: &[],
        category: Category::Math,
        help: "",
        fields: &[],
        outputs: &[],
        role: Role::Compute,
        reads_position: false,
        is_clock: false,
        makes_period: false,
        is_extruded: false,
        flattens_source: |_| false,
        normal_map: |_| None,
        distance: None,
        seams: |_, _| {},
        shares_bakes: |_| false,
        seeds_cells: |_| true,
        keeps_cells_whole: |_| false,
        mean: |node, port| node.port(port).mean,
        filtering: Filtering::Averaged,
        filter: None,
        curve: |_| None,
        lower: |_| Vec::new(),
    };

    /// What the nodes share that show their `source` at another place, time or seed.
    pub(crate) const RESAMPLING: Self = Self {
        normal_map: CheckedNode::normal_map_in_sources,
        mean: |node, _| node.mean_of("source"),
        ..Self::PLAIN
    };

    /// Whether it is the kind that names a result of the graph.
    pub fn is_output(&self) -> bool {
        self.role == Role::Output
    }

    /// Whether its result is always read from pixels.
    pub fn is_baked(&self) -> bool {
        self.filter.is_some_and(|filter| !filter.is_optional)
    }

    /// Whether a field is evaluated at the pixels of a bake, and not wherever the node is read.
    pub fn bakes(&self, field: &Field) -> bool {
        self.is_baked() && field.wiring == Wiring::Resampled
    }

    /// Whether its `file` names an image.
    pub fn shows_file(&self) -> bool {
        self.filter.is_some_and(|filter| filter.cover == Cover::File)
    }

    pub fn field_index(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name.eq_ignore_ascii_case(name))
    }
}

/// What a node is to its graph. The stages ask this, and know no kind by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It works out a value, as most nodes do.
    Compute,
    /// A value that can be set from outside the graph.
    Param,
    /// Where a picture enters a subgraph.
    Input,
    /// A named result of the graph.
    Output,
    /// Another graph, used as one node.
    Subgraph,
    /// A bend in a wire.
    Reroute,
}

/// A family of kinds, for lists and colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Noise,
    Layers,
    Space,
    Time,
    Patterns,
    Shapes,
    Adjust,
    Math,
    Color,
    Filters,
    Surface,
    Graph,
    Parts,
}

/// What one field of a kind takes.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// Its name in a file.
    pub name: &'a str,
    /// What it does, in a sentence.
    pub help: &'a str,
    /// The heading that it is listed under, if any.
    pub group: &'a str,
    /// The sort of value that it takes.
    pub kind: FieldKind,
    /// As RON. Saved graphs leave defaults out, so these are part of the format.
    pub default: &'a str,
    /// Which wires it takes.
    pub wiring: Wiring,
    /// The range that a slider offers. Values outside it are allowed.
    pub range: [f32; 2],
    /// The largest value allowed. A wire is clamped to it.
    pub limit: Option<u32>,
    /// What the editor offers to drag it by, beside its slider.
    pub handle: Option<Handle>,
}

/// What a field means on a picture or on a histogram, where it can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// A place in the picture. A node's first is its *middle*, from which the others are measured.
    Point,
    /// How far the middle is moved.
    Offset,
    /// A distance from the middle.
    Radius,
    /// The width and height of a box round the middle.
    Size,
    /// A factor for each axis.
    Scale,
    /// Degrees clockwise round the middle.
    Rotation,
    /// The value of the main input that gives the darkest result.
    Black,
    /// The value of the main input that gives the brightest result.
    White,
    /// The gamma between those two.
    Midtones,
}

/// The sort of value that a field takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldKind {
    /// Anything given is converted to this type.
    Typed(Type),
    /// Keeps the type that it is given.
    Any,
    /// A whole number that picks one of many noises.
    Seed,
    /// `true` or `false`.
    Flag,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A choice of 1, 2 or 3, from this least one.
    Dimensions(u32),
    /// Pairs of a position and a colour.
    Stops,
    /// Pairs of x and y.
    Points,
    /// A name or a path.
    Text,
    /// The text of a formula.
    Formula,
    /// A whole graph, written in place.
    Graph,
}

/// Which wires a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// None at all.
    Never,
    /// Only those that do not vary with position.
    Uniform,
    /// Any, evaluated at the node's own context.
    Pulled,
    /// Any, evaluated at contexts that the node chooses.
    Resampled,
}

impl Field<'static> {
    pub(crate) const fn new(
        name: &'static str,
        kind: FieldKind,
        default: &'static str,
        help: &'static str,
    ) -> Self {
        let wiring =
            if matches!(kind, FieldKind::Typed(_) | FieldKind::Any) { Wiring::Pulled } else { Wiring::Never };
        Self { name, help, group: "", kind, default, wiring, range: [0.0, 1.0], limit: None, handle: None }
    }

    pub(crate) const fn float(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self::new(name, FieldKind::Typed(Type::Float), default, help)
    }

    pub(crate) const fn vec2(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self::new(name, FieldKind::Typed(Type::Vec2), default, help)
    }

    pub(crate) const fn vec3(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self::new(name, FieldKind::Typed(Type::Vec3), default, help)
    }

    pub(crate) const fn any(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self::new(name, FieldKind::Any, default, help)
    }

    pub(crate) const fn color(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self::new(name, FieldKind::Typed(Type::Color), default, help)
    }

    pub(crate) const fn flag(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self::new(name, FieldKind::Flag, default, help)
    }

    /// A place in the picture.
    pub(crate) const fn point(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self::vec2(name, default, help).handle(Handle::Point)
    }

    /// In degrees.
    pub(crate) const fn angle(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self::float(name, default, help).range(-180.0, 180.0)
    }

    /// The usual resampled input.
    pub(crate) const fn source(help: &'static str) -> Self {
        Self::any("source", "0.5", help).wiring(Wiring::Resampled)
    }

    pub(crate) const fn range(self, least: f32, most: f32) -> Self {
        Self { range: [least, most], ..self }
    }

    pub(crate) const fn wiring(self, wiring: Wiring) -> Self {
        Self { wiring, ..self }
    }

    pub(crate) const fn handle(self, handle: Handle) -> Self {
        Self { handle: Some(handle), ..self }
    }

    pub(crate) const fn limit(self, most: u32) -> Self {
        Self { limit: Some(most), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Port<'a> {
    pub name: &'a str,
    pub help: &'static str,
    pub ty: PortType,
    /// Whether it is the same all over each of the node's cells.
    pub(crate) is_of_cell: bool,
    /// Whether it says where or how a cell lies. A mean of such values is of no use, so they are never filtered.
    pub(crate) is_place: bool,
    /// The blur at which it has faded, in cells, if that is not the node's own.
    pub(crate) gone_after: Option<f32>,
    /// Over any large picture, whatever the node's fields are.
    pub(crate) mean: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub enum PortType {
    Fixed(Type),
    /// The widest type among these fields, where a Color is widest.
    Like(&'static [&'static str]),
    /// It depends on a choice.
    Chosen(fn(&CheckedNode) -> Type),
}

impl Port<'static> {
    const fn new(name: &'static str, ty: PortType, help: &'static str) -> Self {
        Self { name, help, ty, is_of_cell: false, is_place: false, gone_after: None, mean: None }
    }

    pub(crate) const fn fixed(name: &'static str, ty: Type, help: &'static str) -> Self {
        Self::new(name, PortType::Fixed(ty), help)
    }

    pub(crate) const fn float(name: &'static str, help: &'static str) -> Self {
        Self::fixed(name, Type::Float, help)
    }

    pub(crate) const fn chosen(
        name: &'static str,
        choose: fn(&CheckedNode) -> Type,
        help: &'static str,
    ) -> Self {
        Self::new(name, PortType::Chosen(choose), help)
    }

    /// The usual output: `value`, of the widest type among `fields`.
    pub(crate) const fn like(fields: &'static [&'static str], help: &'static str) -> Self {
        Self::new("value", PortType::Like(fields), help)
    }

    pub(crate) const fn with_mean(self, mean: f32) -> Self {
        Self { mean: Some(mean), ..self }
    }

    pub(crate) const fn gone_after(self, cells: f32) -> Self {
        Self { gone_after: Some(cells), ..self }
    }

    pub(crate) const fn place(self) -> Self {
        Self { is_place: true, ..self }
    }

    pub(crate) const fn of_cell(self) -> Self {
        Self { is_of_cell: true, ..self }
    }
}

/// Declares an enum whose variants are the choices of a field.
macro_rules! choices {
    ($visibility:vis $name:ident { $($variant:ident),+ $(,)? }) => {
        #[derive(Clone, Copy, PartialEq)]
        $visibility enum $name { $($variant),+ }

        impl $name {
            $visibility const ALL: &[Self] = &[$(Self::$variant),+];
            $visibility const KIND: $crate::node_api::FieldKind = $crate::node_api::FieldKind::Choice(&[$(stringify!($variant)),+]);
        }
    };
}
pub(crate) use choices;

impl Field<'_> {
    /// Whether it is meant for a wire more than for a number.
    pub fn is_picture(&self) -> bool {
        self.wiring == Wiring::Resampled || (self.kind == FieldKind::Any && self.wiring != Wiring::Never)
    }

    /// Whether it is the node's `source`, or one of several.
    pub(crate) fn is_source(&self) -> bool {
        self.name.starts_with("source")
    }

    /// What it may be set to, if that is a short list.
    pub fn choices(&self) -> Option<Vec<String>> {
        match self.kind {
            FieldKind::Choice(choices) => Some(choices.iter().map(|&choice| choice.to_owned()).collect()),
            FieldKind::Dimensions(least) => {
                Some((least..=3).map(|dimensions| dimensions.to_string()).collect())
            }
            _ => None,
        }
    }

    pub fn type_name(&self) -> String {
        match self.kind {
            FieldKind::Typed(ty) => format!("{ty:?}"),
            FieldKind::Choice(_) | FieldKind::Dimensions(_) => "Choice".to_owned(),
            kind => format!("{kind:?}"),
        }
    }
}

impl Port<'_> {
    pub fn type_name(&self) -> String {
        if let PortType::Fixed(ty) = self.ty { format!("{ty:?}") } else { "Any".to_owned() }
    }
}
