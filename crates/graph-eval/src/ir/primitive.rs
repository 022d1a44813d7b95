/// An operation on single components. `arithmetic.rs` defines each, and WGSL has all but `MixSeed` built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Primitive {
    Add,
    Subtract,
    Multiply,
    /// Its result is discarded wherever the divisor may be 0.
    Divide,
    /// `a * b + c`, rounded once on the CPU.
    MultiplyAdd,
    /// `weight * layer + sum`. Unlike `MultiplyAdd`, the CPU may regroup a chain of these with the noises that it adds.
    AddLayer,
    /// From `a` to `b` by `c`.
    Mix,
    Min,
    Max,
    Negate,
    Abs,
    Sign,
    Floor,
    Fract,
    Saturate,
    /// Of a number that is not negative.
    Sqrt,
    /// Of a number from -126 to 127.
    Exp2,
    /// Of a positive, normal number.
    Log2,
    /// `if a < b { c } else { d }`
    IfLess,
    /// `if a == b { c } else { d }`
    IfEqual,
    AddUint,
    MultiplyUint,
    /// Scrambles the bits of a `u32`, so that nearby seeds give unrelated pictures.
    MixSeed,
    UintToFloat,
    /// Of a whole number from 0 to 2^24.
    FloatToUint,
}

/// Less work with the same result.
pub(crate) enum Shortcut {
    Operand(usize),
    /// A simpler primitive, of two of the operands.
    Binary(Primitive, [usize; 2]),
}

impl Primitive {
    pub(crate) fn arity(self) -> usize {
        use Primitive::*;
        match self {
            Negate | Abs | Sign | Floor | Fract | Saturate | Sqrt | Exp2 | Log2 | MixSeed | UintToFloat
            | FloatToUint => 1,
            Add | Subtract | Multiply | Divide | Min | Max | AddUint | MultiplyUint => 2,
            MultiplyAdd | AddLayer | Mix => 3,
            IfLess | IfEqual => 4,
        }
    }

    pub(crate) fn takes_uints(self) -> bool {
        matches!(self, Self::AddUint | Self::MultiplyUint | Self::MixSeed | Self::UintToFloat)
    }

    pub(crate) fn gives_uint(self) -> bool {
        matches!(self, Self::AddUint | Self::MultiplyUint | Self::MixSeed | Self::FloatToUint)
    }

    /// Looks for an identity, given the bits of the operands that are constant.
    /// For finite values, only the sign of a zero can change.
    pub(crate) fn shortcut(self, constants: [Option<u32>; 4]) -> Option<Shortcut> {
        use Primitive::*;
        use Shortcut::{Binary, Operand};
        let number = |bits: u32| if self.takes_uints() { bits as f32 } else { f32::from_bits(bits) };
        Some(match (self, constants.map(|bits| bits.map(number))) {
            (Add | AddUint | Subtract, [_, Some(0.0), ..]) => Operand(0),
            (Add | AddUint, [Some(0.0), ..]) => Operand(1),
            (Multiply | MultiplyUint, [Some(0.0), ..] | [_, Some(1.0), ..]) => Operand(0),
            (Multiply | MultiplyUint, [_, Some(0.0), ..] | [Some(1.0), ..]) => Operand(1),
            (Divide, [_, Some(1.0), ..]) => Operand(0),
            (MultiplyAdd | AddLayer, [Some(0.0), ..] | [_, Some(0.0), ..]) => Operand(2),
            (MultiplyAdd | AddLayer, [_, _, Some(0.0), _]) => Binary(Multiply, [0, 1]),
            (MultiplyAdd, [_, Some(1.0), ..]) => Binary(Add, [0, 2]),
            (MultiplyAdd, [Some(1.0), ..]) => Binary(Add, [1, 2]),
            (Mix, [_, _, Some(0.0), _]) => Operand(0),
            (IfLess, [Some(a), Some(b), ..]) => Operand(if a < b { 2 } else { 3 }),
            (IfEqual, [Some(a), Some(b), ..]) => Operand(if a == b { 2 } else { 3 }),
            _ => return None,
        })
    }
}
