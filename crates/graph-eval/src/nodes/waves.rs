//! Noises and patterns made of parallel or concentric waves.

use std::f32::consts::FRAC_1_SQRT_2;

use noise_core::internal::{Aspect, Pattern};

use super::cells::{self, Cell};
use super::lattice::{ANIMATE, DIMENSIONS, Lattice, SEED, wrapped};
use super::patterns::local_seams;
use super::shapes::coverage;
use super::value_noise::VALUE;
use crate::ir::Expr;
use crate::node_api::{
    Category, Descriptor, Field, Filtering, Grain, Lowering, Port, choices, fit_to_period,
};

pub(super) const WAVE_SPEED: Field =
    Field::float("speed", "1", "Waves that pass in a second, when animated.").range(0.0, 8.0);
pub(super) const ANGLE: Field = Field::angle(
    "angle",
    "0",
    "Degrees clockwise from upright. Tiling takes the nearest angle that has no seam.",
);

pub(super) const TILT: Field =
    Field::float("tilt", "0", "Degrees by which the waves run into a solid. At 90 they run along z.")
        .range(-90.0, 90.0);

/// How many waves have passed.
pub(super) fn travel<'b>(node: &Lowering<'b>) -> Expr<'b> {
    if !node.flag("animate") {
        return node.constant(&[0.0]);
    }
    let (speed, _) = fit_to_period(node.input("speed"), node.context.duration, 1.0);
    node.note_fit("speed", || speed);
    (node.context.time * speed).fract().named("travel")
}

/// The unit vector along which waves run.
pub(super) fn direction<'b>(angle: Expr<'b>, tilt: Expr<'b>) -> Expr<'b> {
    angle.builder.join(&[angle.builder.join(&[angle.cos(), angle.sin()]) * tilt.cos(), tilt.sin()])
}

/// The waves per unit along each axis of `way` for the node's `count`, and the waves per period.
fn wave_vector<'b>(node: &Lowering<'b>, way: Expr<'b>) -> (Expr<'b>, Option<Expr<'b>>) {
    let wanted = (way * node.input("count")).named("waves");
    let Some(period) = node.context.period else { return (wanted, None) };
    // Only the main axis must keep a wave, or a slight tilt would become a steep one.
    let [(main, main_units), (minor, minor_units)] =
        [1.0, 0.0].map(|least| fit_to_period(wanted, Some(period.first(way.width())), least));
    let pick = |minor: Expr<'b>, main| wanted.abs().if_less(wanted.abs().fold(Expr::max), minor, main);
    let fitted = pick(minor, main).named("fitted");
    node.note_fit("count", || fitted.length() * node.input("count").sign());
    node.note_fit("angle", || {
        let ([x, y], [fitted_x, fitted_y]) = (wanted.xy(), fitted.xy());
        node.input("angle") + (x * fitted_y - y * fitted_x).atan2(x * fitted_x + y * fitted_y)
    });
    (fitted, minor_units.zip(main_units).map(|(minor, main)| pick(minor, main)))
}

choices!(Profile { Sine, Triangle, Saw });

const WAVE_COUNT: Field =
    Field::float("count", "6", "Waves across the image's shorter side.").range(0.0, 64.0);
const PROFILE: Field = Field::new(
    "profile",
    Profile::KIND,
    "Sine",
    "The shape of one wave. Saw rises slowly and drops at once.",
);
const DISTORTION: Field =
    Field::float("distortion", "1.5", "How far noise pushes the waves, in waves.").range(0.0, 8.0);
const DETAIL: Field = Field::vec3("frequency", "3", "Of the noise that distorts, per axis.").range(0.0, 32.0);
const PHASE: Field = Field::float(
    "phase",
    "0",
    "Moves the waves along, in waves. Wire a noise here to distort them your own way.",
);

pub(super) const BANDS: Descriptor = Descriptor {
    kind: "Bands",
    aliases: &["wave", "marble", "strata", "dunes"],
    category: Category::Noise,
    help: "Parallel waves that noise pushes about: marble, strata, dunes and plank grain.",
    fields: &[
        WAVE_COUNT, ANGLE, TILT, PROFILE, DISTORTION, DETAIL, PHASE, SEED, DIMENSIONS, ANIMATE, WAVE_SPEED,
    ],
    outputs: &[VALUE],
    reads_position: true,
    filtering: Filtering::Fades(|node| {
        grain_of_waves(node, direction(node.input("angle"), node.input("tilt")))
    }),
    lower: |node| {
        let (waves, _) = wave_vector(node, direction(node.input("angle"), node.input("tilt")));
        node.note_fit("tilt", || {
            (waves.component(2) * node.input("count").sign()).atan2(waves.first(2).length())
        });
        let position = node.context.position;
        distorted_waves(
            node,
            position.component(2).mul_add(waves.component(2), position.first(2).dot(waves.first(2))),
        )
    },
    ..Descriptor::PLAIN
};

pub(super) const RINGS: Descriptor = Descriptor {
    kind: "Rings",
    aliases: &["wood", "concentric", "ripple", "agate"],
    help: "Concentric waves that noise pushes about: tree rings, agate and ripples. In a volume they run along z.",
    fields: &[
        Field { default: "10", ..WAVE_COUNT },
        Field::point("center", "0.5", "Where the rings start."),
        PROFILE,
        DISTORTION,
        DETAIL,
        PHASE,
        SEED,
        DIMENSIONS,
        ANIMATE,
        WAVE_SPEED,
    ],
    seams: |node, seams| seams.break_tiling(node, "concentric rings have no seamless form"),
    filtering: Filtering::Fades(|node| {
        grain_of_waves(node, node.constant(&[FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0]))
    }),
    lower: |node| {
        distorted_waves(node, (node.context.point() - node.input("center")).length() * node.input("count"))
    },
    ..BANDS
};

