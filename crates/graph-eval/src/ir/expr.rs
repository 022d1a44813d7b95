//! Values with operators, so that a node's lowering reads like its maths.

use std::ops::{Add, Mul, Neg, Sub};

use super::{Bits, Builder, Op, Primitive, Ty, Value};

#[derive(Clone, Copy)]
pub(crate) struct Expr<'b> {
    pub(crate) builder: &'b Builder,
    pub(crate) value: Value,
}

/// An [`Expr`], or a number that becomes one.
pub(crate) trait Operand<'b>: Copy {
    fn within(self, builder: &'b Builder) -> Expr<'b>;
}

impl<'b> Operand<'b> for Expr<'b> {
    fn within(self, _: &'b Builder) -> Self {
        self
    }
}

impl<'b> Operand<'b> for f32 {
    fn within(self, builder: &'b Builder) -> Expr<'b> {
        builder.constant(&[self])
    }
}

macro_rules! primitives {
    ($($method:ident($($operand:ident),*) => $primitive:ident;)*) => {
        impl<'b> Expr<'b> {$(
            pub(crate) fn $method(self $(, $operand: impl Operand<'b>)*) -> Self {
                self.builder.primitive(Primitive::$primitive, &[self $(, $operand.within(self.builder))*])
            }
        )*}
    };
}

primitives! {
    divide_by_nonzero(divisor) => Divide;
    mul_add(factor, addend) => MultiplyAdd;
    add_layer(layer, sum) => AddLayer;
    mix(to, weight) => Mix;
    min(other) => Min;
    max(other) => Max;
    abs() => Abs;
    sign() => Sign;
    floor() => Floor;
    fract() => Fract;
    saturate() => Saturate;
    sqrt_of_nonnegative() => Sqrt;
    exp2_in_range() => Exp2;
    log2_of_positive() => Log2;
    if_less(other, then, otherwise) => IfLess;
    if_equal(other, then, otherwise) => IfEqual;
    mix_seed() => MixSeed;
    to_float() => UintToFloat;
    to_uint() => FloatToUint;
}

macro_rules! operator {
    ($operator:ident, $method:ident, $float:ident, $uint:ident) => {
        impl<'b, T: Operand<'b>> $operator<T> for Expr<'b> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let primitive = if self.ty() == Ty::Uint { Primitive::$uint } else { Primitive::$float };
                self.builder.primitive(primitive, &[self, other.within(self.builder)])
            }
        }

        impl<'b> $operator<Expr<'b>> for f32 {
            type Output = Expr<'b>;

            fn $method(self, other: Expr<'b>) -> Expr<'b> {
                self.within(other.builder).$method(other)
            }
        }
    };
}

operator!(Add, add, Add, AddUint);
operator!(Mul, mul, Multiply, MultiplyUint);
// Nothing subtracts integers, and the validator would say so.
operator!(Sub, sub, Subtract, Subtract);

impl Neg for Expr<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.builder.primitive(Primitive::Negate, &[self])
    }
}

impl<'b> Expr<'b> {
    pub(crate) fn ty(self) -> Ty {
        self.builder.inspect(self.value, |instruction| instruction.ty)
    }

    pub(crate) fn width(self) -> usize {
        self.ty().width()
    }

    /// Gives the value a variable of this name in shaders.
    pub(crate) fn named(self, name: &str) -> Self {
        self.builder.name(self.value, name);
        self
    }

    /// The same scalar, with another value that goes with it. Whatever is worked out from it has no note.
    pub(crate) fn with_note(self, note: Self) -> Self {
        self.builder.noted(self.without_note(), note)
    }

    pub(crate) fn note(self) -> Option<Self> {
        self.builder.note(self.value)
    }

    pub(crate) fn without_note(self) -> Self {
        if self.note().is_some() { self.definition().1[0] } else { self }
    }

    pub(super) fn bits(self) -> Option<Bits> {
        match self.definition() {
            (Op::Constant(bits), _) => Some(bits),
            _ => None,
        }
    }

    /// The components, if they are known while compiling. In the GPU back end no field is.
    pub(crate) fn constant(self) -> Option<Vec<f32>> {
        self.bits().map(|bits| bits[..self.width()].iter().copied().map(f32::from_bits).collect())
    }

