//! The threads that a render runs on.

use std::num::NonZeroUsize;
use std::thread;

use crate::report::{self, Outcome};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;

/// Runs `work` in a pool of `count` threads, or else of one a core, and returns only once all have ended.
///
/// Dropping a pool does not wait for that. libEGL, which wgpu loads as it looks for a GPU, frees what it keeps for a
/// thread both when the thread ends and when the program does, and frees it twice if the two overlap.
pub fn run_in_pool(count: Option<NonZeroUsize>, work: impl FnOnce() -> Outcome + Send) -> Outcome {
    let mut threads = Vec::new();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(count.map_or(0, |count| count.get().min(MOST_THREADS)))
        .spawn_handler(|worker| thread::Builder::new().spawn(|| worker.run()).map(|one| threads.push(one)))
        .build();
    let outcome = pool.map_err(report::error).and_then(|pool| pool.install(work));
    threads.into_iter().for_each(|thread| drop(thread.join()));
    outcome
}
