//! A port's mean and spread over the whole picture.

use std::collections::BTreeMap;

use super::places::SAMPLES;
use super::ports::node;
use crate::Type;
use crate::check::Checked;
use crate::lower::{Statistics, Trend};
use crate::node_api::{FieldKind, Filtering, Source};

/// The pictures that may move the mean of a port that fades, with their slots.
fn steering(graph: &Checked, port: Source) -> impl Iterator<Item = (usize, Source)> {
    let node = node(graph, port.node);
    let can_move =
        matches!(node.descriptor.filtering, Filtering::Fades(_)) && node.outgoing[port.port].mean.is_none();
    graph.sources_of(node).filter(move |&(slot, _)| {
        let (field, signal) = (node.field(slot), node.incoming[slot]);
        let is_number = signal.ty == Type::Float && field.kind == FieldKind::Typed(Type::Float);
        can_move && is_number && signal.varies_with_position
    })
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    values.sum::<f64>() / SAMPLES as f64
}

/// What is not a number counts as 0, so that one such sample does not spoil the whole distance.
fn finite(value: f64) -> f32 {
    Some(value as f32).filter(|value| value.is_finite()).unwrap_or(0.0)
}

/// Each port's `samples` start with those of the whole picture.
pub(super) fn statistics(graph: &Checked, port: Source, samples: &BTreeMap<Source, Vec<f32>>) -> Statistics {
    let signal = node(graph, port.node).outgoing[port.port];
    let width = signal.ty.components();
    let component = |source: Source, index: usize, width: usize| -> Vec<f64> {
        samples[&source]
            .iter()
            .skip(index)
            .step_by(width)
            .take(SAMPLES)
            .map(|&value| finite(value.into()).into())
            .collect()
    };
    let mut components = Vec::from_iter((0..width).map(|index| component(port, index, width)));
    let (least, most) = components[0]
        .iter()
        .fold((f64::MAX, f64::MIN), |(least, most), &value| (least.min(value), most.max(value)));
    if let (Type::Color, [colors @ .., alphas]) = (signal.ty, &mut components[..]) {
        colors.iter_mut().for_each(|color| fill_clear(color, alphas));
    }

    let means = Vec::from_iter(components.iter().map(|values| mean(values.iter().copied())));
    for (values, mean) in components.iter_mut().zip(&means) {
        values.iter_mut().for_each(|value| *value -= mean);
    }
    let trends = steering(graph, port)
        .map(|(slot, source)| take_trend(slot, &component(source, 0, 1), &mut components));
    let trends = trends.collect();
    // A known mean holds for any seed, and one picture's does not.
    let known = |index: usize| signal.mean.filter(|_| signal.ty != Type::Color || index < 3);
    Statistics {
        mean: std::array::from_fn(|index| {
            known(index).or(means.get(index).copied().map(finite)).unwrap_or(0.0)
        }),
        deviation: finite(mean(components[0].iter().map(|rest| rest * rest)).sqrt()),
        range: [least, most].map(finite),
        trends,
        unfiltered: None,
    }
}

/// Gives what is clear the colour of the rest, so that a colour counts for as much as its alpha.
fn fill_clear(color: &mut [f64], alphas: &[f64]) {
    let covers = || alphas.iter().map(|alpha| alpha.clamp(0.0, 1.0));
    let shown =
        mean(color.iter().zip(covers()).map(|(color, cover)| color * cover)) / mean(covers()).max(1e-12);
    color.iter_mut().zip(covers()).for_each(|(color, cover)| *color = shown + (*color - shown) * cover);
}

/// Fits a straight line to what is left of each component, and takes it out.
fn take_trend(slot: usize, steering: &[f64], rests: &mut [Vec<f64>]) -> Trend {
    let about = mean(steering.iter().copied());
    let offsets = || steering.iter().map(|value| value - about);
    let variance = mean(offsets().map(|offset| offset * offset));
    let mut slope = [0.0; 4];
    for (slope, rest) in slope.iter_mut().zip(rests) {
        *slope = finite(mean(rest.iter().zip(offsets()).map(|(rest, offset)| rest * offset)) / variance);
        rest.iter_mut().zip(offsets()).for_each(|(rest, offset)| *rest -= f64::from(*slope) * offset);
    }
    Trend { slot, about: finite(about), slope }
}
