//! Sorts what is asked of a graph into passes. A pass is one program with any number of results.
//!
//! Results share a pass when they are read at the same context, and so can share their work.

mod keys;

pub use self::keys::Key;
pub(crate) use self::keys::Keys;
