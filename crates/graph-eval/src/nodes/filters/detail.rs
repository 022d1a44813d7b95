//! Nodes that set a picture against its own blur.

use super::blur::round;
use super::{LOCAL, LOCAL_FILTER, grey, setting};
use crate::Type;
use crate::node_api::{Baking, Descriptor, Field, Filter, Port};
use crate::plane::{Plane, Rect};

const WITH_BLUR: Filter = Filter { reach: Some(|baking| round(baking, 1.0).reach()), ..LOCAL_FILTER };

pub(in crate::nodes) const SHARPEN: Descriptor = Descriptor {
    kind: "Sharpen",
    aliases: &["unsharp mask", "crisp", "clarity"],
    help: "Strengthens detail that is finer than a radius.",
    fields: &[
        Field::source("What to sharpen."),
        setting("radius", "0.003", "The size of the detail.").range(0.0, 0.05),
        setting("amount", "1", "How much more of it to add.").range(0.0, 4.0),
    ],
    outputs: &[Port::like(&["source"], "The sharpened picture.")],
    filter: Some(Filter {
        run: |baking, source, area| {
            let amount = baking.float("amount");
            with_detail(baking, &source, area, |value, detail| value + detail * amount)
        },
        ..WITH_BLUR
    }),
    ..LOCAL
};

pub(in crate::nodes) const HIGH_PASS: Descriptor = Descriptor {
    kind: "HighPass",
    aliases: &["detail", "flatten", "remove lighting"],
    help: "Keeps only detail that is finer than a radius, which takes uneven light out of a scan.",
    fields: &[
        Field::source("What to take the detail of."),
        setting("radius", "0.02", "The size of the largest detail that stays.").range(0.0, 0.2),
    ],
    outputs: &[Port::like(&["source"], "The detail, centred on 0.5.")],
    filter: Some(Filter {
        run: |baking, source, area| with_detail(baking, &source, area, |_, detail| 0.5 + detail),
        ..WITH_BLUR
    }),
    ..LOCAL
};

/// `combine` takes each component, and how far that is above its blur. A colour keeps its alpha.
fn with_detail(
    baking: &Baking,
    source: &[Plane],
    area: Rect,
    combine: impl Fn(f32, f32) -> f32 + Sync,
) -> Vec<Plane> {
    let blurred = |plane: &Plane| round(baking, 1.0).apply(plane, area);
    let ([colors @ .., alpha], Type::Color) = (source, baking.node.outgoing[0].ty) else {
        let combined = |(sharp, soft): (&Plane, Plane)| {
            Plane::from_pixels(area, |x, y| combine(sharp.at(x, y), sharp.at(x, y) - soft.at(x, y)))
        };
        return source.iter().map(|plane| combined((plane, blurred(plane)))).collect();
    };
    let soft_alpha = blurred(alpha);
    let combined = |sharp: &Plane| {
        let soft = blurred(sharp);
        Plane::from_pixels(area, |x, y| match [alpha, &soft_alpha].map(|alpha| alpha.at(x, y).min(1.0)) {
            [cover, soft_cover] if cover > 0.0 && soft_cover > 0.0 => {
                let value = sharp.at(x, y) / cover;
                combine(value, value - soft.at(x, y) / soft_cover) * cover
            }
            _ => 0.0,
        })
    };
    colors.iter().map(combined).chain([alpha.cropped(area)]).collect()
}

pub(in crate::nodes) const EDGE_DETECT: Descriptor = Descriptor {
    kind: "EdgeDetect",
    aliases: &["sobel", "find edges", "contour"],
    help: "Draws a line wherever its source changes sharply.",
    fields: &[
        grey("source", "0.5", "What to find the edges of."),
        setting("radius", "0.003", "About half the width of the lines.").range(0.0, 0.03),
    ],
    outputs: &[Port::float("value", "1 on a step from 0 to 1, and 0 where the source is flat.")],
    filter: Some(Filter {
        reach: Some(|baking| round(baking, 1.0).reach().map(|pixels| pixels + 1.0)),
        run: edges,
        ..LOCAL_FILTER
    }),
    ..LOCAL
};

fn edges(baking: &Baking, source: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let soft = round(baking, 1.0).apply(&source[0], area.grown([1; 2]));
    // The steepest slope of a blurred step. With no blur, it rises by 1 across the two pixels that are compared.
    let deviation = baking.pixels("radius");
    let gain = (std::f32::consts::TAU * deviation * deviation + 4.0).sqrt() / 2.0;
    vec![Plane::from_pixels(area, |x, y| {
        let (across, down) = (soft.at(x + 1, y) - soft.at(x - 1, y), soft.at(x, y + 1) - soft.at(x, y - 1));
        ((across * across + down * down).sqrt() * gain).min(1.0)
    })]
}
