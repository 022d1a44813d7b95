//! The statements of one function. A value gets a variable if it has a name, is used twice, or is long.

use std::collections::HashSet;

use super::Writer;
use super::expression::Expression;
use crate::ir::{Function, Instruction, Op, Primitive, Value};
use crate::shader::names::Namer;

/// In characters.
const LONGEST_INLINE: usize = 80;

pub(super) struct Body<'w, 'm> {
    writer: &'w mut Writer<'m>,
    function: &'m Function,
    namer: Namer,
    arguments: Vec<String>,
    /// How each value so far is referred to.
    values: Vec<Written>,
    depth: usize,
    text: String,
}

struct Written {
    expression: Expression,
    /// It costs nothing to repeat.
    is_trivial: bool,
    /// The loop variables that the expression mentions.
    carries: Vec<Value>,
}

impl<'w, 'm> Body<'w, 'm> {
    /// The statements up to the last, and an expression for each result.
    pub(super) fn write(
        writer: &'w mut Writer<'m>,
        function: &'m Function,
        arguments: &[&str],
    ) -> (String, Vec<Expression>) {
        let mut namer = Namer::default();
        arguments.iter().for_each(|argument| drop(namer.local(argument)));
        let arguments = function.arguments.iter().map(|argument| argument.name.to_owned()).collect();
        let mut body =
            Self { writer, function, namer, arguments, values: Vec::new(), depth: 1, text: String::new() };

        let ends = function.code.iter().filter(|instruction| instruction.op == Op::EndLoop);
        let updates: HashSet<Value> = ends.flat_map(|end| &end.operands).copied().collect();
        let results: HashSet<&Value> = function.results.iter().collect();
        for (index, (instruction, uses)) in function.code.iter().zip(weighted_uses(function)).enumerate() {
            let is_only_returned = results.contains(&Value(index)) && uses == 1;
            let longest_inline = if uses > 1 || (instruction.name.is_some() && !is_only_returned) {
                0
            } else if is_only_returned || updates.contains(&Value(index)) {
                // It is a whole statement already.
                usize::MAX
            } else {
                LONGEST_INLINE
            };
            // Only its own end uses the counter.
            let written = match instruction.op {
                Op::Loop { limit: 1 } if uses == 1 => body.open_branch(instruction),
                _ => body.instruction(instruction, longest_inline),
            };
            body.values.push(written);
        }
        (body.text, function.results.iter().map(|result| body.values[result.0].expression.clone()).collect())
    }

    fn line(&mut self, line: String) {
        self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
    }

    fn variable(&mut self, instruction: &Instruction) -> Expression {
        let role = match instruction.op {
            Op::Primitive(
                Primitive::Multiply | Primitive::MultiplyAdd | Primitive::AddLayer | Primitive::Divide,
            ) => "scaled",
            Op::Primitive(Primitive::AddUint) => "index",
            Op::Call(callee) if !self.writer.module.functions[callee].nodes.is_empty() => "sample",
            Op::Noise(_) => "noise",
            _ => "term",
        };
        let node = instruction.node.and_then(|node| self.writer.module.node_names.get(node));
        let name =
            instruction.name.clone().unwrap_or_else(|| format!("{} {role}", node.map_or("", String::as_str)));
        Expression::atom(self.namer.local(&name), instruction.ty)
    }

    fn declare(&mut self, keyword: &str, instruction: &Instruction, value: &Expression) -> Expression {
        let variable = self.variable(instruction);
        self.line(format!("{keyword} {variable} = {value};"));
        variable
    }

