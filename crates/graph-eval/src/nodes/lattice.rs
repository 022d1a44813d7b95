//! The grid of cells under every noise and pattern, fitted to the periods of space and time.

use noise_core::Hash;
use noise_core::internal::{Animation, Feature, Kernel, Metric, Pattern};

use crate::ir::{Expr, NoiseOperands, Op, Operand, Ty};
use crate::node_api::{Field, FieldKind, Grain, Lowering, fit_to_period};

/// One cell of noise would be flat.
const LEAST_NOISE_CELLS: f32 = 2.0;
/// What each independent random value of a cell adds to the seed.
const CHANNEL_SEEDS: [u32; 7] =
    [0, 0x68bc_21eb, 0x02e5_be93, 0x967a_889b, 0x3c6e_f372, 0xd1b5_4a33, 0x510e_527f];
/// What each pass over the same cells adds to the seed.
const PASS_SEED: u32 = 0x7f4a_7c15;

/// Of a step in time. It covers the rounding of an hour's seconds, which stays when a loop is taken off them.
const STEP_LEAD: f32 = 1.0 / 128.0;

pub(super) const FREQUENCY: Field =
    Field::vec3("frequency", "4", "Cells across the image's shorter side, per axis.").range(0.0, 64.0);
pub(super) const SEED: Field =
    Field::new("seed", FieldKind::Seed, "0", "Each seed gives an unrelated picture.");
pub(super) const DIMENSIONS: Field = Field::new(
    "dimensions",
    FieldKind::Dimensions(2),
    "2",
    "2 varies across the image, 3 through a volume. Left out, it is 3 in a volume and on a sphere.",
);
pub(super) const ANIMATE: Field = Field::flag("animate", "false", "Lets it change over time.");
pub(super) const SPEED: Field =
    Field::float("speed", "1", "How often a second it changes completely, when animated.").range(0.0, 8.0);

/// A few floats further on. A sample that is meant to lie on the edge of a cell then falls in the later one,
/// however its coordinate was rounded.
pub(super) fn past_rounding(coordinate: Expr) -> Expr {
    coordinate.abs().mul_add(4.0 * f32::EPSILON, coordinate)
}

/// Within its period, unless there is none or that is 0.
pub(super) fn wrapped<'b>(value: Expr<'b>, period: Option<Expr<'b>>) -> Expr<'b> {
    period.map_or(value, |period| period.if_equal(0.0, value, value.modulo(period)))
}

/// That of a noise with a `frequency` and `dimensions`, which is gone once a footprint spans so many `cells`.
pub(super) fn usual_grain<'b>(node: &Lowering<'b>, cells: f32) -> Grain<'b> {
    Grain::of_noise(node, node.input("frequency").first(node.dimensions()), cells)
}

#[derive(Clone, Copy)]
pub(super) struct Lattice<'b> {
    /// In cells, with a component per dimension.
    pub(super) position: Expr<'b>,
    /// Cells per unit of space, once fitted.
    pub(super) frequency: Expr<'b>,
    pub(super) hash: Hash,
    period: Option<Expr<'b>>,
    seed: Expr<'b>,
    /// What is added to it for the random values that cells show, and not for their places.
    cell_seed: Option<Expr<'b>>,
    animation: Animation,
    /// The time, in steps.
    clock: Option<Expr<'b>>,
    /// The steps after which time repeats.
    clock_period: Option<Expr<'b>>,
}

impl<'b> Lattice<'b> {
    /// It has as many dimensions as `frequency` has components, and takes the node's `seed`.
    pub(super) fn new(node: &Lowering<'b>, frequency: Expr<'b>, least: impl Operand<'b>) -> Self {
        let (context, dimensions) = (node.context, frequency.width());
        let wanted = frequency;
        let (frequency, period) =
            fit_to_period(wanted, context.period.map(|period| period.first(dimensions)), least);
        let mut fields = node.node.descriptor.fields.iter().map(|field| field.name);
        if let Some(field) = fields.find(|name| ["frequency", "count"].contains(name)) {
            node.note_fit(field, || {
                let width = node.input(field).width().min(dimensions);
                node.input(field).first(width) * frequency.divide(wanted).first(width)
            });
        }
        Self { frequency, period, ..Self::endless(node, context.position.first(dimensions) * frequency) }
    }

