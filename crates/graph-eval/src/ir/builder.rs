//! Builds one function. Constants fold, equal work is shared and invariant work is hoisted as it is added.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::{
    Argument, Bits, Expr, Function, Instruction, Module, Op, Primitive, Shortcut, Table, Ty, Value, bits_of,
    fold,
};

/// The module that several builders add to.
#[derive(Clone, Default)]
pub(crate) struct SharedModule {
    pub(crate) module: Rc<RefCell<Module>>,
    /// How many instructions it and the functions being built hold, with its tables counted in the same measure.
    pub(crate) size: Rc<Cell<usize>>,
    helpers: Rc<RefCell<HashMap<HelperKey, usize>>>,
    /// The place of each table whose rows are constants, by its name.
    tables: Rc<RefCell<HashMap<String, usize>>>,
    /// Whether a [`Builder::number`] is read from a buffer, in place of being a constant.
    uploads_numbers: bool,
}

impl SharedModule {
    pub(crate) fn new(uploads_numbers: bool) -> Self {
        Self { uploads_numbers, ..Self::default() }
    }
}

/// This many rows of a table count as one instruction towards the limit, because they take as much memory.
const ROWS_AN_INSTRUCTION: usize = 16;

type HelperKey = (&'static str, Vec<Ty>);

pub(crate) struct Builder {
    pub(crate) shared: SharedModule,
    /// The node that new instructions belong to.
    pub(crate) node: Cell<Option<usize>>,
    draft: RefCell<Draft>,
}

#[derive(Default)]
struct Draft {
    arguments: Vec<Argument>,
    code: Vec<Instruction>,
    /// For each instruction, how many loops it must stay inside.
    depths: Vec<usize>,
    /// The order of the function's body, then of each open loop's.
    blocks: Vec<Vec<Value>>,
    known: HashMap<(Op, Vec<Value>, Ty), Value>,
    /// See [`Expr::with_note`].
    notes: HashMap<Value, Value>,
}

impl Builder {
    pub(crate) fn new(shared: &SharedModule) -> Self {
        let draft = Draft { blocks: vec![Vec::new()], ..Draft::default() };
        Self { shared: shared.clone(), node: Cell::new(None), draft: RefCell::new(draft) }
    }

    /// Adds the function to the module, without what its results do not need, and returns its index.
    pub(crate) fn finish(&self, name: &str, comment: String, results: &[Expr], nodes: Vec<usize>) -> usize {
        let Draft { arguments, code, blocks, .. } = self.draft.take();
        let results = results.iter().map(|result| result.value).collect();
        let draft = Function { name: name.to_owned(), comment, arguments, code, results, nodes };
        let (drafted, function) = (draft.code.len(), draft.pruned(&blocks[0]));
        self.shared.size.update(|size| size - drafted + function.code.len());
        let functions = &mut self.shared.module.borrow_mut().functions;
        functions.push(function);
        functions.len() - 1
    }

    pub(crate) fn argument(&self, name: &'static str, ty: Ty) -> Expr<'_> {
        let declared = self.draft.borrow().arguments.len();
        self.draft.borrow_mut().arguments.push(Argument { name, ty, declared });
        self.add(Op::Argument(declared), &[], ty)
    }

    pub(crate) fn constant(&self, components: &[f32]) -> Expr<'_> {
        self.add(Op::Constant(bits_of(components)), &[], Ty::Float(components.len()))
    }

    pub(crate) fn uint(&self, value: u32) -> Expr<'_> {
        self.add(Op::Constant([value, 0, 0, 0]), &[], Ty::Uint)
    }

    /// A number that the artist can change. Unlike a constant, it takes no new pipeline on a GPU.
    pub(crate) fn number(&self, bits: Bits, ty: Ty) -> Expr<'_> {
        if !self.shared.uploads_numbers {
            return self.add(Op::Constant(bits), &[], ty);
        }
        let numbers = &mut self.shared.module.borrow_mut().numbers;
        numbers.push(bits);
        self.add(Op::Number(numbers.len() - 1), &[], ty)
    }

    pub(crate) fn floats(&self, components: &[f32]) -> Expr<'_> {
        self.number(bits_of(components), Ty::Float(components.len()))
    }

    /// What reads a row of a table. A node that is lowered again finds its table there, unless that is data.
    pub(crate) fn table(&self, table: Table) -> Op {
        let (tables, places) =
            (&mut self.shared.module.borrow_mut().tables, &mut self.shared.tables.borrow_mut());
        let known =
            places.get(&table.name).filter(|&&place| !self.shared.uploads_numbers && tables[place] == table);
        if let Some(&place) = known {
            return Op::Table(place);
        }
        self.shared.size.update(|size| size + table.rows.len() / ROWS_AN_INSTRUCTION);
        places.insert(table.name.clone(), tables.len());
        tables.push(table);
        Op::Table(tables.len() - 1)
    }

    /// Adds an instruction as it is, unless an equal one exists, outside every loop that it does not need.
    pub(crate) fn add(&self, op: Op, operands: &[Expr], ty: Ty) -> Expr<'_> {
        let key = (op, operands.iter().map(|operand| operand.value).collect::<Vec<_>>(), ty);
        let draft = self.draft.borrow();
        if let Some(&value) = draft.known.get(&key) {
            return Expr { builder: self, value };
        }
        let depth = key.1.iter().map(|operand| draft.depths[operand.0]).max().unwrap_or(0);
        drop(draft);
        let expr = self.push(op, operands, ty, depth);
        self.draft.borrow_mut().known.insert(key, expr.value);
        expr
    }

    fn push(&self, op: Op, operands: &[Expr], ty: Ty, depth: usize) -> Expr<'_> {
        let draft = &mut *self.draft.borrow_mut();
        let value = Value(draft.code.len());
        let operands = operands.iter().map(|operand| operand.value).collect();
        draft.code.push(Instruction { op, operands, ty, node: self.node.get(), name: None });
        self.shared.size.update(|size| size + 1);
        draft.depths.push(depth);
        draft.blocks[depth].push(value);
        Expr { builder: self, value }
    }

    /// A copy of a scalar that no other use of it shares.
    pub(super) fn noted<'b>(&'b self, scalar: Expr<'b>, note: Expr<'b>) -> Expr<'b> {
        let depth = self.draft.borrow().depths[scalar.value.0];
        let copy = self.push(Op::Swizzle([0; 4]), &[scalar], Ty::SCALAR, depth);
        self.draft.borrow_mut().notes.insert(copy.value, note.value);
        copy
    }

    pub(super) fn note(&self, value: Value) -> Option<Expr<'_>> {
        self.draft.borrow().notes.get(&value).map(|&value| Expr { builder: self, value })
    }

    pub(super) fn inspect<R>(&self, value: Value, look: impl FnOnce(&Instruction) -> R) -> R {
        look(&self.draft.borrow().code[value.0])
    }

    /// Names a value, unless another node made it.
    pub(super) fn name(&self, value: Value, name: &str) {
        let instruction = &mut self.draft.borrow_mut().code[value.0];
        if instruction.node == self.node.get() {
            instruction.name = Some(name.to_owned());
        }
    }

    pub(super) fn primitive<'b>(&'b self, primitive: Primitive, operands: &[Expr<'b>]) -> Expr<'b> {
        let width = operands.iter().map(|operand| operand.width()).max().unwrap_or(1);
        let operands: Vec<Expr> = operands.iter().map(|operand| operand.narrowed()).collect();
        let narrowest = operands.iter().map(|operand| operand.width()).max().unwrap_or(1);
        let ty = if primitive.gives_uint() { Ty::Uint } else { Ty::Float(narrowest) };

        let constants: Vec<Option<Bits>> =
            operands.iter().map(|operand| operand.widened(narrowest).bits()).collect();
        let scalars = std::array::from_fn(|index| {
            let operand = operands.get(index).filter(|operand| operand.width() == 1)?;
            operand.bits().map(|bits| bits[0])
        });
        let result = if let Some(constants) = constants.into_iter().collect::<Option<Vec<Bits>>>() {
            self.add(Op::Constant(fold_vectors(primitive, &constants, narrowest)), &[], ty)
        } else {
            match primitive.shortcut(scalars) {
                Some(Shortcut::Operand(index)) => operands[index],
                Some(Shortcut::Binary(simpler, indices)) => {
                    self.primitive(simpler, &indices.map(|index| operands[index]))
                }
                None => self.add(Op::Primitive(primitive), &operands, ty),
            }
        };
        result.widened(width)
    }

    pub(crate) fn join<'b>(&'b self, parts: &[Expr<'b>]) -> Expr<'b> {
        let ty = Ty::Float(parts.iter().map(|part| part.width()).sum());
        match (parts, parts.iter().map(|part| part.constant()).collect::<Option<Vec<_>>>()) {
            ([single], _) => *single,
            (_, Some(constants)) => self.constant(&constants.concat()),
            (_, None) => self.add(Op::Join, parts, ty),
        }
    }

    /// Calls a function with every argument that it declared.
    pub(crate) fn call<'b>(&'b self, function: usize, declared: &[Expr<'b>]) -> Expr<'b> {
        let module = self.shared.module.borrow();
        let callee = &module.functions[function];
        let operands: Vec<Expr> =
            callee.arguments.iter().map(|argument| declared[argument.declared]).collect();
        self.add(Op::Call(function), &operands, callee.ty())
    }

    /// Calls a named formula, which a shader defines once for each set of argument types.
    pub(crate) fn helper<'b, const N: usize>(
        &'b self,
        name: &'static str,
        comment: &'static str,
        arguments: [(&'static str, Expr<'b>); N],
        body: for<'h> fn([Expr<'h>; N]) -> Expr<'h>,
    ) -> Expr<'b> {
        let operands = arguments.map(|(_, operand)| operand);
        if operands.iter().all(|operand| operand.bits().is_some()) {
            return body(operands);
        }
        let key = (name, operands.iter().map(|operand| operand.ty()).collect());
        let known = self.shared.helpers.borrow().get(&key).copied();
        let function = known.unwrap_or_else(|| {
            let inner = Builder::new(&self.shared);
            let result = body(arguments.map(|(name, operand)| inner.argument(name, operand.ty())));
            let function = inner.finish(name, comment.to_owned(), &[result], Vec::new());
            self.shared.helpers.borrow_mut().insert(key, function);
            function
        });
        self.call(function, &operands)
    }

    /// Runs `body` for each counter below `count`, which is at most `limit`. It takes the counter and
    /// the variables, and returns their next values.
    pub(crate) fn repeat<'b, const N: usize>(
        &'b self,
        counter: (&str, Expr<'b>, u32),
        variables: [(&str, Expr<'b>); N],
        body: impl FnOnce(Expr<'b>, [Expr<'b>; N]) -> [Expr<'b>; N],
    ) -> [Expr<'b>; N] {
        let array = |values: &[Expr<'b>]| std::array::from_fn(|index| values[index]);
        array(
            &self
                .repeat_all(counter, variables.into(), |counter, values| body(counter, array(values)).into()),
        )
    }

    /// As [`repeat`](Self::repeat), for any number of variables.
    pub(crate) fn repeat_all<'b>(
        &'b self,
        (counter, count, limit): (&str, Expr<'b>, u32),
        variables: Vec<(&str, Expr<'b>)>,
        body: impl FnOnce(Expr<'b>, &[Expr<'b>]) -> Vec<Expr<'b>>,
    ) -> Vec<Expr<'b>> {
        let depth = self.draft.borrow().blocks.len();
        self.draft.borrow_mut().blocks.push(Vec::new());
        let carry =
            |(name, first): (&str, Expr<'b>)| self.push(Op::Carry, &[first], first.ty(), depth).named(name);
        let carries: Vec<Expr> = variables.into_iter().map(carry).collect();
        let counter = self.push(Op::Loop { limit }, &[count], Ty::Uint, depth).named(counter);

        let updates = carries.iter().zip(body(counter, &carries)).flat_map(|(&carry, next)| [carry, next]);
        let end = self.push(
            Op::EndLoop,
            &[counter].into_iter().chain(updates).collect::<Vec<_>>(),
            Ty::Uint,
            depth,
        );
        {
            let blocks = &mut self.draft.borrow_mut().blocks;
            let body = blocks.remove(depth);
            blocks[depth - 1].extend(body);
        }
        carries.into_iter().map(|carry| self.push(Op::Exit, &[carry, end], carry.ty(), depth - 1)).collect()
    }
}

fn fold_vectors(primitive: Primitive, operands: &[Bits], width: usize) -> Bits {
    let mut result = [0; 4];
    for (component, result) in result[..width].iter_mut().enumerate() {
        *result = fold(
            primitive,
            std::array::from_fn(|index| operands.get(index).map_or(0, |bits| bits[component])),
        );
    }
    result
}
