//! What every pattern says of its cells, and the nodes that put that to use.

use noise_core::internal::Pattern;

use super::lattice::{Lattice, SEED};
use super::normals::resample_turned;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, CheckedNode, Descriptor, Field, Filtering, Grain, Lowering, Port, Seams};

pub(super) const RANDOM: Port = Port::float("random", "A random value for each cell.").of_cell();
pub(super) const COLOR: Port = Port::fixed("color", Type::Color, "A random colour for each cell.").of_cell();
pub(super) const CENTER: Port =
    Port::fixed("center", Type::Vec2, "The cell's middle. One that crosses a tiling edge has only one.")
        .of_cell()
        .place();
pub(super) const SIZE: Port =
    Port::fixed("size", Type::Vec2, "The cell's length and width, in units of space.").of_cell().place();
pub(super) const ANGLE: Port =
    Port::float("angle", "The way that the cell lies, in degrees clockwise.").of_cell().place();

/// Random values that are nearer than one in so many count as the same.
const DISTINCT_RANDOMS: f32 = 65_536.0;

/// The cell that a sample lies in.
#[derive(Clone, Copy)]
pub(super) struct Cell<'b> {
    pub(super) lattice: Lattice<'b>,
    /// A point of the lattice that no other cell has.
    pub(super) home: Expr<'b>,
    /// From there to its middle.
    pub(super) to_center: Expr<'b>,
    pub(super) size: Expr<'b>,
    pub(super) angle: Expr<'b>,
}

impl<'b> Cell<'b> {
    /// A plain cell of the lattice.
    pub(super) fn of(lattice: Lattice<'b>) -> Self {
        let constant = |components: &[f32]| lattice.position.builder.constant(components);
        Self {
            lattice,
            home: lattice.position.floor(),
            to_center: constant(&[0.5; 2]),
            size: lattice.cell_size(),
            angle: constant(&[0.0]),
        }
    }

    /// It lies at 90 degrees where `is_turned` is 1, and at none where that is 0.
    pub(super) fn turned_if(self, is_turned: Expr<'b>) -> Self {
        Self {
            size: is_turned.if_equal(0.0, self.size, self.size.swizzle(&[1, 0])),
            angle: is_turned * 90.0,
            ..self
        }
    }

