//! Moves into each sum of layers the scaling of its coordinates and of its result. That changes no bit.

use std::sync::Arc;

use noise_core::internal::Axis;

use super::step::{COORDINATES, Id, Step, Steps, Work};
use crate::ir::Primitive::{Add, Multiply, Subtract};

pub(super) fn absorb_scaling(steps: &mut Steps) {
    let uses = steps.use_counts();
    for id in (0..steps.steps.len()).filter(|&id| uses[id] > 0) {
        if let Work::Sum(_) = steps.steps[id].work {
            absorb_coordinates(steps, id);
        } else if let Some((scaled, scale)) = steps.constant_operation(id, Multiply)
            && let Work::Sum(sum) = &mut steps.steps[scaled].work
            && uses[scaled] == 1
            && sum.scale == 1.0
        {
            Arc::make_mut(sum).scale = scale;
            steps.steps[id] = std::mem::replace(&mut steps.steps[scaled], Step::unused());
        }
    }
}

fn absorb_coordinates(steps: &mut Steps, id: Id) {
    let Step { work: Work::Sum(mut sum), mut operands } = steps.steps[id].clone() else { return };
    for (layer, coordinates) in
        Arc::make_mut(&mut sum).layers.iter_mut().zip(operands.chunks_mut(COORDINATES))
    {
        for (axis, coordinate) in layer.axes.iter_mut().zip(coordinates) {
            *coordinate = absorb_into_axis(steps, *coordinate, axis);
        }
    }
    steps.steps[id] = Step { work: Work::Sum(sum), operands };
}

/// Moves as much of `(x * scale + shift) * frequency` as is there into `axis`, and returns x.
fn absorb_into_axis(steps: &Steps, mut id: Id, axis: &mut Axis) -> Id {
    if let Some((inner, frequency)) = steps.constant_operation(id, Multiply) {
        (id, axis.frequency) = (inner, frequency);
    }
    if let Some((inner, scale)) = steps.constant_operation(id, Multiply) {
        (id, axis.scale) = (inner, scale);
    } else if let Some((inner, shift)) = steps.constant_operation(id, Add) {
        (id, axis.shift) = (inner, shift);
    } else if let Some(&[inner, shift]) = steps.operands_if(id, Subtract)
        && let Some(shift) = steps.constant(shift)
    {
        (id, axis.shift) = (inner, -shift);
    } else if let Some((inner, scale, shift)) = steps.affine(id) {
        (id, axis.scale, axis.shift) = (inner, scale, shift);
    }
    id
}
