//! Large stamps that overlap, steered by maps.

mod sites;

use self::sites::{Arrangement, Site, each_site};
use super::alpha::premultiplied;
use super::lattice::SEED;
use super::normals::with_turned_normals;
use super::pile::{OVERLAP, Pile};
use super::scatter::{LAYERS, RESEED, stamp_context};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{
    Category, CheckedNode, Descriptor, Field, Filtering, Grain, Input, Lowering, Port, Seams, Wiring,
};

const SOURCES: [&str; 4] = ["source", "source_2", "source_3", "source_4"];
/// Below every stamp.
const GROUND: f32 = -1e30;

const fn further_source(name: &'static str) -> Field<'static> {
    Field::any(name, "0", "Another stamp to pick from, if it is wired.").wiring(Wiring::Resampled)
}

const fn map(name: &'static str, default: &'static str, help: &'static str) -> Field<'static> {
    Field::float(name, default, help).wiring(Wiring::Resampled)
}

pub(super) const TILE_SAMPLER: Descriptor = Descriptor {
    kind: "TileSampler",
    aliases: &["splatter", "splatter circular", "shape splatter", "leaves", "shingles", "ring of stamps"],
    category: Category::Space,
    help: "Piles up large stamps from as many as four sources, on a grid or round a circle: leaves, gravel, roof tiles, petals. Its maps are read once for each stamp, at its middle. It costs more than Scatter, and more with the square of `size`.",
    fields: &[
        Field::source("The stamp. It should be 0, or transparent, at its edges."),
        further_source(SOURCES[1]),
        further_source(SOURCES[2]),
        further_source(SOURCES[3]),
        Field::new("arrangement", Arrangement::KIND, "Grid", "On a Circle, the top of each stamp points outwards."),
        Field::vec2("count", "8", "Cells across the image's shorter side, per axis, or stamps round the circle.")
            .range(1.0, 64.0),
        Field::float("size", "2", "Of the largest stamps, in the spacing between them.")
            .range(0.0, 4.0)
            .limit(8)
            .wiring(Wiring::Uniform),
        map("density", "1", "A map of the share of places that have a stamp."),
        map("scale", "1", "A map of the stamps' size, from 0 to 1."),
        map("angle", "0", "A map of the stamps' turn, in degrees clockwise.").range(-180.0, 180.0),
        map("height", "1", "A map of the stamps' height. It scales a value, and stacks colours."),
        Field::float("variation", "0.4", "How much smaller a stamp may be, from 0 to 1."),
        Field::float("rotation", "180", "The most degrees that a stamp turns further, either way.").range(0.0, 180.0),
        Field::float("height_variation", "0.5", "How much lower a stamp may be, from 0 to 1."),
        Field::float("jitter", "1", "How far stamps stray from their places, from 0 to 1."),
        Field::float("offset", "0", "How far every other row of the grid is moved along, in cells."),
        Field::vec2("center", "0.5", "Of the circle."),
        Field::float("radius", "0.3", "Of the circle.").range(0.0, 0.5),
        LAYERS,
        OVERLAP,
        RESEED,
        SEED,
    ],
    outputs: &[
        Port::like(&SOURCES, "All the stamps."),
        Port::float(
            "random",
            "A random value for the stamp that shows, and 0 between stamps. The sources share its range in their order.",
        )
        .of_cell(),
        Port::fixed("local", Type::Vec2, "The position within that stamp, from 0 to 1.").place(),
        Port::float("height", "That stamp's height.").of_cell(),
    ],
    reads_position: true,
    is_extruded: true,
    flattens_source: |_| true,
    seams: sampler_seams,
    shares_bakes: |_| true,
    mean: Descriptor::PLAIN.mean,
    filtering: Filtering::Fades(grain),
    lower: tile_sampler,
    ..Descriptor::RESAMPLING
};

/// A stamp that crosses the edge reads its maps at one place, so they need not tile either.
fn sampler_seams(node: &CheckedNode, seams: &mut Seams) {
    let pulled = node.fields().zip(&node.incoming).filter(|(field, _)| field.wiring != Wiring::Resampled);
    let own = pulled.fold(Seams::default(), |seams, (_, signal)| seams.or(signal.seams));
    seams.axes[..2].copy_from_slice(&own.axes[..2]);
    seams.cuts = own.cuts;
    if node.choice("arrangement", Arrangement::ALL) == Arrangement::Circle {
        seams.break_tiling(node, "its ring is cut off if it is wider than the image");
    } else if node.literal("jitter").is_none_or(|jitter| jitter[0] <= 0.0) {
        seams.cut_into_cells(&[0, 1], node);
    }
}

/// A ring never fades, since its mean is not that of the picture.
fn grain<'b>(node: &Lowering<'b>) -> Grain<'b> {
    let stamps = match node.choice("arrangement", Arrangement::ALL) {
        Arrangement::Grid => {
            node.input("count").divide_by_nonzero(node.count("size").0.max(1.0).sqrt_of_nonnegative())
        }
        Arrangement::Circle => node.constant(&[0.0; 2]),
    };
    Grain::of_pattern(node, stamps, 1.3)
}

