//! A tape as text, for `noiseloom check --explain`.

use super::Tape;
use super::schedule::{Operand, Rate, Schedule, Task};
use super::step::{COORDINATES, Work};
use crate::ir::{kernel_name, listing_line};

const COORDINATE_NAMES: [&str; COORDINATES] = ["x", "y", "z", "time"];

impl Tape {
    /// The tasks that fill an image, under how often they run, and each with its node.
    ///
    /// A register's letter is its rate: `o` once, `c` column, `r` row, `k` row of cells and `s` sample.
    pub(crate) fn listing<'n>(&self, node_name: &impl Fn(usize) -> &'n str) -> String {
        let schedule = self.grid.as_ref().unwrap_or(&self.scattered);
        let inputs = self.input_names();
        let stage = |heading: &str, tasks: &[Task]| stage(heading, tasks, schedule, &inputs, node_name);

        let mut text = String::new();
        for (index, pair) in self.pairs.iter().enumerate() {
            let axis = COORDINATE_NAMES[pair.axis];
            text += &format!("pair {index}, a tape that runs once for both sides along {axis}:\n");
            text.extend(pair.source.listing(node_name).lines().map(|line| format!("  {line}\n")));
        }
        for (rate, heading) in [(Rate::Once, "once"), (Rate::Column, "per column"), (Rate::Row, "per row")] {
            text += &stage(heading, &schedule.stages[rate as usize]);
        }
        for cells in &schedule.cell_stages {
            text += &stage(&format!("per row of cells, when {} changes", operand(cells.floor)), &cells.tasks);
        }
        for (index, phase) in schedule.phases.iter().enumerate() {
            let number = if schedule.has_phases() { format!(", phase {}", index + 1) } else { String::new() };
            text += &stage(
                &format!("per sample{number}"),
                &schedule.stages[Rate::Sample as usize][phase.clone()],
            );
        }
        let results = schedule.results.iter().map(|components| match components[..] {
            [only] => operand(only),
            _ => format!("[{}]", operand_list(components)),
        });
        text + &format!("results: {}\n", results.collect::<Vec<_>>().join(", "))
    }

    fn input_names(&self) -> Vec<String> {
        let mut names = COORDINATE_NAMES.map(str::to_owned).to_vec();
        for (index, pair) in self.pairs.iter().enumerate() {
            for side in ["before", "after"] {
                names.extend(
                    (0..pair.sources()).map(|result| format!("result {result} of pair {index}, {side}")),
                );
            }
        }
        names
    }
}

/// The body of a branch follows it, with registers of its own.
fn stage<'n>(
    heading: &str,
    tasks: &[Task],
    schedule: &Schedule,
    inputs: &[String],
    node_name: &impl Fn(usize) -> &'n str,
) -> String {
    let mut text = if tasks.is_empty() { String::new() } else { format!("{heading}:\n") };
    for task in tasks {
        let node = task.origin.map(|node| format!("{:?}", node_name(node.into())));
        text += &listing_line(&format!("  {}", statement(task, inputs)), &node.unwrap_or_default());
        let Work::Branch { index, .. } = task.work else { continue };
        let (body, outer) = (&schedule.branches[index], task.operands[2..].iter());
        let inputs = COORDINATE_NAMES.map(str::to_owned).into_iter();
        let inputs = Vec::from_iter(inputs.chain(outer.map(|&input| format!("outer {}", operand(input)))));
        let stages = [(Rate::Once, "once"), (Rate::Sample, "per sample")]
            .map(|(rate, heading)| stage(heading, &body.stages[rate as usize], body, &inputs, node_name));
        let listing = stages.concat() + &format!("gives: {}", operand_list(&body.results[0]));
        text.extend(listing.lines().map(|line| format!("    {line}\n")));
    }
    text
}

fn statement(task: &Task, inputs: &[String]) -> String {
    let operands = || operand_list(&task.operands);
    let work = match &task.work {
        Work::Constant(value) => format!("{value:?}"),
        &Work::Input(index) => inputs[index].clone(),
        Work::Primitive(primitive) => format!("{primitive:?}({})", operands()),
        Work::Compound(compound) => format!("{compound:?}({})", operands()),
        Work::Branch { wants_less, .. } => {
            let [a, b] = [task.operands[0], task.operands[1]].map(operand);
            format!("a branch, {} {a} < {b}", if *wants_less { "where" } else { "but not where" })
        }
        &Work::Noise(kernel) => format!("{}({})", kernel_name(kernel), operands()),
        Work::Component(index) => format!("component {index} of {}", operands()),
        Work::Read(channel) => format!("channel {channel} of Read({})", operands()),
        Work::Sum(sum) => {
            let (kernel, count) = (sum.layers[0].kernel, sum.layers.len());
            let mut read: Vec<Operand> = Vec::new();
            for &coordinate in task.operands.iter().filter(|operand| matches!(operand, Operand::Register(_)))
            {
                read.extend((!read.contains(&coordinate)).then_some(coordinate));
            }
            let way = if task.grid.is_some() { "grid" } else { "batch" };
            format!("{count} x {}({}) as a {way}", kernel_name(kernel), operand_list(&read))
        }
    };
    format!("{} = {work}", operand(Operand::Register(task.to)))
}

fn operand_list(operands: &[Operand]) -> String {
    operands.iter().copied().map(operand).collect::<Vec<_>>().join(", ")
}

fn operand(operand: Operand) -> String {
    let register = match operand {
        Operand::Constant(value) => return format!("{value:?}"),
        Operand::Register(register) => register,
    };
    let letter = match register.rate {
        Rate::Once => 'o',
        Rate::Column => 'c',
        Rate::Row => 'r',
        Rate::Cell => 'k',
        Rate::Sample => 's',
    };
    format!("{letter}{}", register.index)
}
