//! Sources that are read the same way to either side of each sample, as under a normal map.
//!
//! On a grid, one pixel's right side is often a later pixel's left side. Such sources therefore get a tape
//! of their own, which runs once over both sets of coordinates.

use std::collections::{BTreeMap, HashMap};

use noise_core::internal::Input;

use super::flatten::{Call, Vector};
use super::step::{BAKE, COORDINATES, Id, Step, Steps, Work, X, Y, Z};
use super::{NoPixels, Pixels, Tape};
use crate::ir::{Module, Primitive};

/// Its values are inputs of the main tape: those of all its sources on one side, and then on the other.
#[derive(Clone, Debug)]
pub(super) struct Pair {
    /// With a result for each source that is read at these two sides.
    pub(super) source: Tape,
    /// x or y.
    pub(super) axis: usize,
    /// That coordinate on the two sides, from itself and time.
    pub(super) sides: Tape,
}

/// The values of a pair for each pixel of a grid.
pub(super) struct Plane {
    /// For each source.
    values: Vec<Vec<f32>>,
    stride: usize,
    /// Where the second side's first pixel is.
    second: usize,
}

impl Plane {
    /// Each of the pair's values, from the start of a row.
    pub(super) fn row(&self, row: usize) -> impl Iterator<Item = &[f32]> {
        let starts = [0, self.second].map(|side| side + row * self.stride);
        starts.into_iter().flat_map(|start| self.values.iter().map(move |values| &values[start..]))
    }
}

impl Pair {
    pub(super) fn sources(&self) -> usize {
        self.source.scattered.results.len()
    }

    pub(super) fn plane(&self, grid: [&[f32]; 2], z: f32, time: f32, pixels: &dyn Pixels) -> Plane {
        let [mut both, second] =
            self.shifted(Input::Each(grid[self.axis]), grid[self.axis].len(), Input::Same(time));
        let count = both.len();
        let lead = both.iter().position(|&along| along == second[0]);
        let lead = lead.filter(|&lead| both[lead..] == second[..count - lead]).unwrap_or(count);
        both.extend(&second[count - lead..]);

        let [columns, rows] = if self.axis == 0 { [&both, grid[1]] } else { [grid[0], &both] };
        let mut values = vec![vec![0.0; columns.len() * rows.len()]; self.sources()];
        self.source.fill(
            [columns, rows, &[z]],
            time,
            pixels,
            &mut Vec::from_iter(values.iter_mut().map(Vec::as_mut_slice)),
        );
        Plane { values, stride: columns.len(), second: lead * [1, columns.len()][self.axis] }
    }

    /// The first `len` coordinates along the axis, on each side.
    pub(super) fn shifted(&self, along: Input, len: usize, time: Input) -> [Vec<f32>; 2] {
        let mut sides = vec![0.0; 2 * len];
        self.sides.sample([along, along, Input::Same(0.0), time], &NoPixels, &mut [&mut sides]);
        [0, 1].map(|side| sides.iter().skip(side).step_by(2).copied().collect())
    }
}

/// What the two sides of a pair have in common.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Centre {
    /// As it would be with no shift.
    call: Call,
    axis: usize,
    /// The shift is this step, if any, times a constant with these bits or their negative.
    shift: (Option<Id>, u32),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    result: Id,
    coordinate: Id,
}

