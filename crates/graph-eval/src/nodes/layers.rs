use super::alpha::premultiplied;
use super::filtered;
use super::normals::with_turned_normals;
use crate::ir::Expr;
use crate::node_api::{Category, Context, Descriptor, Field, FieldKind, Lowering, Port, Wiring, choices};
use crate::{Type, limits};

choices!(Normalize { Exact, Limit, Off, Spread });

const SOURCE: Field = Field::source("What to layer: a noise, or any graph.");
const HEIGHT_SOURCE: Field = Field { kind: FieldKind::Typed(Type::Float), ..SOURCE };
const COUNT: Field = Field::float("count", "5", "How many layers. A fraction fades the last one in.")
    .range(1.0, 12.0)
    .limit(limits::OCTAVES)
    .wiring(Wiring::Uniform);
const LACUNARITY: Field =
    Field::float("lacunarity", "2", "How much finer each layer is than the one before.").range(1.0, 4.0);
const GAIN: Field =
    Field::float("gain", "0.5", "How strong each layer is, against the one before. Higher is rougher.");
const TIME_LACUNARITY: Field =
    Field::float("time_lacunarity", "1", "How much faster each layer moves than the one before.")
        .range(0.0, 4.0);
const SEED_STEP: Field = Field::new(
    "seed_step",
    FieldKind::Seed,
    "1013",
    "Added to the seed for each layer, so that layers differ.",
);
const SHIFT: Field = Field::vec3(
    "shift",
    "(0.3183, 0.4142, 0.2718)",
    "Moves each layer further, so that their grids do not line up.",
);
const NORMALIZE: Field = Field::new(
    "normalize",
    FieldKind::Choice(&["Exact", "Limit", "Off"]),
    "Exact",
    "Exact keeps 0..1 for any count. Limit scales by 1 - gain, so added layers leave the others as they are.",
);

pub(super) const OCTAVES: Descriptor = Descriptor {
    kind: "Octaves",
    aliases: &["fbm", "fractal", "layers", "clouds"],
    category: Category::Layers,
    help: "Adds ever finer and fainter copies of its source, which turns blobs into clouds, rock and terrain.",
    fields: &[
        SOURCE,
        COUNT,
        LACUNARITY,
        GAIN,
        TIME_LACUNARITY,
        SEED_STEP,
        SHIFT,
        Field {
            kind: Normalize::KIND,
            help: "Exact keeps 0..1 for any count, and greys as layers are added. Spread keeps the source's mean and contrast too. Limit scales by 1 - gain, so added layers leave the others as they are.",
            ..NORMALIZE
        },
    ],
    outputs: &[Port::like(&["source"], "The sum of the layers.")],
    shares_bakes: |_| true,
    mean: |node, _| {
        let keeps_mean =
            matches!(node.choice("normalize", Normalize::ALL), Normalize::Exact | Normalize::Spread);
        node.mean_of("source").filter(|_| keeps_mean)
    },
    curve: |node| {
        let spreads = node.choice("normalize", Normalize::ALL) == Normalize::Spread;
        (spreads && node.mean_of("source").is_none()).then_some(means)
    },
    lower: |node| {
        sum_layers(node, &[0.0], |layer, memory| {
            // A negative lacunarity stands every other layer on its head.
            let side = (layer.pixel.component(0) * node.context.pixel.component(0).sign()).sign();
            [
                with_turned_normals(node, node.resample("source", layer).named("layer"), |way| way * side),
                memory,
            ]
        })
    },
    ..Descriptor::RESAMPLING
};

/// Of each component.
fn means(values: &mut [f32], components: usize) -> Vec<f32> {
    let sum =
        |component| values.iter().skip(component).step_by(components).copied().map(f64::from).sum::<f64>();
    (0..components)
        .map(|component| (sum(component) / (values.len() / components).max(1) as f64) as f32)
        .collect()
}

/// What [`means`] found. A colour's alpha is not among them, and is not spread.
fn measured_mean<'b>(node: &Lowering<'b>, width: usize) -> Expr<'b> {
    node.number(&Vec::from_iter(
        (0..width).map(|component| node.curve.get(component).copied().unwrap_or(1.0)),
    ))
}

