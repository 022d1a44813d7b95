use super::filtered;
use super::layer_sum::{Normalize, sum_layers};
use super::normals::with_turned_normals;
use crate::ir::Expr;
use crate::node_api::{Category, Context, Descriptor, Field, FieldKind, Lowering, Port, Wiring};
use crate::{Type, limits};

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
        sum_layers(node, &[0.0], |node, layer, memory| {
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

pub(super) const TURBULENCE: Descriptor = Descriptor {
    kind: "Turbulence",
    aliases: &["billow", "smoke", "veins"],
    help: "Like Octaves, but folds each layer at its middle value, which leaves dark creases for smoke, flames and marble.",
    fields: &[SOURCE, COUNT, LACUNARITY, GAIN, TIME_LACUNARITY, SEED_STEP, SHIFT, NORMALIZE],
    normal_map: |_| None,
    mean: Descriptor::PLAIN.mean,
    lower: |node| sum_layers(node, &[0.0], |node, layer, memory| [folded(node, layer), memory]),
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
        sum_layers(node, &[1.0], |node, layer, mask| {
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
        sum_layers(node, &[1.0], |node, layer, mask| {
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
        sum_layers(node, &[0.0; 2], |node, layer, slope| {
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
