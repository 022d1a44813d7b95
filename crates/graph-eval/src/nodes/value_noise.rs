//! Noises made of a random value per lattice point.

use noise_core::internal::{Animation, Pattern};
use noise_core::{Blend, Hash};

use super::lattice::{self, ANIMATE, FREQUENCY, Lattice, SEED, SPEED, past_rounding, usual_grain};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{
    Category, CheckedNode, Descriptor, Field, FieldKind, Filtering, Grain, Lowering, Port,
};

const HASH: Field = Field::new(
    "hash",
    FieldKind::Choice(&["Fast", "Murmur2", "Xx", "Permutation", "Sine", "Rey"]),
    "Fast",
    "Where the random values come from. Keep Fast, unless you are matching an existing shader. Permutation has diagonal stripes.",
);
const DIMENSIONS: Field = Field::new(
    "dimensions",
    FieldKind::Dimensions(1),
    "2",
    "1 varies along x, 2 across the image, 3 through a volume. Left out, it is 3 in a volume and on a sphere.",
);
const STAGGER: Field = Field::new(
    "stagger",
    FieldKind::Flag,
    "true",
    "Runs every other cell half a step ahead, so the picture never rests.",
);
const BLEND: Field = Field::new(
    "blend",
    FieldKind::Choice(&["Nearest", "Linear", "Smooth", "Smoother"]),
    "Smooth",
    "How one cell passes into the next. Smoother is best under lighting.",
);

pub(super) const VALUE: Port = Port::float("value", "The noise, in 0..1.").with_mean(0.5);
pub(super) const COLOR: Port =
    Port::fixed("color", Type::Color, "Three independent noises as red, green and blue.").with_mean(0.5);
pub(super) const GRADIENT: Port = Port::chosen(
    "gradient",
    per_dimension,
    "The value's exact change per unit of space, along each axis. It is signed.",
);

pub(super) fn per_dimension(node: &CheckedNode) -> Type {
    [Type::Float, Type::Vec2, Type::Vec3][node.whole("dimensions") as usize - 1]
}

pub(super) const VALUE_NOISE: Descriptor = Descriptor {
    kind: "ValueNoise",
    aliases: &["noise", "lattice", "smooth"],
    category: Category::Noise,
    help: "Soft random blobs: a random value at each grid point, blended in between. Layer it with Octaves for clouds and rock.",
    fields: &[FREQUENCY, BLEND, SEED, HASH, DIMENSIONS, ANIMATE, SPEED, STAGGER],
    outputs: &[VALUE, COLOR, GRADIENT.gone_after(2.0)],
    reads_position: true,
    filtering: Filtering::Fades(|node| {
        let grain = Grain::of_softened_noise(node, node.input("frequency").first(node.dimensions()), 3.4);
        if node.choice("blend", Blend::ALL) == Blend::Nearest { grain.of_flat_cells() } else { grain }
    }),
    lower: |node| {
        let frequency = node.input("frequency").first(node.dimensions());
        let (lattice, blend) = (hashed_lattice(node, frequency), node.choice("blend", Blend::ALL));
        let (pattern, slope) = (Pattern::Value(blend), gradient(lattice, blend));
        if node.context.footprint.is_none() || blend == Blend::Nearest {
            return vec![lattice.noise(pattern), lattice.color(pattern), slope];
        }
        // A wider footprint weighs the cell's corners more alike, as a sample nearer its middle does.
        let evenness = node.squared_blurs(frequency, EVEN_CORNERS).min(1.0).named("evenness");
        let covered = lattice.position.first(evenness.width());
        let lattice = lattice.at(lattice.position.with_first(covered.mix(covered.floor() + 0.5, evenness)));
        let spread = spread_in_cell(evenness);
        vec![lattice.noise(pattern).with_spread(spread), lattice.color(pattern), slope]
    },
    ..Descriptor::PLAIN
};

/// The blur, in cells, from which all four corners of a cell count the same.
const EVEN_CORNERS: f32 = 1.75;
/// What value noise varies by along one axis of a cell.
const VARIANCE_AN_AXIS: f32 = 0.012;

/// The spread that is lost as the weights of a cell's corners even out.
fn spread_in_cell(evenness: Expr) -> Expr {
    (evenness.fold(|a, b| a + b) * VARIANCE_AN_AXIS).sqrt_of_nonnegative()
}

/// Along each axis, the difference between the cell's two faces times the blend's slope.
fn gradient<'b>(lattice: Lattice<'b>, blend: Blend) -> Expr<'b> {
    let (position, builder) = (lattice.position, lattice.position.builder);
    let (cell, axes) = (position.floor().named("cell"), 0..position.width());
    let hump = ((position - cell) * (1.0 - (position - cell))).named("hump");
    let slope = match blend {
        Blend::Linear => builder.constant(&[1.0]),
        Blend::Smooth => hump * 6.0,
        Blend::Smoother => hump * hump * 30.0,
        _ => return builder.constant(&[0.0]).widened(position.width()),
    };
    let rises = axes.clone().map(|axis| {
        let face = |corner: Expr<'b>| {
            let place =
                axes.clone().map(|other| if other == axis { corner } else { position }.component(other));
            lattice.at(builder.join(&place.collect::<Vec<_>>())).noise(Pattern::Value(blend))
        };
        (face(cell + 1.0) - face(cell)).named("rise")
    });
    builder.join(&rises.collect::<Vec<_>>()) * slope * lattice.frequency
}