pub(super) const TURBULENCE: Descriptor = Descriptor {
    kind: "Turbulence",
    aliases: &["billow", "smoke", "veins"],
    help: "Like Octaves, but folds each layer at its middle value, which leaves dark creases for smoke, flames and marble.",
    fields: &[SOURCE, COUNT, LACUNARITY, GAIN, TIME_LACUNARITY, SEED_STEP, SHIFT, NORMALIZE],
    normal_map: |_| None,
    mean: Descriptor::PLAIN.mean,
    lower: |node| sum_layers(node, &[0.0], |layer, memory| [folded(node, layer), memory]),
    ..OCTAVES
};

fn folded<'b>(node: &Lowering<'b>, layer: Context<'b>) -> Expr<'b> {
    filtered::folded(node.resample("source", layer).named("layer"))
}

pub(super) const RIDGED: Descriptor = Descriptor {
    kind: "Ridged",
    aliases: &["mountains", "ridges", "lightning"],
    help: "Layers with sharp crests, and most detail along them: mountain ranges, lightning and veins.",
    fields: &[
        HEIGHT_SOURCE,
        COUNT,
        LACUNARITY,
        GAIN,
        Field::float("feedback", "0.8", "How much the detail keeps to the crests of coarser layers."),
        TIME_LACUNARITY,
        SEED_STEP,
        SHIFT,
        NORMALIZE,
    ],
    outputs: &[Port::float("value", "The sum of the layers.")],
    lower: |node| {
        sum_layers(node, &[1.0], |layer, mask| {
            let fold = folded(node, layer);
            let crest = (1.0 - fold).named("crest");
            let square = fold.spread().map_or(crest * crest, |spread| spread.mul_add(spread, crest * crest));
            let ridge = (square * mask).named("ridge");
            [
                filtered::scaled_from(fold, crest * mask * 2.0, ridge),
                (ridge.mul_add(1.5, -1.0).mul_add(node.input("feedback"), 1.0)).saturate(),
            ]
        })
    },
    ..TURBULENCE
};

pub(super) const MULTIFRACTAL: Descriptor = Descriptor {
    kind: "Multifractal",
    aliases: &["musgrave", "hybrid", "hetero terrain"],
    help: "Layers that are smooth in the lowlands and rough on the heights, as real ground is.",
    fields: &[
        HEIGHT_SOURCE,
        COUNT,
        LACUNARITY,
        GAIN,
        Field::float(
            "feedback",
            "0.8",
            "How much smoother low ground is. Below 0, the heights are smooth instead.",
        )
        .range(-1.0, 1.0),
        TIME_LACUNARITY,
        SEED_STEP,
        SHIFT,
        NORMALIZE,
    ],
    lower: |node| {
        sum_layers(node, &[1.0], |layer, mask| {
            let height = node.resample("source", layer);
            let rise = ((height - 0.5) * mask).named("rise");
            [
                filtered::scaled_from(height, mask, rise + 0.5),
                (mask * rise.mul_add(node.input("feedback") * 6.0, 1.0)).saturate(),
            ]
        })
    },
    ..RIDGED
};

/// The width over which a layer's slope is measured, in its own space.
const SLOPE_SPAN: f32 = 1.0 / 32.0;

pub(super) const DAMPED_OCTAVES: Descriptor = Descriptor {
    kind: "DampedOctaves",
    aliases: &["slope damped", "derivative fbm", "terrain", "weathered"],
    help: "Layers that fade where the ground is already steep, which leaves worn slopes between rough tops and floors.",
    fields: &[
        HEIGHT_SOURCE,
        COUNT,
        LACUNARITY,
        GAIN,
        Field::float(
            "damping",
            "0.3",
            "How much a slope hides finer layers. Lower it for a source of higher frequency.",
        ),
        TIME_LACUNARITY,
        SEED_STEP,
        SHIFT,
        NORMALIZE,
    ],
    lower: |node| {
        sum_layers(node, &[0.0; 2], |layer, slope| {
            let mask = slope.dot(slope).mul_add(node.input("damping").abs(), 1.0).reciprocal().named("mask");
            // Two more samples, not four, since the slope only steers.
            let [here, right, below] = [[0.0; 2], [SLOPE_SPAN, 0.0], [0.0, SLOPE_SPAN]]
                .map(|step| node.resample("source", layer.at(layer.point() + node.constant(&step))));
            [
                filtered::scaled_from(here, mask, (here - 0.5).mul_add(mask, 0.5)),
                (node.join(&[right, below]) - here).mul_add(1.0 / SLOPE_SPAN, slope),
            ]
        })
    },
    ..RIDGED
};