    /// Cells that never wrap, at a position that the caller has worked out.
    pub(super) fn endless(node: &Lowering<'b>, position: Expr<'b>) -> Self {
        Self {
            position,
            frequency: node.constant(&[1.0]),
            hash: Hash::Fast,
            period: None,
            seed: node.context.seed + node.input("seed"),
            cell_seed: node.context.axis_seed.map(|seed| seed.taken_out),
            animation: Animation::Still,
            clock: None,
            clock_period: None,
        }
    }

    pub(super) fn of_noise(node: &Lowering<'b>, frequency: Expr<'b>) -> Self {
        Self::new(node, frequency, LEAST_NOISE_CELLS)
    }

    /// For a pattern that repeats after `unit` cells, so that a period holds whole units.
    pub(super) fn of_pattern(node: &Lowering<'b>, count: Expr<'b>, unit: Expr<'b>) -> Self {
        Self::new(node, count.divide_by_nonzero(unit), 1.0).subdivided(unit)
    }

    /// From the node's `frequency`, `dimensions`, `animate` and `speed`.
    pub(super) fn usual(node: &Lowering<'b>) -> Self {
        Self::of_noise(node, node.input("frequency").first(node.dimensions()))
            .animated(node, Animation::Staggered)
    }

    /// Moving at the node's `speed`, if its `animate` is on.
    pub(super) fn animated(self, node: &Lowering<'b>, animation: Animation) -> Self {
        if !node.flag("animate") {
            return self;
        }
        let (speed, clock_period) =
            fit_to_period(node.input("speed"), node.context.duration, LEAST_NOISE_CELLS);
        node.note_fit("speed", || speed);
        Self { animation, clock: Some(node.context.time * speed), clock_period, ..self }
    }

    /// For values that change all at once. A frame that is meant to fall on a step shows it, although its time
    /// was rounded.
    pub(super) fn stepping(self) -> Self {
        Self { clock: self.clock.map(|clock| past_rounding(clock) + STEP_LEAD), ..self }
    }