/// Turns the results of such calls into inputs, which leaves the steps that made them unread.
pub(super) fn take_out(module: &Module, steps: &mut Steps, calls: HashMap<Call, Vector>) -> Vec<Pair> {
    let mut found = find(module, steps, calls);
    let as_input = |index| Step { work: Work::Input(index), operands: Default::default() };

    // One pair may lie inside another, and is then not needed.
    let results = found.iter().flat_map(|(sides, _)| sides.map(|side| side.result));
    let taken: Vec<(Id, Step)> =
        results.map(|id| (id, std::mem::replace(&mut steps.steps[id], as_input(COORDINATES)))).collect();
    let uses = steps.use_counts();
    taken.into_iter().rev().for_each(|(id, step)| steps.steps[id] = step);
    found.retain(|(sides, _)| sides.iter().any(|side| uses[side.result] > 0));

    // Sources that are read at the same places share a tape, and so their work.
    let mut groups = BTreeMap::<_, [Vec<Id>; 2]>::new();
    for ([before, after], axis) in found {
        let results = groups.entry((axis, [before.coordinate, after.coordinate])).or_default();
        results[0].push(before.result);
        results[1].push(after.result);
    }
    let pairs = groups.iter().map(|(&(axis, coordinates), [before, _])| Pair {
        source: Tape::of_steps(steps.part(before.chunks(1), Some((coordinates[0], axis))), true),
        axis,
        sides: Tape::of_steps(steps.part(coordinates.chunks(2), None), false),
    });
    let pairs = pairs.collect();
    for (index, &result) in groups.values().flatten().flatten().enumerate() {
        steps.steps[result] = as_input(COORDINATES + index);
    }
    pairs
}

/// The sides and the axis of each pair.
fn find(module: &Module, steps: &Steps, calls: HashMap<Call, Vector>) -> Vec<([Side; 2], usize)> {
    let mut sides: HashMap<Centre, [Option<Side>; 2]> = HashMap::new();
    for (call, [result, ..]) in calls {
        let has_components = matches!(steps.steps[result].work, Work::Noise(kernel) if kernel.width() > 1);
        if let Some((centre, coordinate, is_after)) = centre_of(module, steps, call)
            .filter(|_| steps.axes[result] & (X | Y) == X | Y && !has_components)
        {
            sides.entry(centre).or_default()[usize::from(is_after)] = Some(Side { result, coordinate });
        }
    }
    let mut found: Vec<_> = (sides.into_iter())
        .filter_map(|(centre, [before, after])| Some(([before?, after?], centre.axis)))
        .collect();
    found.sort();
    // A node that only passes its source on gives the same pair again.
    found.dedup();
    found
}

/// For a Float read at the sample itself but for a shift along x or y: its centre, the shifted coordinate, and
/// whether it is the later side.
fn centre_of(module: &Module, steps: &Steps, (function, mut arguments): Call) -> Option<(Centre, Id, bool)> {
    let declaration = &module.functions[function];
    let position = declaration.arguments.iter().position(|argument| argument.declared == 0)?;
    let (axis, (span, factor)) =
        (0..2).find_map(|axis| Some((axis, shift_of(steps, arguments[position][axis], axis)?)))?;
    let coordinate = arguments[position][axis];
    arguments[position] = arguments[position].map(|id| if id == coordinate { axis } else { id });
    let is_plain = |(index, argument): (usize, &Vector)| match index == position {
        true => argument[..3] == [0, 1, 2],
        false => argument.iter().all(|&id| steps.axes[id] & (X | Y | Z) == 0),
    };
    let is_float = declaration.ty().width() == 1;
    let is_pair = is_float && arguments.iter().enumerate().all(is_plain);
    let centre = Centre { call: (function, arguments), axis, shift: (span, factor.abs().to_bits()) };
    is_pair.then_some((centre, coordinate, factor > 0.0))
}

/// What a step adds to an axis: a constant, or a constant times a step that depends on no other axis.
fn shift_of(steps: &Steps, id: Id, axis: usize) -> Option<(Option<Id>, f32)> {
    let Step { work: Work::Primitive(primitive), operands } = &steps.steps[id] else { return None };
    let reads_one_axis = steps.axes[id] & (X | Y | Z | BAKE) == 1 << axis;
    match (primitive, &operands[..]) {
        (Primitive::Add, &[along, shift]) if along == axis => Some((None, steps.constant(shift)?)),
        (Primitive::MultiplyAdd, &[span, factor, along]) if along == axis && reads_one_axis => {
            Some((Some(span), steps.constant(factor)?))
        }
        _ => None,
    }
}
