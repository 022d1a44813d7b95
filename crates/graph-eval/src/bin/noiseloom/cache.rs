//! `--cache`: the folder in which a command keeps its bakes, if it has one.

use std::sync::Arc;

use graph_eval::Graph;
use graph_eval::internal::BakeFolder;

use crate::arguments::Caching;
use crate::report::{self, Outcome};

pub struct Cache(Option<Arc<BakeFolder>>);

impl Cache {
    pub fn open(arguments: &Caching) -> Outcome<Self> {
        let folder = arguments.cache.as_deref().map(BakeFolder::open).transpose().map_err(report::error)?;
        Ok(Self(folder.map(Arc::new)))
    }

    pub fn serve(&self, graph: &Graph) {
        self.0.iter().for_each(|folder| graph.keep_bakes_in(Arc::clone(folder)));
    }

    /// Says how it has been used since the last time.
    pub fn report(&self) {
        let Some(used) = self.0.as_deref().map(BakeFolder::take_use) else { return };
        if let Some(error) = used.failure {
            report::warning(format!("the cache lacks some bakes: {error}"));
        }
        if used.made + used.read > 0 {
            report::note(format!("bakes: {} made, {} read from the cache", used.made, used.read));
        }
    }
}