    fn instruction(&mut self, instruction: &Instruction, longest_inline: usize) -> Written {
        let inputs: Vec<&Written> =
            instruction.operands.iter().map(|operand| &self.values[operand.0]).collect();
        let operands: Vec<Expression> = inputs.iter().map(|input| input.expression.clone()).collect();
        let trivial = |expression| Written { expression, is_trivial: true, carries: Vec::new() };
        let expression = match instruction.op {
            Op::Argument(index) => {
                return trivial(Expression::atom(self.arguments[index].clone(), instruction.ty));
            }
            Op::Exit => return Written { carries: Vec::new(), ..trivial(operands[0].clone()) },
            Op::Carry => {
                let carries = vec![Value(self.values.len())];
                return Written { carries, ..trivial(self.declare("var", instruction, &operands[0])) };
            }
            Op::Loop { .. } => return trivial(self.open_loop(instruction, &operands[0])),
            Op::EndLoop => {
                self.close_loop(instruction);
                return trivial(operands[0].clone());
            }
            _ => self.writer.expression(instruction, &operands),
        };
        let is_trivial = match instruction.op {
            Op::Constant(_) | Op::Parameter(_) | Op::Number(_) => true,
            Op::Swizzle(_) | Op::Primitive(Primitive::UintToFloat) => inputs[0].is_trivial,
            _ => false,
        };
        let carries = inputs.iter().flat_map(|input| &input.carries).copied().collect();
        match !is_trivial && expression.to_string().len() > longest_inline {
            true => trivial(self.declare("let", instruction, &expression)),
            false => Written { expression, is_trivial, carries },
        }
    }

    /// A loop of at most one turn.
    fn open_branch(&mut self, instruction: &Instruction) -> Written {
        let count = self.values[instruction.operands[0].0].expression.clone();
        self.line(format!("if {count} > 0.0 {{"));
        self.depth += 1;
        Written { expression: count, is_trivial: true, carries: Vec::new() }
    }

    fn open_loop(&mut self, instruction: &Instruction, count: &Expression) -> Expression {
        let counter = self.variable(instruction);
        let condition = match self.function[instruction.operands[0]].op {
            Op::Constant([bits, ..]) => format!("{counter} < {}u", f32::from_bits(bits).ceil() as u32),
            _ => format!("f32({counter}) < {count}"),
        };
        self.line(format!("for (var {counter} = 0u; {condition}; {counter}++) {{"));
        self.depth += 1;
        counter
    }

    fn close_loop(&mut self, end: &Instruction) {
        let mut assigned = Vec::new();
        let mut assignments = Vec::new();
        for update in end.operands[1..].chunks(2).filter(|update| update[0] != update[1]) {
            let (carry, next) = (update[0], &self.values[update[1].0]);
            // The IR updates all variables at once, so a value that reads an earlier one is taken first.
            let assignment = match next.carries.iter().any(|read| assigned.contains(read)) {
                true => {
                    format!("= {}", self.declare("let", &self.function[update[1]], &next.expression.clone()))
                }
                false => self.assignment(carry, update[1]),
            };
            assignments.push(format!("{} {assignment};", self.values[carry.0].expression));
            assigned.push(carry);
        }
        assignments.into_iter().for_each(|assignment| self.line(assignment));
        self.depth -= 1;
        self.line("}".to_owned());
    }

    fn assignment(&self, carry: Value, next: Value) -> String {
        let text = |value: Value| &self.values[value.0].expression;
        match (self.function[next].op, &self.function[next].operands[..]) {
            _ if self.values[next.0].is_trivial => format!("= {}", text(next)),
            (Op::Primitive(Primitive::Add), &[own, term]) if own == carry => format!("+= {}", text(term)),
            (Op::Primitive(Primitive::Multiply), &[own, factor]) if own == carry => {
                format!("*= {}", text(factor))
            }
            (Op::Primitive(Primitive::MultiplyAdd | Primitive::AddLayer), &[a, b, own]) if own == carry => {
                format!("+= {}", text(a).times(text(b), text(own).ty))
            }
            _ => format!("= {}", text(next)),
        }
    }
}

/// How often each value is used, where a use from inside a further loop counts twice.
fn weighted_uses(function: &Function) -> Vec<usize> {
    let mut uses = vec![0; function.code.len()];
    let mut loop_starts = vec![0];
    function.results.iter().for_each(|result| uses[result.0] += 1);
    for (index, instruction) in function.code.iter().enumerate() {
        if let Op::Loop { .. } = instruction.op {
            loop_starts.push(index);
        }
        for operand in &instruction.operands {
            uses[operand.0] += if loop_starts.last().is_some_and(|&start| operand.0 < start) { 2 } else { 1 };
        }
        if instruction.op == Op::EndLoop {
            loop_starts.pop();
        }
    }
    uses
}