/// For waves that run along `way`. The slopes of the distortion add waves of their own.
fn grain_of_waves<'b>(node: &Lowering<'b>, way: Expr<'b>) -> Grain<'b> {
    let (own, added) = (way * node.input("count"), node.input("frequency") * node.input("distortion") * 0.6);
    Grain::of_noise(node, own.mul_add(own, added * added).sqrt_of_nonnegative(), 0.9)
}

/// The scale and the weight of each layer of the distortion.
const DISTORTION_LAYERS: [(f32, f32); 3] = [(1.0, 1.0), (2.0, 0.4), (4.0, 0.16)];

fn distorted_waves<'b>(node: &Lowering<'b>, waves: Expr<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::of_noise(node, node.input("frequency").first(node.dimensions()));
    let mut push = node.constant(&[0.0]);
    for (index, (scale, weight)) in DISTORTION_LAYERS.into_iter().enumerate() {
        let noise =
            lattice.channel(index).subdivided(node.constant(&[scale])).noise(Pattern::Perlin(Aspect::Value));
        push = (noise - 0.5).mul_add(weight, push).named("push");
    }
    let phase = push
        .mul_add(node.input("distortion"), waves - node.input("phase") - travel(node))
        .fract()
        .named("phase");
    vec![match node.choice("profile", Profile::ALL) {
        Profile::Sine => (phase * 360.0).cos().mul_add(-0.5, 0.5),
        Profile::Triangle => 1.0 - phase.mul_add(2.0, -1.0).abs(),
        Profile::Saw => phase,
    }]
}

pub(super) const STRIPES: Descriptor = Descriptor {
    kind: "Stripes",
    aliases: &["lines", "bars", "hatch"],
    category: Category::Patterns,
    help: "Straight stripes at any angle.",
    fields: &[
        Field::float("count", "8", "Stripes across the image's shorter side.").range(0.0, 64.0),
        ANGLE,
        Field::float("width", "0.5", "The share of the space that the stripes cover."),
        Field::float("softness", "0", "The width of each edge, as a share of the spacing."),
        SEED,
    ],
    outputs: &[
        Port::float("value", "1 on a stripe and 0 between."),
        Port::float("random", "A random value for each stripe.").of_cell(),
        Port::float("local", "From 0 to 1 across each stripe and its two half gaps.").place(),
        Port {
            help: "The point of the stripe's middle line that is nearest to (0.5, 0.5).",
            ..cells::CENTER
        },
        Port { help: "1 along the stripe, and the spacing across it.", ..cells::SIZE },
        cells::ANGLE,
        Port { help: "A random colour for each stripe.", ..cells::COLOR },
    ],
    reads_position: true,
    is_extruded: true,
    seams: |node, seams| {
        local_seams(node, seams);
        if node.port(seams.port).name == cells::CENTER.name {
            seams.break_tiling(node, "a stripe has no ends, so what is laid along it need not repeat");
        }
    },
    seeds_cells: |_| false,
    filtering: Filtering::Fades(|node| {
        Grain::of_pattern(
            node,
            direction(node.input("angle"), node.constant(&[0.0])) * node.input("count"),
            0.9,
        )
    }),
    lower: stripes,
    ..Descriptor::PLAIN
};

/// What `center` and `size` count a wider one as, since the width runs away as the count nears 0.
const WIDEST_STRIPE: f32 = 4.0;

fn stripes<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (waves, units) = wave_vector(node, direction(node.input("angle"), node.constant(&[0.0])).first(2));
    let across = node.context.point().dot(waves).named("across");
    // The distances to this stripe's two edges, and to the nearer edge of the next stripe.
    let (from_middle, half) =
        ((across.fract() - 0.5).abs().named("from_middle"), node.input("width").saturate() * 0.5);
    let spacing = waves.length().reciprocal().named("spacing");
    let [near, far, next] =
        [from_middle - half, from_middle + half, 1.0 - from_middle - half].map(|distance| {
            coverage(node, distance * spacing, node.input("softness").clamp(-1.0, 1.0) * spacing)
        });
    let value = (near - far + next).saturate();

    // A slanted stripe that leaves the image comes back as another, so fewer of them differ.
    let index = match units.map(common_divisor) {
        Some(distinct) => distinct.if_equal(0.0, across.floor(), across.floor().modulo(distinct)),
        None => across.floor(),
    };
    let (stripe, [x, y]) = (Cell::of(Lattice::endless(node, index)), waves.xy());
    let spacing = spacing.min(WIDEST_STRIPE);
    let to_center = (across.floor() + 0.5 - (x + y) * 0.5) * spacing * spacing;
    let center = wrapped(waves.mul_add(to_center, 0.5), node.context.span());
    let size = node.join(&[node.constant(&[1.0]), spacing]);
    vec![value, stripe.random(), across.fract(), center, size, y.atan2(x) + 90.0, stripe.color()]
}

/// Enough for Euclid's algorithm on numbers up to 10,000.
const DIVISOR_STEPS: u32 = 20;

fn common_divisor(pair: Expr) -> Expr {
    pair.builder.helper(
        "common_divisor",
        "The greatest, of two whole numbers.",
        [("pair", pair)],
        |[pair]| {
            let steps = ("turn", pair.builder.constant(&[DIVISOR_STEPS as f32]), DIVISOR_STEPS);
            let [pair] = pair.builder.repeat(steps, [("rest", pair)], |_, [rest]| {
                let [a, b] = rest.xy();
                [b.if_equal(0.0, rest, pair.builder.join(&[b, a.modulo(b)]))]
            });
            pair.component(0)
        },
    )
}
