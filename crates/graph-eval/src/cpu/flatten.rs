//! Inlines calls, unrolls loops and splits vectors, by running the IR on step ids in place of numbers.
//! Each octave's frequency, seed and weight thereby becomes a constant.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use noise_core::internal::Kernel;

use super::known::KnownSteps;
use super::reads::{Read, Sighting};
use super::step::{Id, NoiseScalars, Origin, Steps, Work};
use crate::ir::{
    Argument, Bits, Function, Instruction, Module, NoiseOperands, Op, Overrun, Primitive, Shortcut, Ty,
    Value, fold,
};
use crate::limits;

/// The components of a value. A scalar fills all four.
pub(super) type Vector = [Id; 4];
/// A function and its arguments.
pub(super) type Call = (usize, Vec<Vector>);

/// What else counts towards the limit of operations, by the memory or the time that it takes.
const OPERATIONS_A_NOISE: usize = 5;
const OPERATIONS_A_CALL: usize = 2;
const INSTRUCTIONS_AN_OPERATION: usize = 8;

pub(super) struct Flattened {
    pub(super) steps: Steps,
    /// What each call returned.
    pub(super) calls: HashMap<Call, Vector>,
    /// The steps that are noises.
    pub(super) noises: Vec<(Reading, Id)>,
    pub(super) sightings: BTreeSet<Sighting>,
}

/// One way in which a node is read. All the turns of a loop share one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reading {
    pub(super) node: usize,
    route: u64,
}

/// The module's first entry. It gives up as soon as that is past the limit of operations.
pub(super) fn flatten(module: &Module, optimise: bool) -> Result<Flattened, Overrun> {
    let function = &module.functions[module.entries[0]];
    let [x, y, z, time] = [0, 1, 2, 3];
    let coordinates = |argument: &Argument| if argument.name == "time" { [time; 4] } else { [x, y, z, z] };
    let call = (module.entries[0], function.arguments.iter().map(coordinates).collect());
    let mut flattener = Flattener {
        module,
        optimise,
        out: Steps::new(),
        origin: None,
        known: KnownSteps::default(),
        noises: Vec::new(),
        sightings: BTreeSet::new(),
    };
    let mut calls = HashMap::new();
    let values = flattener.run(call, &mut calls)?;
    let components = |&result: &Value| values[result.0][..function[result].ty.width()].to_vec();
    let results = function.results.iter().map(components).collect();
    let Flattener { out, noises, sightings, .. } = flattener;
    Ok(Flattened { steps: Steps { results, ..out }, calls, noises, sightings })
}

struct Flattener<'m> {
    module: &'m Module,
    optimise: bool,
    out: Steps,
    /// Of the steps being made.
    origin: Origin,
    known: KnownSteps,
    noises: Vec<(Reading, Id)>,
    sightings: BTreeSet<Sighting>,
}

/// A call in progress. They are kept on the heap, because a graph may nest thousands.
struct Frame {
    call: Call,
    /// A hash of the instructions that led to it.
    route: u64,
    /// Of the call, which stands for that of a helper's instructions.
    origin: Origin,
    values: Vec<Vector>,
    next: usize,
    /// The counter of each open loop.
    counters: Vec<u32>,
}

impl<'m> Flattener<'m> {
    /// The value of each instruction of the called function.
    fn run(&mut self, call: Call, returned: &mut HashMap<Call, Vector>) -> Result<Vec<Vector>, Overrun> {
        let module = self.module;
        let start = |call: Call, route: u64, origin: Origin| Frame {
            values: vec![[0; 4]; module.functions[call.0].code.len()],
            call,
            route,
            origin,
            next: 0,
            counters: Vec::new(),
        };
        let (mut callers, mut instructions) = (Vec::<Frame>::new(), 0);
        let mut frame = start(call, 0, None);
        // The module stays in memory beside its steps.
        let code: usize = module.functions.iter().map(|function| function.code.len()).sum();
        loop {
            instructions += 1;
            let held = code
                + self.out.steps.len()
                + self.noises.len() * OPERATIONS_A_NOISE
                + returned.len() * OPERATIONS_A_CALL;
            if held.max(instructions / INSTRUCTIONS_AN_OPERATION) > limits::OPERATIONS {
                let outermost = callers.first().unwrap_or(&frame);
                let node = module.functions[outermost.call.0].code.get(outermost.next).and_then(|at| at.node);
                let message = format!(
                    "past the limit of {} operations per sample, with every layer and stamp counted",
                    limits::OPERATIONS
                );
                return Err(Overrun { node, message });
            }
            let function = &module.functions[frame.call.0];
            let Some(instruction) = function.code.get(frame.next) else {
                let Some(caller) = callers.pop() else { return Ok(frame.values) };
                let result = frame.values[function.results[0].0];
                returned.insert(std::mem::replace(&mut frame, caller).call, result);
                continue;
            };
            self.origin = instruction.node.and_then(|node| node.try_into().ok()).or(frame.origin);
            let operands: Vec<Vector> =
                instruction.operands.iter().map(|operand| frame.values[operand.0]).collect();
            frame.values[frame.next] = match instruction.op {
                Op::Argument(index) => frame.call.1[index],
                Op::Call(callee) => {
                    let call = (callee, operands);
                    let Some(&result) = returned.get(&call) else {
                        let mut route = DefaultHasher::new();
                        (frame.route, frame.next).hash(&mut route);
                        callers.push(std::mem::replace(&mut frame, start(call, route.finish(), self.origin)));
                        continue;
                    };
                    result
                }
                Op::Loop { .. } => {
                    frame.counters.push(0);
                    let start = Value(frame.next);
                    self.enter_iteration(function, &mut frame, start);
                    continue;
                }
                Op::EndLoop => {
                    self.end_iteration(function, &mut frame, instruction);
                    continue;
                }
                Op::Noise(kernel) => {
                    let components = self.noise(kernel, &operands);
                    let reading = instruction.node.map(|node| Reading { node, route: frame.route });
                    self.noises.extend(reading.map(|reading| (reading, components[0])));
                    components
                }
                _ => self.compute(function, instruction, &operands),
            };
            frame.next += 1;
        }
    }

