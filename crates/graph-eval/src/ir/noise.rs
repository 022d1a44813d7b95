//! The operands of a noise, by name.

use noise_core::internal::Kernel;

use super::Ty;

/// An instruction lists those that its kernel takes, in this order. So does the kernel's WGSL function.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct NoiseOperands<T> {
    /// In cells, with a component per dimension.
    pub(crate) position: T,
    pub(crate) seed: T,
    /// The cells after which space repeats.
    pub(crate) period: Option<T>,
    /// The time, in steps.
    pub(crate) clock: Option<T>,
    /// The steps after which time repeats.
    pub(crate) clock_period: Option<T>,
    /// The jitter and the smoothness of cellular noise.
    pub(crate) controls: Option<T>,
}

impl NoiseOperands<Ty> {
    pub(crate) fn types(kernel: Kernel) -> Self {
        let (space, is_animated) = (Ty::Float(kernel.dimensions), kernel.reads(3));
        Self {
            position: space,
            seed: Ty::Uint,
            period: kernel.tiles.then_some(space),
            clock: is_animated.then_some(Ty::SCALAR),
            clock_period: (is_animated && kernel.loops).then_some(Ty::SCALAR),
            controls: kernel.has_controls().then_some(Ty::Float(2)),
        }
    }
}

impl<T: Copy> NoiseOperands<T> {
    pub(crate) fn from_list(kernel: Kernel, list: &[T]) -> Self {
        let (types, mut optional) = (NoiseOperands::types(kernel), list[2..].iter().copied());
        let [period, clock, clock_period, controls] =
            [types.period, types.clock, types.clock_period, types.controls]
                .map(|ty| ty.and_then(|_| optional.next()));
        Self { position: list[0], seed: list[1], period, clock, clock_period, controls }
    }

    pub(crate) fn list(self) -> Vec<T> {
        let optional = [self.period, self.clock, self.clock_period, self.controls];
        [self.position, self.seed].into_iter().chain(optional.into_iter().flatten()).collect()
    }
}
