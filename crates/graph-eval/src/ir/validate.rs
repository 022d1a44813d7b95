//! Checks what the back ends assume, so that a faulty lowering is named rather than miscompiled.

use super::{Function, Instruction, Module, NoiseOperands, Op, Ty, Value};

impl Module {
    pub(crate) fn validate(&self) -> Result<(), String> {
        for (index, function) in self.functions.iter().enumerate() {
            let fail = |at: usize, fault: &str| format!("`{}`, instruction {at}: {fault}", function.name);
            check_scopes(function).map_err(|(at, fault)| fail(at, fault))?;
            let mistyped =
                function.code.iter().position(|instruction| !self.is_well_typed(index, instruction));
            mistyped.map_or(Ok(()), |at| Err(fail(at, "the types do not fit")))?;
        }
        Ok(())
    }

    fn is_well_typed(&self, function: usize, instruction: &Instruction) -> bool {
        let (earlier, function) = (&self.functions[..function], &self.functions[function]);
        let operands: Vec<Ty> = instruction.operands.iter().map(|&operand| function[operand].ty).collect();
        let ty = instruction.ty;
        let are_floats = !operands.contains(&Ty::Uint);
        (1..=4).contains(&ty.width())
            && match instruction.op {
                Op::Constant(bits) => {
                    ty == Ty::Uint || bits.iter().all(|&bits| f32::from_bits(bits).is_finite())
                }
                Op::Argument(index) => {
                    function.arguments.get(index).is_some_and(|argument| argument.ty == ty)
                }
                Op::Parameter(index) => {
                    self.parameters.get(index).is_some_and(|parameter| parameter.ty == ty)
                }
                Op::Number(index) => index < self.numbers.len(),
                Op::Table(index) => {
                    operands == [Ty::Uint] && self.tables.get(index).is_some_and(|table| table.ty == ty)
                }
                Op::Primitive(primitive) => {
                    let fits = |&operand: &Ty| match primitive.takes_uints() {
                        true => operand == Ty::Uint,
                        false => operand == ty || operand == Ty::SCALAR,
                    };
                    operands.len() == primitive.arity()
                        && operands.iter().all(fits)
                        && primitive.gives_uint() == (ty == Ty::Uint)
                }
                Op::Dot => are_floats && matches!(operands[..], [a, b] if a == b) && ty == Ty::SCALAR,
                Op::Length => are_floats && operands.len() == 1 && ty == Ty::SCALAR,
                Op::Join => are_floats && ty == Ty::Float(operands.iter().map(|part| part.width()).sum()),
                Op::Swizzle(picks) => {
                    matches!(operands[..], [Ty::Float(width)] if picks.iter().all(|&pick| usize::from(pick) < width))
                }
                Op::Call(callee) => earlier.get(callee).is_some_and(|callee| {
                    callee.results.len() == 1
                        && callee.ty() == ty
                        && callee.arguments.iter().map(|argument| argument.ty).eq(operands)
                }),
                Op::Noise(kernel) => {
                    NoiseOperands::types(kernel).list() == operands && ty == Ty::Float(kernel.width())
                }
                Op::Read => operands == [Ty::Float(4), Ty::Float(4), Ty::SCALAR, Ty::SCALAR],
                Op::Texture(index) => index < self.textures.len() && operands == [Ty::Float(4); 2],
                Op::Survey { .. } => operands == [Ty::Uint, Ty::Float(4), Ty::Float(3), Ty::Float(4)],
                Op::Carry => operands == [ty],
                Op::Loop { .. } => operands == [Ty::SCALAR] && ty == Ty::Uint,
                Op::EndLoop => {
                    operands[1..].chunks(2).all(|update| matches!(update, [carry, next] if carry == next))
                }
                Op::Exit => operands.len() == 2 && operands[0] == ty,
            }
    }
}

/// Values are defined before use, loops are closed in order, and only an `Exit` looks inside a closed one.
fn check_scopes(function: &Function) -> Result<(), (usize, &'static str)> {
    let mut is_visible = vec![false; function.code.len()];
    let mut open_loops = Vec::new();
    for (index, instruction) in function.code.iter().enumerate() {
        let is_usable =
            |operand: &Value| operand.0 < index && (is_visible[operand.0] || instruction.op == Op::Exit);
        if !instruction.operands.iter().all(is_usable) {
            return Err((index, "an operand is not in scope"));
        }
        is_visible[index] = true;
        match instruction.op {
            Op::Loop { .. } => open_loops.push(Value(index)),
            Op::EndLoop => {
                let start = open_loops.pop().filter(|start| instruction.operands.first() == Some(start));
                is_visible[start.ok_or((index, "it does not close the innermost loop"))?.0..=index]
                    .fill(false);
                instruction.operands[1..].iter().step_by(2).for_each(|carry| is_visible[carry.0] = false);
            }
            _ => {}
        }
    }
    let hidden = function.results.iter().find(|result| is_visible.get(result.0) != Some(&true));
    match (open_loops.first(), hidden) {
        (Some(start), _) => Err((start.0, "the loop is never closed")),
        (None, Some(result)) => Err((result.0, "the result is not in scope")),
        (None, None) => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::{Builder, Expr, Module, Op, SharedModule, Ty};

    fn module(body: for<'b> fn(Expr<'b>) -> Expr<'b>) -> Module {
        let shared = SharedModule::default();
        let builder = Builder::new(&shared);
        builder.finish(
            "test",
            String::new(),
            &[body(builder.argument("position", Ty::Float(3)))],
            Vec::new(),
        );
        shared.module.take()
    }

    #[test]
    fn vectors_of_different_widths_are_refused() {
        assert_eq!(module(|p| p.first(2) + p.component(2)).validate(), Ok(()));
        assert_eq!(
            module(|p| p.first(2) + p).validate().unwrap_err(),
            "`test`, instruction 2: the types do not fit"
        );
    }

    #[test]
    fn invariant_work_is_hoisted_and_loop_values_stay_inside() {
        let mut module = module(|p| {
            let [sum] =
                p.builder.repeat(("i", p.component(0), 4), [("sum", p)], |_, [sum]| [sum + p.length()]);
            sum
        });
        assert_eq!(module.validate(), Ok(()));
        let function = &mut module.functions[0];
        let place = |op| function.code.iter().position(|instruction| instruction.op == op).unwrap();
        assert!(place(Op::Length) < place(Op::Loop { limit: 4 }));

        function.results[0].0 = place(Op::EndLoop) - 1;
        assert!(module.validate().unwrap_err().ends_with("the result is not in scope"));
    }
}
