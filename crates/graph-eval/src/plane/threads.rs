//! Work on the current rayon pool, or in the light runtime on the calling thread.

#[cfg(feature = "files")]
use rayon::prelude::*;

/// What `work` makes of each item, in order.
pub(crate) fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "files")]
    return items.into_par_iter().map(work).collect();
    #[cfg(not(feature = "files"))]
    return items.into_iter().map(work).collect();
}

/// Runs `work` on each item, with scratch space that several of them use in turn.
pub(crate) fn for_each_with<T: Send, S>(
    items: Vec<T>,
    scratch: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, T) + Sync + Send,
) {
    #[cfg(feature = "files")]
    items.into_par_iter().for_each_init(scratch, work);
    #[cfg(not(feature = "files"))]
    items.into_iter().fold(scratch(), |mut scratch, item| {
        work(&mut scratch, item);
        scratch
    });
}

/// Such a thread takes up other tasks while it waits for its own, so it must hold no lock then.
pub(crate) fn is_in_pool() -> bool {
    #[cfg(feature = "files")]
    return rayon::current_thread_index().is_some();
    #[cfg(not(feature = "files"))]
    return false;
}
