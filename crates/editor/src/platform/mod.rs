//! All that differs between the desktop and a web page. Both halves have the same items.
//!
//! A page keeps its files in memory, where `graph_eval` reads and writes them as it would on a disk. So what a page
//! needs beyond a desktop is a way in for files, a way out, and a way to outlast a reload.

#[cfg(not(target_family = "wasm"))]
mod desktop;
mod types;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::*;
pub use self::types::{Arrival, NamedFile, Picked, Wanted};
#[cfg(target_family = "wasm")]
pub use self::web::*;

pub const IS_WEB: bool = cfg!(target_family = "wasm");
