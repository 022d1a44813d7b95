//! What a node tells of how it fits itself to the periods of space and time.

use std::cell::RefCell;

use super::{Context, Lowering};
use crate::ir::Expr;

/// Each is 0 where nothing repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Repeats {
    pub(crate) space: [f32; 3],
    pub(crate) time: f32,
}

/// A field, the value that it is given, and the one that it runs at.
type Fit = (&'static str, Vec<f32>, Vec<f32>);

/// It keeps only what folds to constants.
#[derive(Default)]
pub(crate) struct Observer {
    /// The outputs that other nodes read.
    pub(crate) read_ports: Vec<usize>,
    pub(crate) fits: RefCell<Vec<Fit>>,
    /// The slot of a resampled field, and the periods that it is read at.
    pub(crate) reads: RefCell<Vec<(usize, Repeats)>>,
}

impl Observer {
    pub(super) fn note_read(&self, slot: usize, context: Context) {
        let periods = || {
            let time = context.duration.map_or(Some(0.0), |duration| Some(duration.constant()?[0]))?;
            Some(Repeats { space: context.period?.constant()?.try_into().ok()?, time })
        };
        self.reads.borrow_mut().extend(periods().map(|periods| (slot, periods)));
    }
}

impl<'b> Lowering<'b> {
    /// For [`note_fit`](Self::note_fit), where only some outputs are fitted.
    pub(crate) fn is_read(&self, port: &str) -> bool {
        self.observer
            .iter()
            .flat_map(|observer| &observer.read_ports)
            .any(|&read| self.node.port(read).name == port)
    }

    /// Says what a field, or its first components, came to once rounded. A later note replaces an earlier one.
    pub(crate) fn note_fit(&self, field: &'static str, fitted: impl FnOnce() -> Expr<'b>) {
        let Some(observer) = self.observer else { return };
        if let (Some(mut given), Some(mut fitted)) = (self.input(field).constant(), fitted().constant()) {
            let width = given.len().min(fitted.len());
            given.truncate(width);
            fitted.truncate(width);
            let fits = &mut *observer.fits.borrow_mut();
            fits.retain(|fit| fit.0 != field);
            fits.push((field, given, fitted));
        }
    }
}
