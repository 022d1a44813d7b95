//! Tone controls. On a colour they work on red, green and blue, and keep the alpha.

use super::math::per_component;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, FieldKind, Filtering, Handle, Lowering, Port};

const VALUE: Field = Field::any("value", "0.5", "What to adjust.");

pub(super) const LEVELS: Descriptor = Descriptor {
    kind: "Levels",
    aliases: &["gamma", "brightness", "black point"],
    category: Category::Adjust,
    help: "Sets the black point, the white point and the midtones, as in a paint program.",
    fields: &[
        VALUE,
        Field::float("black", "0", "This value and those below give `low`.").handle(Handle::Black),
        Field::float("white", "1", "This value and those above give `high`.").handle(Handle::White),
        Field::float("gamma", "1", "Above 1 brightens the midtones, and below 1 darkens them.")
            .handle(Handle::Midtones)
            .range(0.1, 4.0),
        Field::float("low", "0", "The darkest result."),
        Field::float("high", "1", "The brightest result."),
    ],
    outputs: &[Port::like(&["value"], "The adjusted value.")],
    lower: |node| {
        per_component(node, ["value"], |[value]| {
            let (gamma, level) =
                (node.input("gamma"), value.unmix(node.input("black"), node.input("white")).saturate());
            let bent = gamma.if_equal(1.0, level, level.power(gamma.max(0.01).reciprocal()));
            node.input("low").mix(node.input("high"), bent)
        })
    },
    ..Descriptor::PLAIN
};

pub(super) const CURVE: Descriptor = Descriptor {
    kind: "Curve",
    aliases: &["tone curve", "curves", "transfer"],
    help: "Reshapes values along a curve through points that you place.",
    fields: &[
        VALUE,
        Field::new(
            "points",
            FieldKind::Points,
            "[(0, 0), (0.3, 0.15), (0.7, 0.85), (1, 1)]",
            "Values and what they become, which may lie outside 0..1. Past either end, the result is that end's.",
        ),
        Field::flag(
            "smooth",
            "true",
            "Joins the points with a curve that never overshoots them, and not with straight lines.",
        ),
    ],
    lower: |node| per_component(node, ["value"], |[value]| curve(node, value)),
    ..LEVELS
};

fn curve<'b>(node: &Lowering<'b>, value: Expr<'b>) -> Expr<'b> {
    let (builder, points) = (node.builder, node.points("points"));
    let rows = node.table("points", (0..points.len()).map(|index| knot(points, index)));
    let segments = points.len() as u32 - 1;
    let counter = ("point", node.number(&[segments as f32]), segments);
    let first = rows(builder.uint(0)).component(1).widened(value.width());
    let [result] = builder.repeat(counter, [("result", first)], |point, [result]| {
        let (from, to) = (rows(point).named("start"), rows(point + builder.uint(1)).named("end"));
        let t = value.unmix(from.component(0), to.component(0)).saturate().named("t");
        let [run, rise] = (to - from).xy();
        if !node.flag("smooth") {
            return [rise.mul_add(t, result)];
        }
        // A Hermite segment: a straight line, plus a bulge for each end's slope.
        let bulge = (from.component(2) * run - rise).mix(rise - to.component(2) * run, t).named("bulge");
        [bulge.mul_add(1.0 - t, rise).mul_add(t, result)]
    });
    result
}

/// A point with its slope: the harmonic mean of those on either side, which cannot overshoot.
fn knot(points: &[[f32; 2]], index: usize) -> [f32; 3] {
    let slope = |from: usize| {
        let [[x0, y0], [x1, y1]] =
            [*points.get(from)?, *points.get(from + 1)?].map(|point| point.map(f64::from));
        (x1 > x0).then(|| (y1 - y0) / (x1 - x0))
    };
    let slope = match (index.checked_sub(1).and_then(slope), slope(index)) {
        (Some(before), Some(after)) if before * after > 0.0 => 2.0 * before * after / (before + after),
        (Some(only), None) | (None, Some(only)) => only,
        _ => 0.0,
    };
    [points[index][0], points[index][1], crate::ir::finite(slope as f32)]
}

pub(super) const TERRACE: Descriptor = Descriptor {
    kind: "Terrace",
    aliases: &["posterize", "quantize", "steps", "mesa"],
    help: "Turns a slope into flat steps: mesas, contour lines and poster colours.",
    fields: &[
        VALUE,
        Field::float("steps", "6", "How many risers between 0 and 1.").range(1.0, 32.0),
        Field::float("softness", "0.3", "The share of each step that its riser takes. 0 is sheer."),
    ],
    lower: |node| {
        per_component(node, ["value"], |[value]| {
            let (steps, half) = (node.input("steps"), node.input("softness").saturate() * 0.5);
            let scaled = (value * steps).named("scaled");
            (scaled.floor() + scaled.fract().smoothstep(0.5 - half, 0.5 + half)).divide(steps)
        })
    },
    ..LEVELS
};

pub(super) const BIAS_GAIN: Descriptor = Descriptor {
    kind: "BiasGain",
    aliases: &["bias", "gain", "s-curve"],
    help: "Shifts the midtones and changes the contrast, while 0 stays 0 and 1 stays 1.",
    fields: &[
        VALUE,
        Field::float("bias", "0.5", "What 0.5 becomes."),
        Field::float("gain", "0.7", "Above 0.5 adds contrast, and below takes it away."),
    ],
    lower: |node| {
        per_component(node, ["value"], |[value]| {
            let centered = bias(value.saturate(), node.input("bias")).mul_add(2.0, -1.0).named("centered");
            (centered.sign() * bias(centered.abs(), node.input("gain"))).mul_add(0.5, 0.5)
        })
    },
    ..LEVELS
};

/// Schlick's curve through (0, 0), (0.5, `middle`) and (1, 1).
fn bias<'b>(value: Expr<'b>, middle: Expr<'b>) -> Expr<'b> {
    value.builder.helper(
        "bias",
        "0.5 becomes `middle`.",
        [("value", value), ("middle", middle)],
        |[value, middle]| {
            let middle = middle.clamp(0.001, 0.999).named("bounded");
            let up = (value * middle).named("up");
            up.divide_by_nonzero((1.0 - value).mul_add(1.0 - middle, up))
        },
    )
}

pub(super) const INVERT: Descriptor = Descriptor {
    kind: "Invert",
    aliases: &["negative", "one minus", "not"],
    help: "Swaps dark and light: 1 - value.",
    fields: &[VALUE],
    filtering: Filtering::LinearIf(|_| true),
    lower: |node| per_component(node, ["value"], |[value]| 1.0 - value),
    ..LEVELS
};

pub(super) const CLAMP: Descriptor = Descriptor {
    kind: "Clamp",
    aliases: &["saturate", "limit", "clip"],
    help: "Keeps values inside a range. The ends may come in either order.",
    fields: &[
        VALUE,
        Field::any("min", "0", "One end of the range."),
        Field::any("max", "1", "The other end."),
    ],
    outputs: &[Port::like(&["value", "min", "max"], "The limited value.")],
    normal_map: |node| node.normal_map_in(&["value"]),
    lower: |node| {
        per_component(node, ["value", "min", "max"], |[value, a, b]| value.max(a.min(b)).min(a.max(b)))
    },
    ..LEVELS
};
