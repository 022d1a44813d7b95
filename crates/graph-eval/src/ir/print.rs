//! A module as text, for `noiseloom check --explain`.

use noise_core::internal::{Animation, Kernel};

use super::{Bits, Function, Instruction, Module, Op, Ty, Value};

/// The width of a line before its comment.
const CODE_COLUMNS: usize = 64;

impl Module {
    /// The entries and all that they call, with each instruction's node and how often a sample runs it at most.
    /// Constants are written where they are used.
    pub(crate) fn listing<'n>(&self, node_name: impl Fn(usize) -> &'n str) -> String {
        let mut text = String::new();
        for (index, calls) in self.calls_a_sample().into_iter().enumerate().filter(|&(_, calls)| calls > 0) {
            let function = &self.functions[index];
            text += &format!("fn f{index} {:?}\n", function.name);
            let mut depth = 1;
            for ((at, instruction), times) in function.code.iter().enumerate().zip(function.repeats()) {
                depth -= usize::from(instruction.op == Op::EndLoop);
                if let Some(code) = self.statement(function, Value(at), instruction) {
                    let node = instruction.node.map(|node| format!("{:?}", node_name(node)));
                    let remark = format!("x{:<4} {}", calls.saturating_mul(times), node.unwrap_or_default());
                    text += &listing_line(&format!("{}{code}", "  ".repeat(depth)), &remark);
                }
                depth += usize::from(matches!(instruction.op, Op::Loop { .. }));
            }
            text += &format!("  return {}\n", operand_list(function, &function.results));
        }
        text
    }

    /// For each function, how often one sample calls it at most.
    fn calls_a_sample(&self) -> Vec<u64> {
        let mut calls = vec![0_u64; self.functions.len()];
        self.entries.iter().for_each(|&entry| calls[entry] = 1);
        for (index, function) in self.functions.iter().enumerate().rev() {
            for (instruction, times) in function.code.iter().zip(function.repeats()) {
                if let Op::Call(callee) = instruction.op {
                    calls[callee] = calls[callee].saturating_add(calls[index].saturating_mul(times));
                }
            }
        }
        calls
    }

    /// `None` for a constant.
    fn statement(&self, function: &Function, value: Value, instruction: &Instruction) -> Option<String> {
        let operands = operand_list(function, &instruction.operands);
        let work = match instruction.op {
            Op::Constant(_) => return None,
            Op::Argument(index) => function.arguments[index].name.to_owned(),
            Op::Parameter(index) => format!("parameter {:?}", self.parameters[index].name),
            Op::Number(index) => format!("number {index}"),
            Op::Table(index) => format!("table {:?}[{operands}]", self.tables[index].name),
            Op::Primitive(primitive) => format!("{primitive:?}({operands})"),
            Op::Swizzle(picks) => {
                let letters = picks[..instruction.ty.width()]
                    .iter()
                    .map(|&pick| ['x', 'y', 'z', 'w'][usize::from(pick)]);
                format!("{operands}.{}", letters.collect::<String>())
            }
            Op::Call(callee) => format!("f{callee}({operands})"),
            Op::Noise(kernel) => format!("{}({operands})", kernel_name(kernel)),
            Op::Loop { .. } => return Some(format!("for v{} below {operands}", value.0)),
            Op::EndLoop => {
                let update =
                    |update: &[Value]| format!(" v{} = {};", update[0].0, operand(function, update[1]));
                return Some(format!(
                    "next{}",
                    instruction.operands[1..].chunks(2).map(update).collect::<String>()
                ));
            }
            Op::Exit => format!("Exit(v{})", instruction.operands[0].0),
            op => format!("{op:?}({operands})"),
        };
        let ty = match instruction.ty {
            Ty::Uint => "u32".to_owned(),
            Ty::Float(1) => "f32".to_owned(),
            Ty::Float(width) => format!("vec{width}"),
        };
        Some(format!("v{}: {ty} = {work}", value.0))
    }
}

/// Code with a remark beside it.
pub(crate) fn listing_line(code: &str, remark: &str) -> String {
    format!("{code:CODE_COLUMNS$} {remark}").trim_end().to_owned() + "\n"
}

pub(crate) fn kernel_name(kernel: Kernel) -> String {
    let pattern = format!("{:?}", kernel.pattern).replace(['(', ' '], ".").replace([')', ','], "");
    let motion = if kernel.animation == Animation::Still { "" } else { ".animated" };
    format!("Noise.{}.{}d{motion}", pattern.trim_end_matches(".Value"), kernel.dimensions)
}

fn operand_list(function: &Function, values: &[Value]) -> String {
    values.iter().map(|&value| operand(function, value)).collect::<Vec<_>>().join(", ")
}

fn operand(function: &Function, value: Value) -> String {
    match function[value] {
        Instruction { op: Op::Constant(bits), ty, .. } => constant(bits, ty),
        _ => format!("v{}", value.0),
    }
}

fn constant(bits: Bits, ty: Ty) -> String {
    let floats = bits.map(f32::from_bits);
    match ty {
        Ty::Uint => format!("{}u", bits[0]),
        Ty::Float(1) => format!("{:?}", floats[0]),
        Ty::Float(width) => format!("{:?}", &floats[..width]),
    }
}