pub(super) const HASH_NOISE: Descriptor = Descriptor {
    kind: "HashNoise",
    aliases: &["blocks", "random"],
    category: Category::Noise,
    help: "A grid of cells, each with one flat random value.",
    fields: &[FREQUENCY, SEED, HASH, DIMENSIONS, ANIMATE, SPEED, STAGGER],
    outputs: &[VALUE, COLOR],
    reads_position: true,
    filtering: Filtering::Fades(|node| usual_grain(node, 1.0).of_flat_cells()),
    lower: |node| flat_cells(hashed_lattice(node, node.input("frequency").first(node.dimensions()))),
    ..Descriptor::PLAIN
};

pub(super) const WHITE_NOISE: Descriptor = Descriptor {
    kind: "WhiteNoise",
    aliases: &["static", "grain"],
    help: "A random value for every pixel: grain, or television static.",
    fields: &[SEED, HASH, ANIMATE, SPEED.range(0.0, 60.0), STAGGER],
    filtering: Filtering::Fades(|node| {
        let pixel = node.context.pixel.swizzle(&[0, 1, 0][..node.space().dimensions()]);
        Grain::of_noise(node, pixel.reciprocal(), 1.0).of_flat_cells()
    }),
    lower: |node| {
        let pixel = node.context.pixel.swizzle(&[0, 1, 0][..node.space().dimensions()]);
        let lattice = hashed_lattice(node, pixel.reciprocal().named("cells_per_unit"));
        flat_cells(lattice.at(past_rounding(lattice.position)))
    },
    ..HASH_NOISE
};

fn flat_cells(lattice: Lattice) -> Vec<Expr> {
    let lattice = lattice.stepping();
    vec![lattice.noise(Pattern::Cells), lattice.color(Pattern::Cells)]
}

fn hashed_lattice<'b>(node: &Lowering<'b>, frequency: Expr<'b>) -> Lattice<'b> {
    let animation = if node.flag("stagger") { Animation::Staggered } else { Animation::Together };
    let mut lattice = Lattice::of_noise(node, frequency).animated(node, animation);
    lattice.hash = node.choice("hash", Hash::ALL);
    lattice
}

pub(super) const CUBIC_NOISE: Descriptor = Descriptor {
    kind: "CubicNoise",
    aliases: &["bicubic", "spline"],
    category: Category::Noise,
    help: "Value noise whose blobs flow through the grid points instead of resting on them, so the grid barely shows.",
    fields: &[FREQUENCY, SEED, lattice::DIMENSIONS, ANIMATE, SPEED],
    outputs: &[VALUE],
    reads_position: true,
    filtering: Filtering::Fades(|node| {
        Grain::of_pattern(node, node.input("frequency").first(node.dimensions()), 3.8)
    }),
    lower: cubic_noise,
    ..Descriptor::PLAIN
};

/// How far a Catmull-Rom surface can swing past its points' range.
const OVERSHOOT: f32 = 0.281_25;

fn cubic_noise<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::usual(node);
    // At a lattice point, value noise is that point's own value as it eases from one step to the next.
    let pattern = if node.flag("animate") { Pattern::Value(Blend::Linear) } else { Pattern::Cells };
    let evenness =
        node.context.footprint.map(|_| node.squared_blur(lattice.frequency, 2.0).min(1.0).named("evenness"));
    let [sum] = lattice.around(4, [("sum", node.constant(&[0.0]))], |cell, [sum]| {
        let gap = (lattice.position - cell).abs().named("gap");
        let near = (gap * gap).mul_add(gap.mul_add(1.5, -2.5), 1.0);
        let far = (2.0 - gap) * (2.0 - gap) * gap.mul_add(-0.5, 0.5);
        let weights = gap.if_less(1.0, near, far).named("weights");
        let weights = evenness.map_or(weights, |evenness| weights.mix(b_spline(gap), evenness));
        let weight = weights.fold(|a, b| a * b);
        [weight.mul_add(lattice.at(cell).noise(pattern), sum)]
    });
    let noise = sum.smoothstep(-OVERSHOOT, 1.0 + OVERSHOOT);
    vec![evenness.map_or(noise, |evenness| noise.with_spread(spread_in_cell(evenness.widened(2))))]
}

/// It is as wide as a Catmull-Rom curve's mean over two cells.
fn b_spline(gap: Expr) -> Expr {
    let [outer, inner] = [2.0, 1.0].map(|reach| (reach - gap).max(0.0));
    (outer * outer * outer - inner * inner * inner * 4.0) * (1.0 / 6.0)
}