/// `shape` gives a layer's value, and what the next layer is to remember of the coarser ones.
fn sum_layers<'b>(
    node: &Lowering<'b>,
    first_memory: &[f32],
    shape: impl FnOnce(Context<'b>, Expr<'b>) -> [Expr<'b>; 2],
) -> Vec<Expr<'b>> {
    let (builder, ty, (count, most)) = (node.builder, node.output_type(0), node.count("count"));
    let (zero, one) = (builder.constant(&[0.0]), builder.constant(&[1.0]));
    let shown = shown_layers(node, count);
    let own = [
        ("scale", one),
        ("pace", one),
        ("memory", builder.constant(first_memory)),
        ("last", zero.widened(ty.components())),
        ("last_spread", zero),
    ];
    let variables = Sums::empty(node).named().into_iter().chain(own).collect();
    let results =
        builder.repeat_all(("octave", shown.unwrap_or(count), most), variables, |octave, variables| {
            let (sums, [scale, pace, memory, ..]) = Sums::first_of::<5>(variables);
            let layer = layer_context(node, octave, scale, pace);
            let weight = sums.weight_with(count, octave.to_float());
            let [value, memory] = shape(layer, memory);
            let sums = sums.with(node, weight, value).values();
            let own = [scale * node.input("lacunarity"), pace * node.input("time_lacunarity"), memory, value];
            sums.into_iter().chain(own).chain([value.spread().unwrap_or(zero)]).collect()
        });

    let (mut sums, [.., last, spread]) = Sums::first_of::<5>(&results);
    if let Some(shown) = shown {
        // The last of those layers had faded to its mean, and so stands for all the rest.
        let rest = (count - shown.ceil()).named("rest");
        let results = builder.repeat(("hidden_octave", rest, most), sums.named(), |octave, variables| {
            let (sums, []) = Sums::first_of(&variables);
            sums.with(node, sums.weight_with(rest, octave.to_float()), last.with_spread(spread)).values()
        });
        sums = Sums::first_of::<0>(&results).0;
    }
    vec![normalized(node, sums)]
}

/// In a filtered picture, how many layers to compute: those that show, and the first that does not.
fn shown_layers<'b>(node: &Lowering<'b>, count: Expr<'b>) -> Option<Expr<'b>> {
    let (progress, step) = (node.fade_progress("source")?, node.input("lacunarity").abs().log2());
    let shown = (-progress.log2()).divide(step).max(0.0) + 1.0;
    Some(node.constant(&[0.0]).if_less(progress.min(step), shown.min(count), count).named("shown"))
}

fn layer_context<'b>(node: &Lowering<'b>, octave: Expr<'b>, scale: Expr<'b>, pace: Expr<'b>) -> Context<'b> {
    let context = node.context;
    let mut layer = context.scaled(scale).turned(|way| way * scale);
    layer = layer.rebaked(node.are_constant(&["lacunarity"]), |bake| bake.zoomed(scale)).inexact();
    layer.position =
        context.position.mul_add(scale, octave.to_float() * node.input("shift")).named("layer_position");
    layer.seed = context.seed + octave * node.input("seed_step");
    layer.footprint = context.footprint.map(|footprint| footprint * scale.abs());
    if !node.input("time_lacunarity").is_always(|factor| factor == 1.0) {
        layer.time = context.time * pace;
        layer.duration = context.duration.map(|duration| duration * pace);
    }
    layer
}

/// What the layers so far add up to.
#[derive(Clone, Copy)]
struct Sums<'b> {
    /// Of the weighted values.
    sum: Expr<'b>,
    /// Of the weights.
    total: Expr<'b>,
    /// See [`straight_sum`].
    tint: Expr<'b>,
    weights: Expr<'b>,
    /// Of the squared weights.
    squares: Expr<'b>,
    /// Of the squared, weighted spreads.
    variance: Expr<'b>,
    /// That of the next layer.
    weight: Expr<'b>,
}

