//! Finds a noise that a constant offset has carried past the cells that floats can tell apart.

use std::collections::BTreeMap;

use noise_core::internal::{Kernel, Pattern};

use super::flatten::Reading;
use super::step::{Id, NoiseScalars, Steps, Work};
use crate::ir::{Overrun, evaluate};

/// From here on every float is a whole number, so every sample is at a lattice point.
const FARTHEST_CELL: f32 = (1 << 23) as f32;
/// Flat cells still make a picture out there, until there are fewer than some hundred floats across it.
const FEWEST_STEPS: f32 = 64.0;
/// The origin, where only offsets count, and a point across the picture. Both are at time 0.
const PROBES: [[f32; 4]; 2] = [[0.0; 4], [0.87, 0.83, 0.79, 0.0]];

/// `noises` are the steps that are noises. The picture varies along `dimensions` axes.
pub(super) fn check(steps: &Steps, noises: &[(Reading, Id)], dimensions: usize) -> Result<(), Overrun> {
    let uses = steps.use_counts();
    let noises: Vec<(Reading, Id)> = noises.iter().copied().filter(|&(_, id)| uses[id] > 0).collect();
    let [near, far] = coordinates(steps, &noises);
    let is_lost = |id: Id, kernel: Kernel| {
        position_of(steps, id)[..kernel.dimensions].iter().any(|&coordinate| {
            let (distance, across) = (near[coordinate].abs(), (far[coordinate] - near[coordinate]).abs());
            let is_coarse =
                kernel.pattern != Pattern::Cells || across < distance * f32::EPSILON * FEWEST_STEPS;
            let stays_out = distance >= FARTHEST_CELL && across < distance / 2.0;
            let varies = steps.axes[coordinate] & ((1 << dimensions) - 1) != 0;
            varies && (distance.is_infinite() || (stays_out && is_coarse))
        })
    };

    // A reading is lost only if its coarsest layer is, and so all of them.
    let mut readings = BTreeMap::new();
    for (reading, id) in noises {
        if let Work::Noise(kernel) = steps.steps[id].work {
            *readings.entry(reading).or_insert(true) &= is_lost(id, kernel);
        }
    }
    let message = format!(
        "an offset takes it past the limit of {FARTHEST_CELL} cells from the origin, where it would be flat; \
         use a smaller offset, or another seed"
    );
    readings
        .into_iter()
        .find(|&(_, is_lost)| is_lost)
        .map_or(Ok(()), |(reading, _)| Err(Overrun { node: Some(reading.node), message }))
}

fn position_of(steps: &Steps, noise: Id) -> [Id; 3] {
    let [x, y, z, _time] = NoiseScalars::from_list(&steps.steps[noise].operands).coordinates;
    [x, y, z]
}

/// The value at each probe of every step that a noise's coordinates need. A noise among those counts as 0.5.
fn coordinates(steps: &Steps, noises: &[(Reading, Id)]) -> [Vec<f32>; 2] {
    let mut is_needed = vec![false; steps.steps.len()];
    noises.iter().flat_map(|&(_, id)| position_of(steps, id)).for_each(|id| is_needed[id] = true);
    for (id, step) in steps.steps.iter().enumerate().rev() {
        if is_needed[id] && matches!(step.work, Work::Primitive(_)) {
            step.operands.iter().for_each(|&operand| is_needed[operand] = true);
        }
    }
    PROBES.map(|probe| {
        let mut values = vec![0.5_f32; steps.steps.len()];
        for (id, step) in steps.steps.iter().enumerate().filter(|&(id, _)| is_needed[id]) {
            let operand =
                |index: usize| step.operands.get(index).map_or(0, |&operand| values[operand].to_bits());
            values[id] = match step.work {
                Work::Constant(value) => value,
                Work::Input(axis) => probe[axis],
                Work::Primitive(primitive) => f32::from_bits(evaluate(primitive, [0, 1, 2, 3].map(operand))),
                _ => continue,
            };
        }
        values
    })
}