/// What one stamp has at the position.
struct Stamp<'b> {
    /// 0 outside it.
    value: Expr<'b>,
    /// Its `random`, `local` and `height`.
    facts: Expr<'b>,
}

impl<'b> Stamp<'b> {
    fn height(&self) -> Expr<'b> {
        self.facts.component(3)
    }
}

fn tile_sampler<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let pile = Pile::of(node);
    let [stamps, facts] = if pile == Pile::Colors { stacked(node) } else { combined(node, pile) };
    vec![pile.finish(stamps), facts.component(0), facts.swizzle(&[1, 2]), facts.component(3)]
}

fn combined<'b>(node: &Lowering<'b>, pile: Pile) -> [Expr<'b>; 2] {
    let zero = node.constant(&[0.0]);
    let variables = [("stamps", pile.empty(node)), ("strongest", zero), ("shown", zero.widened(4))];
    let [stamps, _, facts] = each_site(node, variables, |site, [stamps, strongest, facts]| {
        let stamp = stamp(node, site, pile);
        let [stamps, strength] = pile.add(node, [stamps, strongest], stamp.value * stamp.height());
        [stamps, strongest.max(strength), strongest.if_less(strength, stamp.facts, facts)]
    });
    [stamps, facts]
}

/// Colours come in the order of their places and not of their heights. So the highest is kept apart, and each of the
/// others goes over or under all the rest.
fn stacked<'b>(node: &Lowering<'b>) -> [Expr<'b>; 2] {
    let (clear, ground) = (node.constant(&[0.0; 4]), node.constant(&[GROUND; 3]));
    let over = |above: Expr<'b>, below: Expr<'b>| below.mul_add(1.0 - above.component(3), above);
    let variables = [("top", clear), ("rest", clear), ("heights", ground), ("shown", clear)];
    let [top, rest, _, facts] = each_site(node, variables, |site, [top, rest, heights, facts]| {
        let stamp = stamp(node, site, Pile::Colors);
        let [color, alpha] = premultiplied(Type::Color, stamp.value);
        let color = node.join(&[color.first(3), alpha]);
        let [of_top, of_rest, of_shown] = [0, 1, 2].map(|index| heights.component(index));
        let height = alpha.if_equal(0.0, GROUND, stamp.height()).named("height");
        let (lower, of_lower) = (height.if_less(of_top, color, top).named("lower"), height.min(of_top));
        let solid = alpha.if_less(0.5, 2.0 * GROUND, height).named("solid");
        [
            height.if_less(of_top, top, color),
            of_lower.if_less(of_rest, over(rest, lower), over(lower, rest)),
            node.join(&[of_top.max(height), of_rest.max(of_lower), of_shown.max(solid)]),
            solid.if_less(of_shown, facts, stamp.facts),
        ]
    });
    [over(top, rest), facts]
}

fn stamp<'b>(node: &Lowering<'b>, site: Site<'b>, pile: Pile) -> Stamp<'b> {
    let map = |field| node.resample(field, node.context.at(site.center).inexact());
    let reduced = |field, channel| 1.0 - node.input(field).saturate() * site.random(channel);
    let (largest, own) = (node.count("size").0.max(0.0), site.random(5).named("own"));
    let size = (largest * map("scale").saturate() * reduced("variation", 2)).named("size");
    let stray = site.random(3).mul_add(2.0, -1.0) * node.input("rotation");
    let angle = -(site.heading + map("angle") + stray);
    let turned = site.offset.rotate(angle).named("turned");
    let local = (turned.divide(size) + 0.5).saturate().named("in_stamp");

    let turn = |way: Expr<'b>| way.with_first((way.first(2) * site.frequency).rotate(angle));
    let inside = stamp_context(node, local, site.frequency, [largest, size], own).turned(turn);
    let wired = SOURCES.into_iter().filter(|field| matches!(node.node.input(field), Input::Wire(_)));
    let mut sources = Vec::from_iter(wired);
    sources.extend(sources.is_empty().then_some(SOURCES[0]));
    let values = sources.iter().map(|field| node.resample_as(field, inside, node.output_type(0)));
    let starts = (0..sources.len()).map(|index| index as f32 / sources.len() as f32);
    let picked =
        starts.zip(values).reduce(|(_, earlier), (start, value)| (start, own.if_less(start, earlier, value)));
    let value = pile.take(with_turned_normals(node, picked.expect("there is always a source").1, turn));

    let reach = site.random(4).if_less(map("density"), size * 0.5, 0.0).named("reach");
    Stamp {
        value: turned.abs().fold(Expr::max).if_less(reach, value, 0.0).named("stamp"),
        facts: node.join(&[site.shown().random(5), local, map("height") * reduced("height_variation", 6)]),
    }
}
