//! The loop that every layer node runs.

use super::alpha::premultiplied;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Context, Lowering, choices};

choices!(pub(super) Normalize { Exact, Limit, Off, Spread });

/// `shape` gives a layer's value, and what the next layer is to remember of the coarser ones.
pub(super) fn sum_layers<'b>(
    node: &Lowering<'b>,
    first_memory: &[f32],
    shape: impl Fn(&Lowering<'b>, Context<'b>, Expr<'b>) -> [Expr<'b>; 2],
) -> Vec<Expr<'b>> {
    let (builder, (count, most), one) = (node.builder, node.count("count"), node.constant(&[1.0]));
    let own = [("scale", one), ("pace", one), ("memory", builder.constant(first_memory))];
    let variables = Sums::empty(node).named().into_iter().chain(own).collect();
    let counter = ("octave", shown_layers(node, count).unwrap_or(count), most);
    let results = builder.repeat_all(counter, variables, |octave, variables| {
        let (sums, [scale, pace, memory]) = Sums::first_of(variables);
        let layer = layer_context(node, octave, scale, pace);
        let weights = Weights::of(sums.weight_with(count, octave.to_float()));
        let [value, memory] = shape(&node.with_shown("source"), layer, memory);
        let sums = sums.with(node, weights, value).values();
        let own = [scale * node.input("lacunarity"), pace * node.input("time_lacunarity"), memory];
        sums.into_iter().chain(own).collect()
    });

    let (mut sums, [_, _, memory]) = Sums::first_of(&results);
    if let Some(faded) = node.with_faded("source") {
        // The layers that do not show are all alike, so they are added as one.
        let ([value, _], all) = (shape(&faded, node.context, memory), all_weights(node));
        let whole = sums.with(node, all.without(sums.weights()), value);
        sums = Sums { total: all.signed, squares: all.squared, ..whole };
    }
    vec![normalized(node, sums)]
}

/// In a filtered picture, how many layers show.
fn shown_layers<'b>(node: &Lowering<'b>, count: Expr<'b>) -> Option<Expr<'b>> {
    let (progress, step) = (node.fade_progress("source")?, node.input("lacunarity").abs().log2());
    let shown = (-progress.log2()).divide(step);
    Some(node.constant(&[0.0]).if_less(progress.min(step), shown.min(count), count).named("shown"))
}

/// This loop reads no footprint, so a compiler can work it out beforehand.
fn all_weights<'b>(node: &Lowering<'b>) -> Weights<'b> {
    let (count, most) = node.count("count");
    let sums = node.builder.repeat(("layer", count, most), Sums::empty(node).named(), |layer, variables| {
        let (sums, []) = Sums::first_of(&variables);
        let nothing = node.constant(&[0.0]).widened(sums.sum.width());
        sums.with(node, Weights::of(sums.weight_with(count, layer.to_float())), nothing).values()
    });
    Sums::first_of::<0>(&sums).0.weights()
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

/// Of one layer, or of several together.
#[derive(Clone, Copy)]
struct Weights<'b> {
    signed: Expr<'b>,
    unsigned: Expr<'b>,
    squared: Expr<'b>,
}

impl<'b> Weights<'b> {
    fn of(weight: Expr<'b>) -> Self {
        Self { signed: weight, unsigned: weight.abs(), squared: weight * weight }
    }

    fn without(self, part: Self) -> Self {
        let (signed, unsigned) = (self.signed - part.signed, self.unsigned - part.unsigned);
        Self { signed: signed.named("hidden_weight"), unsigned, squared: self.squared - part.squared }
    }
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

    fn weights(self) -> Weights<'b> {
        Weights { signed: self.total, unsigned: self.weights.component(0), squared: self.squares }
    }

    fn with(self, node: &Lowering<'b>, weights: Weights<'b>, value: Expr<'b>) -> Self {
        let (ty, spread, weight) = (node.output_type(0), value.spread(), weights.signed);
        let [value, cover] = premultiplied(ty, value);
        Self {
            sum: weight.add_layer(value, self.sum),
            total: self.total + weight,
            tint: match ty {
                Type::Color => weights.unsigned.add_layer(node.join(&[value.first(3), cover]), self.tint),
                _ => self.tint,
            },
            weights: self.weights + node.join(&[weights.unsigned, weight * cover]),
            squares: weight.mul_add(weight, self.squares),
            variance: spread
                .map_or(self.variance, |spread| (spread * spread).mul_add(weights.squared, self.variance)),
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

/// The mean of each of the source's components, as the node's curve holds them. A colour's alpha is not among them, and is not spread.
fn measured_mean<'b>(node: &Lowering<'b>, width: usize) -> Expr<'b> {
    node.number(&Vec::from_iter(
        (0..width).map(|component| node.curve.get(component).copied().unwrap_or(1.0)),
    ))
}