    /// Moves to the loop's body, or past its end once the counter has reached the count.
    fn enter_iteration(&mut self, function: &Function, frame: &mut Frame, start: Value) {
        let counter = frame.counters[frame.counters.len() - 1];
        let count = self.out.constant(frame.values[function[start].operands[0].0][0]);
        let is_below_limit = matches!(function[start].op, Op::Loop { limit } if counter < limit);
        if is_below_limit && count.is_none_or(|count| (counter as f32) < count) {
            frame.values[start.0] = [self.constant(counter); 4];
            frame.next = start.0 + 1;
        } else {
            frame.counters.pop();
            let is_end =
                |instruction: &Instruction| instruction.op == Op::EndLoop && instruction.operands[0] == start;
            frame.next +=
                function.code[frame.next..].iter().take_while(|instruction| !is_end(instruction)).count() + 1;
        }
    }

    fn end_iteration(&mut self, function: &Function, frame: &mut Frame, end: &Instruction) {
        let (start, depth) = (end.operands[0], frame.counters.len() - 1);
        let counter = self.constant((frame.counters[depth] as f32).to_bits());
        let count = frame.values[function[start].operands[0].0][0];
        // A count that depends on time runs to its limit, and keeps only the iterations below it.
        let updates = end.operands[1..].chunks(2).map(|update| {
            let (current, next) = (frame.values[update[0].0], frame.values[update[1].0]);
            let keep = |index: usize| match self.out.constant(count) {
                Some(_) => next[index],
                None => self.primitive(Primitive::IfLess, &[counter, count, next[index], current[index]]),
            };
            (update[0], vector(function[update[0]].ty, keep))
        });
        for (carry, value) in updates.collect::<Vec<_>>() {
            frame.values[carry.0] = value;
        }
        frame.counters[depth] += 1;
        self.enter_iteration(function, frame, start);
    }

    fn compute(&mut self, function: &Function, instruction: &Instruction, operands: &[Vector]) -> Vector {
        let ty = instruction.ty;
        let width_of = |index: usize| function[instruction.operands[index]].ty.width();
        match instruction.op {
            Op::Constant(bits) => self.constants(bits, ty),
            Op::Parameter(index) => self.constants(self.module.parameters[index].default, ty),
            Op::Number(index) => self.constants(self.module.numbers[index], ty),
            Op::Table(table) => {
                let row =
                    self.out.constant(operands[0][0]).expect("rows are indexed by loop counters").to_bits();
                self.constants(self.module.tables[table].rows[row as usize], ty)
            }
            Op::Primitive(primitive) => vector(ty, |index| {
                self.primitive(primitive, &operands.iter().map(|operand| operand[index]).collect::<Vec<_>>())
            }),
            Op::Dot => [self.dot(operands[0], operands[1], width_of(0)); 4],
            Op::Length => {
                let squared = self.dot(operands[0], operands[0], width_of(0));
                [self.primitive(Primitive::Sqrt, &[squared]); 4]
            }
            Op::Join => {
                let joined: Vec<Id> = operands
                    .iter()
                    .enumerate()
                    .flat_map(|(index, part)| &part[..width_of(index)])
                    .copied()
                    .collect();
                vector(ty, |index| joined[index])
            }
            Op::Swizzle(picks) => vector(ty, |index| operands[0][usize::from(picks[index])]),
            Op::Read => self.read(ty, operands, [operands[2][0], operands[3][0]]),
            Op::Texture(index) => {
                let bake_and_time = [index as f32, 0.0].map(|number| self.constant(number.to_bits()));
                self.read(ty, operands, bake_and_time)
            }
            Op::Survey { node, port } => {
                let bits = |id: Id| self.out.constant(id).unwrap_or_default().to_bits();
                let ([x, y, z, level], [pace, moment, loses_nothing, _]) =
                    (operands[1].map(bits), operands[2].map(bits));
                let numbers = [x, y, z, level, pace, moment];
                let (seed, loses_nothing) = (bits(operands[0][0]), loses_nothing != 0);
                self.sightings.insert(Sighting { node, port, seed, numbers, loses_nothing });
                // x stands in for the picture, so that nothing downstream is taken for a constant.
                [0; 4]
            }
            Op::Carry | Op::Exit => operands[0],
            Op::Argument(_) | Op::Noise(_) | Op::Call(_) | Op::Loop { .. } | Op::EndLoop => {
                unreachable!("`run` handles what needs the frame")
            }
        }
    }