    /// Which step of time it is, if it is animated. In a loop, they come round again.
    pub(super) fn step(self) -> Option<Expr<'b>> {
        self.clock.map(|clock| wrapped(clock.floor(), self.clock_period))
    }

    /// For the random values that are a node's outputs, which a Warp draws anew for each axis.
    pub(super) fn shown(self) -> Self {
        Self { seed: self.cell_seed.map_or(self.seed, |added| self.seed + added), cell_seed: None, ..self }
    }

    /// The length of a cell's sides in space.
    pub(super) fn cell_size(self) -> Expr<'b> {
        self.frequency.abs().reciprocal().named("cell_size")
    }

    /// Where in space a point is that lies `within` a cell. All the cell's copies in a tiling graph give the same.
    pub(super) fn place(self, cell: Expr<'b>, within: Expr<'b>) -> Expr<'b> {
        wrapped(wrapped(cell, self.period) + within, self.period).divide(self.frequency).named("place")
    }

    pub(super) fn still(self) -> Self {
        Self { animation: Animation::Still, clock: None, clock_period: None, ..self }
    }

    /// With each cell cut into a whole number of `parts` per axis.
    pub(super) fn subdivided(self, parts: Expr<'b>) -> Self {
        let period = self.period.map(|period| period * parts);
        Self { position: self.position * parts, frequency: self.frequency * parts, period, ..self }
    }

    /// The same cells with unrelated values, for each index.
    pub(super) fn channel(self, index: usize) -> Self {
        Self { seed: self.seed + self.seed.builder.uint(CHANNEL_SEEDS[index]), ..self }
    }

    /// The same cells with unrelated values, for each turn of a loop.
    pub(super) fn pass(self, counter: Expr<'b>) -> Self {
        Self { seed: self.seed + counter * counter.builder.uint(PASS_SEED), ..self }
    }

    pub(super) fn at(self, position: Expr<'b>) -> Self {
        Self { position, ..self }
    }

    pub(super) fn noise(self, pattern: Pattern) -> Expr<'b> {
        self.controlled_noise(pattern, None)
    }

    pub(super) fn controlled_noise(self, pattern: Pattern, controls: Option<Expr<'b>>) -> Expr<'b> {
        let Self { position, hash, period, seed, animation, clock, clock_period, .. } = self;
        let (dimensions, tiles, loops) = (position.width(), period.is_some(), clock_period.is_some());
        let kernel = Kernel { pattern, hash, dimensions, animation, tiles, loops };
        let operands = NoiseOperands { position, seed, period, clock, clock_period, controls };
        position.builder.add(Op::Noise(kernel), &operands.list(), Ty::Float(kernel.width()))
    }

    /// Three independent noises as an opaque colour, whose red is the plain noise.
    pub(super) fn color(self, pattern: Pattern) -> Expr<'b> {
        let builder = self.position.builder;
        let [green, blue] =
            [(1, "green"), (2, "blue")].map(|(index, name)| self.channel(index).noise(pattern).named(name));
        builder.join(&[self.noise(pattern), green, blue, builder.constant(&[1.0])])
    }

    /// One of a cell's random values, in 0..1.
    pub(super) fn random(self, cell: Expr<'b>, channel: usize) -> Expr<'b> {
        self.channel(channel).at(cell).noise(Pattern::Cells)
    }

    /// A unit vector for a cell, from its first two channels, and then turned by some degrees about z.
    pub(super) fn random_direction(self, cell: Expr<'b>, turn: Expr<'b>) -> Expr<'b> {
        let angle = self.random(cell, 0).mul_add(360.0, turn).named("angle");
        let flat = cell.builder.join(&[angle.cos(), angle.sin()]);
        let depth = self.random(cell, 1).mul_add(2.0, -1.0);
        if cell.width() == 2 { flat } else { cell.builder.join(&[flat * depth.other_side(), depth]) }
    }

    /// From the middle of a cell to its point of cellular noise, whose `controls` these are.
    pub(super) fn point_in(self, cell: Expr<'b>, controls: Expr<'b>) -> Expr<'b> {
        self.at(cell + 0.5)
            .controlled_noise(Pattern::Cellular(Metric::Euclidean, Feature::Point), Some(controls))
    }

    /// From a cell's own point to the position. The point strays from the middle by up to half of
    /// `jitter`, and takes the first channels: one per dimension.
    pub(super) fn offset_in(self, cell: Expr<'b>, jitter: Expr<'b>) -> Expr<'b> {
        let random: Vec<Expr> = (0..cell.width()).map(|axis| self.random(cell, axis)).collect();
        (0.5 - cell.builder.join(&random)).mul_add(jitter, self.position - cell - 0.5).named("offset")
    }

    /// Runs `body` on a block of cells, `side` a side, that starts one cell before the position's.
    pub(super) fn around<const N: usize>(
        self,
        side: u32,
        variables: [(&str, Expr<'b>); N],
        body: impl FnOnce(Expr<'b>, [Expr<'b>; N]) -> [Expr<'b>; N],
    ) -> [Expr<'b>; N] {
        let (builder, dimensions) = (self.position.builder, self.position.width());
        let (cells, side) = (side.pow(dimensions as u32), side as f32);
        let corner = (self.position.floor() - 1.0).named("corner");
        let strides = builder.constant(&[1.0, 1.0 / side, 1.0 / (side * side)][..dimensions]);
        builder.repeat(
            ("neighbor", builder.constant(&[cells as f32]), cells),
            variables,
            |index, variables| {
                // The counter's digits in base `side`. The half keeps rounding away from whole numbers.
                let digits = ((index.to_float() + 0.5) * strides * (1.0 / side)).fract() * side;
                body((corner + digits.floor()).named("cell"), variables)
            },
        )
    }
}
