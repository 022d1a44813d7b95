use super::lattice::{Lattice, SEED};
use super::measure::{gradient, image_gradient};
use super::surface::HEIGHT;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Grain, Lowering, Port, Wiring};

pub(super) const GULLIES: Descriptor = Descriptor {
    kind: "Gullies",
    aliases: &["furrows", "rills", "fake erosion"],
    category: Category::Noise,
    help: "Carves branching gullies down the slopes of a height, as a noise that is endless and exports as maths. Give it smooth hills. For rivers that drain, use Erode.",
    fields: &[
        HEIGHT,
        Field::float("frequency", "12", "The widest gullies across the image's shorter side.")
            .range(1.0, 64.0),
        Field::float("strength", "0.2", "The share of the height that the deepest gullies remove."),
        Field::float("count", "4", "How many sizes of gully, each half as wide as the one before.")
            .range(1.0, 6.0)
            .limit(8)
            .wiring(Wiring::Uniform),
        Field::float("gain", "0.45", "How deep each size is, against the one before."),
        Field::float("branching", "0.5", "How far small gullies turn to run into large ones."),
        SEED,
    ],
    outputs: &[
        Port::float("value", "The eroded height."),
        Port::float("depth", "0 on ridges and flat ground, and up to 1 in the gullies."),
    ],
    reads_position: true,
    lower: gullies,
    ..Descriptor::PLAIN
};

const JITTER: f32 = 0.5;
/// The squared distance, in cells, of the nearest point that can lie outside the adjacent cells.
const REACH: f32 = 1.5625;
/// The squared slope below which gullies fade out.
const FLAT: f32 = 0.25;

fn gullies<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let normal = node.tangents().map(|tangents| tangents.normal());
    let widest =
        Lattice::of_noise(node, node.input("frequency").widened(if normal.is_some() { 3 } else { 2 }));
    let (count, most) = node.count("count");
    let (zero, one) = (node.constant(&[0.0]), node.constant(&[1.0]));
    // Measured over half a gully, the slope ignores bumps that are smaller.
    let spans = widest.frequency.abs().reciprocal() * 0.5;
    let slope = if normal.is_some() { gradient } else { image_gradient }(node, "height", spans);
    let variables = [("sum", zero), ("total", zero), ("weight", one), ("scale", one), ("slope", slope)];
    let [sum, total, ..] =
        node.builder.repeat(("size", count, most), variables, |size, [sum, total, weight, scale, slope]| {
            let downhill = slope.divide_by_nonzero((slope.dot(slope) + FLAT).sqrt_of_nonnegative());
            let across = match normal {
                Some(normal) => downhill.cross(normal),
                None => downhill.swizzle(&[1, 0]) * node.constant(&[1.0, -1.0]),
            };
            let across = across.named("across");
            let lattice = widest.pass(size).subdivided(scale);
            let hidden = node.context.footprint.map(|_| Grain::of_noise(node, lattice.frequency, 1.2).hidden);
            let [wave, bank] =
                furrows(lattice, across).map(|part| hidden.map_or(part, |hidden| part * (1.0 - hidden)));
            let faded = (weight * (count - size.to_float()).saturate()).named("faded");
            [
                faded.mul_add(wave.mul_add(-0.5, 0.5), sum),
                total + faded,
                weight * node.input("gain").abs(),
                scale * 2.0,
                across.mul_add(bank * node.input("branching") * -3.0, slope),
            ]
        });
    let depth = sum.divide(total).saturate();
    vec![node.resample("height", node.context) * (1.0 - depth * node.input("strength")), depth]
}

/// The cosine and the sine of waves that run `across`, blended from a crest through each cell's point.
fn furrows<'b>(lattice: Lattice<'b>, across: Expr<'b>) -> [Expr<'b>; 2] {
    let builder = across.builder;
    let [waves] = lattice.around(3, [("waves", builder.constant(&[0.0; 3]))], |cell, [waves]| {
        let offset = lattice.offset_in(cell, builder.constant(&[JITTER]));
        let window = (REACH - offset.dot(offset)).max(0.0).named("window");
        let phase = (offset.dot(across) * 360.0).named("phase");
        [builder
            .join(&[phase.cos(), phase.sin(), builder.constant(&[1.0])])
            .mul_add(window * window * window, waves)]
    });
    waves.first(2).divide(waves.component(2)).named("furrow").xy()
}