impl<'b> Sums<'b> {
    const NAMES: [&'static str; 7] = ["sum", "total", "tint", "weights", "squares", "variance", "weight"];

    fn empty(node: &Lowering<'b>) -> Self {
        let (zero, weight) = (node.constant(&[0.0]), node.constant(&[1.0]));
        let [sum, tint, weights] = [node.output_type(0).components(), 4, 2].map(|width| zero.widened(width));
        Self { sum, total: zero, tint, weights, squares: zero, variance: zero, weight }
    }

    fn values(self) -> [Expr<'b>; 7] {
        [self.sum, self.total, self.tint, self.weights, self.squares, self.variance, self.weight]
    }

    fn named(self) -> [(&'static str, Expr<'b>); 7] {
        std::array::from_fn(|index| (Self::NAMES[index], self.values()[index]))
    }

    /// From the first variables of a loop, with the others.
    fn first_of<const OTHERS: usize>(variables: &[Expr<'b>]) -> (Self, [Expr<'b>; OTHERS]) {
        let [sum, total, tint, weights, squares, variance, weight] =
            std::array::from_fn(|index| variables[index]);
        let others = std::array::from_fn(|index| variables[Self::NAMES.len() + index]);
        (Self { sum, total, tint, weights, squares, variance, weight }, others)
    }

    /// The weight of the layer at this `index`. A fraction in the `count` fades the last one in.
    fn weight_with(self, count: Expr<'b>, index: Expr<'b>) -> Expr<'b> {
        match count.is_always(|count| count.fract() == 0.0) {
            true => self.weight,
            false => (self.weight * (count - index).saturate()).named("faded"),
        }
    }

    fn with(self, node: &Lowering<'b>, weight: Expr<'b>, value: Expr<'b>) -> Self {
        let (ty, spread) = (node.output_type(0), value.spread().map(|spread| spread * weight));
        let [value, cover] = premultiplied(ty, value);
        Self {
            sum: weight.add_layer(value, self.sum),
            total: self.total + weight,
            tint: match ty {
                Type::Color => weight.abs().add_layer(node.join(&[value.first(3), cover]), self.tint),
                _ => self.tint,
            },
            weights: self.weights + node.join(&[weight.abs(), weight * cover]),
            squares: weight.mul_add(weight, self.squares),
            variance: spread.map_or(self.variance, |spread| spread.mul_add(spread, self.variance)),
            weight: self.weight * node.input("gain"),
        }
    }
}

fn normalized<'b>(
    node: &Lowering<'b>,
    Sums { sum, total, tint, weights, squares, variance, .. }: Sums<'b>,
) -> Expr<'b> {
    let ty = node.output_type(0);
    let sum = if ty == Type::Color { straight_sum(sum, total, tint, weights) } else { sum };
    let average = sum * total.reciprocal();
    let (result, factor) = match node.choice("normalize", Normalize::ALL) {
        Normalize::Exact => (average, total.reciprocal()),
        Normalize::Limit => (sum * (1.0 - node.input("gain")), 1.0 - node.input("gain")),
        Normalize::Off => (sum, node.constant(&[1.0])),
        // The variances of unrelated layers add up, each by the square of its weight.
        Normalize::Spread => {
            let known = node.node.mean_of("source").map(|mean| node.number(&[mean]));
            let mean = known.unwrap_or_else(|| measured_mean(node, sum.width())).named("mean");
            let (rest, factor) = (sum - mean * total, squares.sqrt().reciprocal());
            (rest.mul_add(factor, mean).saturate(), factor)
        }
    };
    match ty {
        // Layers of an opaque colour stay opaque.
        Type::Color if result.value != average.value => average.with_first(result.first(3)),
        Type::Float if node.context.footprint.is_some() => result.with_spread(variance.sqrt() * factor.abs()),
        _ => result,
    }
}

/// A sum of premultiplied layers as a straight one. Weights may be negative and cancel, so the layers are taken
/// about their mean colour. `tint` sums their colour and cover by |weight|, and `weights` |weight| and weight x cover.
fn straight_sum<'b>(sum: Expr<'b>, total: Expr<'b>, tint: Expr<'b>, weights: Expr<'b>) -> Expr<'b> {
    let (shown, [all, covered]) = (tint.component(3), weights.xy());
    let mean = tint.first(3).divide(shown).named("mean");
    let rest = mean.mul_add(-covered, sum.first(3)).named("rest");
    sum.with_first(rest.mul_add(all.divide(shown), mean * total))
}