    fn read(&mut self, ty: Ty, operands: &[Vector], [bake, time]: [Id; 2]) -> Vector {
        let [[columns, rows], [column_weights, row_weights]] =
            [operands[0], operands[1]].map(|[x, y, next_x, next_y]| [[x, next_x], [y, next_y]]);
        let operands = Read { columns, rows, column_weights, row_weights, bake, time }.list();
        vector(ty, |channel| self.shared(Work::Read(channel), &operands))
    }

    fn dot(&mut self, a: Vector, b: Vector, width: usize) -> Id {
        let first = self.primitive(Primitive::Multiply, &[a[0], b[0]]);
        (1..width)
            .fold(first, |sum, index| self.primitive(Primitive::MultiplyAdd, &[a[index], b[index], sum]))
    }

    fn noise(&mut self, kernel: Kernel, operands: &[Vector]) -> Vector {
        let NoiseOperands { position, seed, period, clock, clock_period, controls } =
            NoiseOperands::from_list(kernel, operands);
        let zero = self.constant(0);
        let space_and_time = |space: Option<Vector>, time: Option<Vector>| {
            let along =
                |axis: usize| space.filter(|_| axis < kernel.dimensions).map_or(zero, |space| space[axis]);
            [along(0), along(1), along(2), time.map_or(zero, |time| time[0])]
        };
        let scalars = NoiseScalars {
            coordinates: space_and_time(Some(position), clock),
            periods: space_and_time(period, clock_period),
            seed: seed[0],
            controls: controls.map_or([zero; 2], |[jitter, smoothness, ..]| [jitter, smoothness]),
        };
        let first = self.shared(Work::Noise(kernel), &scalars.list());
        vector(Ty::Float(kernel.width()), |index| match index {
            0 => first,
            _ => self.shared(Work::Component(index), &[first]),
        })
    }

    fn primitive(&mut self, primitive: Primitive, operands: &[Id]) -> Id {
        let padded: [Id; 4] = std::array::from_fn(|index| operands[index.min(operands.len() - 1)]);
        let constants = padded.map(|id| self.out.constant(id).map(f32::to_bits));
        if let [Some(a), Some(b), Some(c), Some(d)] = constants {
            return self.constant(fold(primitive, [a, b, c, d]));
        }
        if self.optimise {
            match (primitive.shortcut(constants), primitive, padded) {
                (Some(Shortcut::Operand(index)), ..) => return operands[index],
                (Some(Shortcut::Binary(simpler, indices)), ..) => {
                    return self.primitive(simpler, &indices.map(|index| operands[index]));
                }
                (_, Primitive::IfLess | Primitive::IfEqual, [_, _, then, otherwise]) if then == otherwise => {
                    return then;
                }
                (_, Primitive::Min | Primitive::Max, [a, b, ..]) if a == b => return a,
                (_, Primitive::MultiplyAdd, [.., addend, _])
                    if let Some(product) = exact_product(constants) =>
                {
                    let product = self.constant(product.to_bits());
                    return self.primitive(Primitive::Add, &[addend, product]);
                }
                // Split, because the difference is often constant.
                (_, Primitive::Mix, [from, to, weight, _]) => {
                    let difference = self.primitive(Primitive::Subtract, &[to, from]);
                    return self.primitive(Primitive::MultiplyAdd, &[weight, difference, from]);
                }
                _ => {}
            }
        }
        self.shared(Work::Primitive(primitive), operands)
    }

    fn constants(&mut self, bits: Bits, ty: Ty) -> Vector {
        // As when it is folded, a zero has no sign.
        let bits =
            if ty == Ty::Uint { bits } else { bits.map(|bits| (f32::from_bits(bits) + 0.0).to_bits()) };
        vector(ty, |index| self.constant(bits[index]))
    }

    fn constant(&mut self, bits: u32) -> Id {
        self.shared(Work::Constant(f32::from_bits(bits)), &[])
    }

    fn shared(&mut self, work: Work, operands: &[Id]) -> Id {
        self.known.find_or_push(&mut self.out, work, operands, self.origin)
    }
}

/// The product of the first two, if they are constant and it needs no rounding.
fn exact_product([a, b, ..]: [Option<u32>; 4]) -> Option<f32> {
    let (a, b) = (f32::from_bits(a?), f32::from_bits(b?));
    (f64::from(a * b) == f64::from(a) * f64::from(b)).then_some(a * b)
}

fn vector(ty: Ty, mut component: impl FnMut(usize) -> Id) -> Vector {
    let mut components = [component(0); 4];
    for (index, slot) in components.iter_mut().enumerate().take(ty.width()).skip(1) {
        *slot = component(index);
    }
    components
}
