//! Sorts what is asked of a graph into passes. A pass is one program with any number of results.
//!
//! Results share a pass when they are read at the same context, and so can share their work.

mod keys;

use indexmap::IndexMap;

pub use self::keys::Key;
pub(crate) use self::keys::Keys;
use crate::check::Checked;
use crate::node_api::Source;
use crate::space::Raster;

#[derive(Clone, Debug)]
pub(crate) struct Pass {
    pub(crate) results: Vec<Source>,
    /// Where each result stands among all that were asked for.
    pub(crate) places: Vec<usize>,
    pub(crate) key: Key,
}

pub(crate) struct Planner<'g> {
    pub(crate) graph: &'g Checked,
    pub(crate) keys: &'g Keys,
    pub(crate) raster: Raster,
}

impl Planner<'_> {
    /// As few passes as give all the targets, in the order of their first results.
    fn plan(&self, targets: &[Source]) -> Vec<Pass> {
        // A result that is proved to loop has whole loops taken off its time.
        let context = |target: Source| {
            let is_looped =
                self.graph.settings.loop_seconds.is_some() && self.graph.is_proved_to_loop(target);
            (self.graph.space_of(target), is_looped)
        };
        let mut groups = IndexMap::<_, (Vec<Source>, Vec<usize>)>::new();
        for (place, &target) in targets.iter().enumerate() {
            groups.entry(context(target)).or_default().extend([(target, place)]);
        }
        groups.values().map(|(results, places)| self.pass(results, places)).collect()
    }

    /// Plans the targets, and gives each pass with what `compile` makes of it, when that is asked for.
    ///
    /// Results that are within the limits alone may be past them together. So a pass that fails is tried again as two
    /// halves, and an error is always that of a single result.
    pub(crate) fn compile<T, E>(
        self,
        targets: &[Source],
        mut compile: impl FnMut(&Pass) -> Result<T, E>,
    ) -> impl Iterator<Item = (Pass, Result<T, E>)> {
        let mut pending: Vec<Pass> = self.plan(targets).into_iter().rev().collect();
        std::iter::from_fn(move || {
            loop {
                let pass = pending.pop()?;
                match (compile(&pass), pass.results.len() / 2) {
                    (Err(_), half @ 1..) => {
                        pending.push(self.pass(&pass.results[half..], &pass.places[half..]));
                        pending.push(self.pass(&pass.results[..half], &pass.places[..half]));
                    }
                    (outcome, _) => return Some((pass, outcome)),
                }
            }
        })
    }

    fn pass(&self, results: &[Source], places: &[usize]) -> Pass {
        let key = self.keys.of_results(self.graph, results, self.raster);
        Pass { results: results.to_vec(), places: places.to_vec(), key }
    }
}
