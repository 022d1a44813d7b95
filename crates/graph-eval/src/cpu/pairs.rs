//! Sources that are read a fixed way to either side of each sample, as under a normal map.
//!
//! On a grid, one pixel's right side is often a later pixel's left side. Such a source therefore gets a tape
//! of its own, which runs once over both sets of coordinates.

use std::collections::HashMap;

use super::Tape;
use super::flatten::{Call, Vector, flatten_call};
use super::step::{COORDINATES, Id, Step, Steps, Work};
use crate::ir::{Module, Primitive};

#[derive(Clone, Debug)]
pub(super) struct Pair {
    pub(super) source: Tape,
    /// x or y.
    pub(super) axis: usize,
    pub(super) shifts: [f32; 2],
}

/// The two values of a pair for each pixel of a grid.
pub(super) struct Plane {
    values: Vec<f32>,
    stride: usize,
    /// Where the second side's first pixel is.
    second: usize,
}

impl Plane {
    pub(super) fn row(&self, side: usize, row: usize) -> &[f32] {
        &self.values[side * self.second + row * self.stride..]
    }
}

impl Pair {
    pub(super) fn plane(&self, grid: [&[f32]; 2], z: f32, time: f32) -> Plane {
        let [mut both, second] =
            self.shifts.map(|shift| grid[self.axis].iter().map(|along| along + shift).collect::<Vec<f32>>());
        let count = both.len();
        let lead = both.iter().position(|&along| along == second[0]);
        let lead = lead.filter(|&lead| both[lead..] == second[..count - lead]).unwrap_or(count);
        both.extend(&second[count - lead..]);

        let [columns, rows] = if self.axis == 0 { [&both, grid[1]] } else { [grid[0], &both] };
        let mut values = vec![0.0; columns.len() * rows.len()];
        self.source.fill(columns, rows, &[z], time, &mut values);
        Plane { values, stride: columns.len(), second: lead * [1, columns.len()][self.axis] }
    }
}

/// Turns the results of such calls into inputs, which leaves the steps that made them unread.
pub(super) fn take_out(module: &Module, steps: &mut Steps, calls: &HashMap<Call, Vector>) -> Vec<Pair> {
    let mut sides: HashMap<(Call, usize, u32), [Option<Id>; 2]> = HashMap::new();
    for (call, &[result, ..]) in calls {
        let has_components = matches!(steps.steps[result].work, Work::Noise(kernel) if kernel.width() > 1);
        if let Some((centred, axis, shift)) =
            centred(module, steps, call).filter(|_| steps.axes[result] & 3 == 3 && !has_components)
        {
            sides.entry((centred, axis, shift.abs().to_bits())).or_default()[usize::from(shift > 0.0)] =
                Some(result);
        }
    }
    let mut found: Vec<_> =
        sides.into_iter().filter_map(|(key, [before, after])| Some(([before?, after?], key))).collect();
    found.sort();

    let as_input = |index| Step { work: Work::Input(index), operands: Vec::new() };
    found.iter().flat_map(|(results, _)| results).for_each(|&id| steps.steps[id] = as_input(COORDINATES));
    // One pair may lie inside another, and is then no longer needed.
    let uses = steps.use_counts();
    let mut pairs = Vec::new();
    for (results, (call, axis, distance)) in found {
        if results.iter().any(|&id| uses[id] > 0) {
            (0..2)
                .for_each(|side| steps.steps[results[side]] = as_input(COORDINATES + 2 * pairs.len() + side));
            let (source, distance) =
                (Tape::of_steps(flatten_call(module, steps, &call), true), f32::from_bits(distance));
            pairs.push(Pair { source, axis, shifts: [-distance, distance] });
        }
    }
    pairs
}

/// For a Float read at the sample itself but for a constant shift along x or y: the same call unshifted,
/// the axis and the shift.
fn centred(module: &Module, steps: &Steps, (function, arguments): &Call) -> Option<(Call, usize, f32)> {
    let declaration = &module.functions[*function];
    let position = declaration.arguments.iter().position(|argument| argument.declared == 0)?;
    let (axis, shift) = (0..2).find_map(|axis| match &steps.steps[arguments[position][axis]] {
        Step { work: Work::Primitive(Primitive::Add), operands } if operands[0] == axis => {
            Some((axis, steps.constant(operands[1])?))
        }
        _ => None,
    })?;
    let shifted = arguments[position][axis];
    let mut arguments = arguments.clone();
    arguments[position] = arguments[position].map(|id| if id == shifted { axis } else { id });
    let is_plain = |(index, argument): (usize, &Vector)| match index == position {
        true => argument[..3] == [0, 1, 2],
        false => argument.iter().all(|&id| id == 3 || steps.constant(id).is_some()),
    };
    let is_float = declaration[declaration.result].ty.width() == 1;
    (is_float && arguments.iter().enumerate().all(is_plain)).then_some(((*function, arguments), axis, shift))
}
