//! The small typed language between the nodes and the back ends.
//!
//! A [`Module`] is a list of functions, each of which calls only earlier ones. A function is a flat
//! list of instructions in static single assignment form, where a counted loop is a pair of
//! markers. Whatever walks it is therefore one sweep, however deep the graph is.

pub(crate) mod arithmetic;
mod builder;
mod cost;
mod expr;
mod library;
mod noise;
mod primitive;
mod print;
mod prune;
mod validate;

use noise_core::internal::Kernel;

pub(crate) use self::arithmetic::{apply_once, evaluate, finite, fold, with_meaning};
pub(crate) use self::builder::{Builder, SharedModule};
pub use self::cost::Cost;
pub(crate) use self::cost::Overrun;
pub(crate) use self::expr::{Expr, Operand};
pub(crate) use self::library::SINE;
pub(crate) use self::noise::NoiseOperands;
pub(crate) use self::primitive::{Primitive, Shortcut};
pub(crate) use self::print::{kernel_name, listing_line};

/// The result of the instruction at this index in its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Value(pub(crate) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    /// One to four floats.
    Float(usize),
    /// A seed, counter or index.
    Uint,
}

impl Ty {
    pub(crate) const SCALAR: Self = Self::Float(1);

    pub(crate) fn width(self) -> usize {
        match self {
            Self::Float(width) => width,
            Self::Uint => 1,
        }
    }
}

/// The components of a constant, of either type.
pub(crate) type Bits = [u32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Constant(Bits),
    /// An index into the function's `arguments`.
    Argument(usize),
    /// An index into the module's `parameters`.
    Parameter(usize),
    /// An index into the module's `numbers`.
    Number(usize),
    /// Operand: the row.
    Table(usize),
    /// Works per component. A scalar operand serves every component.
    Primitive(Primitive),
    Dot,
    Length,
    /// Joins its operands into one vector.
    Join,
    /// Picks components of its operand. Those past the result's width are 0.
    Swizzle([u8; 4]),
    /// An index into the module's `functions`, of one that has one result.
    Call(usize),
    /// Its operands are [`NoiseOperands`].
    Noise(Kernel),
    /// A weighted sum of four pixels of a bake. Operands: two columns and rows as x, y, x and y, their weights in the
    /// same order, the bake's place among those of the pass, and its time.
    Read,
    /// The same in an export, of one of the module's `textures`. It has only the first two operands.
    Texture(usize),
    /// Stands for the value of a node's port until its bakes are known. Operands: what tells its variants apart, and
    /// where it is read.
    Survey {
        node: usize,
        port: usize,
    },
    /// A variable of the loop that follows. Operand: its first value.
    Carry,
    /// Runs up to the matching `EndLoop` while this counter is below the operand, a float that is at most `limit`.
    Loop {
        limit: u32,
    },
    /// Operands: the `Loop`, then each `Carry` with its next value.
    EndLoop,
    /// A variable's last value. Operands: the `Carry` and the `EndLoop`.
    Exit,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instruction {
    pub(crate) op: Op,
    pub(crate) operands: Vec<Value>,
    pub(crate) ty: Ty,
    /// The index of the node that it was lowered from, or `None` in a helper.
    pub(crate) node: Option<usize>,
    /// What a shader should call the result.
    pub(crate) name: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Argument {
    pub(crate) name: &'static str,
    pub(crate) ty: Ty,
    /// Its place among the arguments as declared, before the unused ones were dropped.
    pub(crate) declared: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) comment: String,
    pub(crate) arguments: Vec<Argument>,
    pub(crate) code: Vec<Instruction>,
    /// An entry may have several.
    pub(crate) results: Vec<Value>,
    /// The nodes that one call evaluates, not counting those in functions that it calls.
    pub(crate) nodes: Vec<usize>,
}

impl Function {
    /// The type of its first result.
    pub(crate) fn ty(&self) -> Ty {
        self[self.results[0]].ty
    }
}

impl std::ops::Index<Value> for Function {
    type Output = Instruction;

    fn index(&self, value: Value) -> &Instruction {
        &self.code[value.0]
    }
}

/// A member of an exported shader's parameter struct.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) ty: Ty,
    pub(crate) default: Bits,
    /// Empty if the graph gives none.
    pub(crate) help: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub(crate) name: String,
    pub(crate) ty: Ty,
    pub(crate) rows: Vec<Bits>,
}

#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub(crate) name: String,
    pub(crate) size: [u32; 2],
    /// How many of its pixels lie before the origin, and as many after the image.
    pub(crate) margin: [u32; 2],
    /// It holds only the image's span of an endless picture, and that margin.
    pub(crate) is_cropped: bool,
    pub(crate) node: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Module {
    pub(crate) functions: Vec<Function>,
    /// The functions of position and time that give what was asked for.
    pub(crate) entries: Vec<usize>,
    pub(crate) parameters: Vec<Parameter>,
    /// Values that a GPU reads from a buffer, so that changing them builds no pipeline.
    pub(crate) numbers: Vec<Bits>,
    pub(crate) tables: Vec<Table>,
    /// What the functions of an export take after the parameters.
    pub(crate) textures: Vec<Texture>,
    /// By node index, for an export to name variables after. Empty in any other module.
    pub(crate) node_names: Vec<String>,
}

pub(crate) fn bits_of(components: &[f32]) -> Bits {
    std::array::from_fn(|index| components.get(index).map_or(0, |component| component.to_bits()))
}