    /// Whether every component is known to pass `test`.
    ///
    /// What is known depends on what else reads a node. So this may pick a shorter way, but only to the same bits.
    pub(crate) fn is_always(self, test: impl Fn(f32) -> bool) -> bool {
        self.constant().is_some_and(|components| components.into_iter().all(test))
    }

    fn definition(self) -> (Op, Vec<Self>) {
        self.builder.inspect(self.value, |instruction| {
            (instruction.op, instruction.operands.iter().map(|&value| Self { value, ..self }).collect())
        })
    }

    pub(crate) fn swizzle(self, picks: &[u8]) -> Self {
        if picks.iter().copied().eq(0..self.width() as u8) {
            return self;
        }
        let (op, operands) = self.definition();
        match op {
            Op::Constant(bits) => {
                let components: Vec<f32> =
                    picks.iter().map(|&pick| f32::from_bits(bits[usize::from(pick)])).collect();
                return self.builder.constant(&components);
            }
            Op::Swizzle(earlier) => {
                return operands[0]
                    .swizzle(&picks.iter().map(|&pick| earlier[usize::from(pick)]).collect::<Vec<_>>());
            }
            Op::Join => {
                let mut start = 0;
                for part in operands {
                    let inside = start..start + part.width() as u8;
                    if picks.iter().all(|pick| inside.contains(pick)) {
                        return part.swizzle(&picks.iter().map(|pick| pick - start).collect::<Vec<_>>());
                    }
                    start = inside.end;
                }
            }
            _ => {}
        }
        let padded = std::array::from_fn(|index| picks.get(index).copied().unwrap_or(0));
        self.builder.add(Op::Swizzle(padded), &[self], Ty::Float(picks.len()))
    }

    pub(crate) fn component(self, index: usize) -> Self {
        self.swizzle(&[index as u8])
    }

    pub(crate) fn xy(self) -> [Self; 2] {
        [self.component(0), self.component(1)]
    }

    /// The first `width` components.
    pub(crate) fn first(self, width: usize) -> Self {
        self.swizzle(&[0, 1, 2, 3][..width])
    }

    /// This vector, with its first components replaced by `leading`.
    pub(crate) fn with_first(self, leading: Self) -> Self {
        match &[0, 1, 2, 3][leading.width()..self.width()] {
            [] => leading,
            rest => self.builder.join(&[leading, self.swizzle(rest)]),
        }
    }

    /// A scalar in every component. Vectors stay as they are.
    pub(crate) fn widened(self, width: usize) -> Self {
        if self.width() == 1 { self.swizzle(&[0; 4][..width]) } else { self }
    }

    /// The scalar that this vector repeats, if it does.
    pub(crate) fn narrowed(self) -> Self {
        let width = self.width();
        let repeats = match self.definition().0 {
            Op::Constant(bits) => bits[..width].iter().all(|&component| component == bits[0]),
            Op::Swizzle(picks) => picks[..width].iter().all(|&pick| pick == picks[0]),
            _ => false,
        };
        if repeats { self.component(0) } else { self }
    }

    pub(crate) fn dot(self, other: Self) -> Self {
        if self.width() == 1 || (self.bits().is_some() && other.bits().is_some()) {
            let first = self.component(0) * other.component(0);
            return (1..self.width())
                .fold(first, |sum, index| self.component(index).mul_add(other.component(index), sum));
        }
        self.builder.add(Op::Dot, &[self, other], Ty::SCALAR)
    }

    pub(crate) fn length(self) -> Self {
        match self.bits() {
            Some(_) => self.dot(self).sqrt_of_nonnegative(),
            None => self.builder.add(Op::Length, &[self], Ty::SCALAR),
        }
    }

    /// Combines the components into one.
    pub(crate) fn fold(self, combine: impl Fn(Self, Self) -> Self) -> Self {
        (1..self.width()).map(|index| self.component(index)).fold(self.component(0), combine)
    }

    pub(crate) fn clamp(self, least: f32, most: f32) -> Self {
        self.max(least).min(most)
    }
}