    pub(super) fn center(&self) -> Expr<'b> {
        self.lattice.place(self.home, self.to_center)
    }

    /// It has nothing to do with the channels that a pattern draws for itself.
    pub(super) fn color(&self) -> Expr<'b> {
        self.lattice.shown().pass(self.home.builder.uint(1)).at(self.home).color(Pattern::Cells)
    }

    pub(super) fn random(&self) -> Expr<'b> {
        self.lattice.shown().random(self.home, 0)
    }

    /// A node's `own` outputs, and then [`CENTER`], [`SIZE`], [`ANGLE`] and [`COLOR`].
    pub(super) fn after(&self, own: &[Expr<'b>]) -> Vec<Expr<'b>> {
        [own, &[self.center(), self.size, self.angle, self.color()]].concat()
    }
}

/// A lattice of one dimension, in whose cell a random value lies.
fn lattice_of<'b>(node: &Lowering<'b>, random: Expr<'b>) -> Lattice<'b> {
    Lattice::endless(node, (random.sharp() * DISTINCT_RANDOMS).floor().named("index"))
}

const GIVEN_RANDOM: Field = Field::float("random", "0", "A pattern's `random`.");

pub(super) const RANDOMIZE: Descriptor = Descriptor {
    kind: "Randomize",
    aliases: &["more randoms", "hash", "dice", "per cell value"],
    help: "Makes more random numbers from a cell's `random`, so that its height, tilt and colour have nothing to do with each other.",
    fields: &[
        GIVEN_RANDOM,
        Field::float("min", "0", "The least that each number may be."),
        Field::float("max", "1", "The most that each number may be."),
        SEED,
    ],
    outputs: &[
        Port::float("value", "A random number."),
        Port::float("second", "Another."),
        Port::float("third", "And another."),
        Port::fixed("color", Type::Color, "A random colour."),
    ],
    filtering: Filtering::Fades(|node| Grain::of_cells_in(node, "random")),
    lower: |node| {
        let lattice = lattice_of(node, node.input("random"));
        let number =
            |channel| node.input("min").mix(node.input("max"), lattice.random(lattice.position, channel));
        vec![number(0), number(1), number(2), lattice.channel(3).color(Pattern::Cells)]
    },
    ..Descriptor::PLAIN
};

pub(super) const PER_CELL: Descriptor = Descriptor {
    kind: "PerCell",
    aliases: &["per plank", "per brick", "flood fill mapper", "fill cells", "tile texture"],
    category: Category::Space,
    help: "Shows its source in each cell of a pattern or a FloodFill, with a seed, a turn and an offset of its own: grain per plank, veins per tile. Wire in the outputs that have its fields' names.",
    fields: &[
        Field::source("What each cell shows."),
        GIVEN_RANDOM,
        Field::vec2("center", "0.5", "A pattern's `center`. The source's middle goes there."),
        Field::angle("angle", "0", "A pattern's `angle`, which lays the source's x along each cell."),
        Field::vec2(
            "size",
            "1",
            "A pattern's `size`, or a FloodFill's `extent`, which fits the source's unit square to each cell.",
        ),
        Field::float("rotation", "0", "The most degrees that a cell turns it further, either way.")
            .range(0.0, 180.0),
        Field::vec2("offset", "0", "The furthest that a cell slides it, either way along each axis."),
        Field::flag(
            "reseed",
            "true",
            "Gives each cell its own variation of the noises in it. All cells share a filter's or an Image's pixels, so vary those by `offset`.",
        ),
        SEED,
    ],
    outputs: &[Port::like(&["source"], "The filled cells.")],
    seams: per_cell_seams,
    shares_bakes: |_| true,
    filtering: Filtering::Fades(|node| Grain::of_cells_in(node, "random")),
    lower: per_cell,
    ..Descriptor::RESAMPLING
};

fn per_cell_seams(node: &CheckedNode, seams: &mut Seams) {
    let holds =
        |field, number| node.literal(field).is_some_and(|given| given.iter().all(|&own| own == number));
    if node.varies("center") {
        seams.mend_source(&[0, 1], node);
    } else if node.varies("source") && !(holds("angle", 0.0) && holds("rotation", 0.0) && holds("size", 1.0))
    {
        seams.break_tiling(
            node,
            "it turns or scales its source, and has no pattern's `center` to do so around",
        );
    }
}

fn per_cell<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    // Another pass than Randomize's, whose numbers would otherwise follow the turn and the offset.
    let (context, lattice) =
        (node.context, lattice_of(node, node.input("random")).pass(node.builder.uint(1)));
    let signed = |channel| lattice.random(lattice.position, channel).mul_add(2.0, -1.0);
    let angle = -signed(0).mul_add(node.input("rotation"), node.input("angle").sharp());
    let zoom = node.input("size").if_equal(0.0, 1.0, node.input("size")).reciprocal().named("zoom");
    let middle = node.join(&[signed(1), signed(2)]).mul_add(node.input("offset"), 0.5);
    let position = context.offset_from(node.input("center")).rotate(angle).mul_add(zoom, middle);

    let mut inside = context.at(position.named("in_cell")).inexact();
    inside.pixel = context.pixel * zoom;
    if node.flag("reseed") {
        let index = lattice.position.modulo(16_777_216.0).to_uint();
        inside.seed = context.seed + (index.mix_seed() + node.input("seed")).mix_seed();
    }
    vec![resample_turned(node, inside, |way| way.with_first(way.first(2).rotate(angle) * zoom))]
}

/// A baked random number or colour, as [`Lattice::shown`] would have drawn it. 0, between islands, stays so.
pub(super) fn shown<'b>(node: &Lowering<'b>, value: Expr<'b>) -> Expr<'b> {
    let Some(seed) = node.context.axis_seed.map(|seed| seed.taken_out.to_float()) else { return value };
    let draw = |index| {
        let baked = value.component(index);
        (baked * seed).if_equal(0.0, baked, lattice_of(node, baked).shown().noise(Pattern::Cells))
    };
    value.with_first(node.join(&Vec::from_iter((0..value.width().min(3)).map(draw))))
}
