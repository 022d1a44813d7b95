//! The Noiseloom editor. This library serves its program, tests and benchmark, and is no stable API.
//!
//! The `document` is saved and undone. The `view` is neither. What is `derived` from the two is
//! keyed by content. The widgets in `ui` change none of the document themselves: they emit actions,
//! which `app` carries out.

mod action;
#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod command;
#[doc(hidden)]
pub mod derived;
#[doc(hidden)]
pub mod document;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod storage;
mod ui;
#[doc(hidden)]
pub mod view;
#[cfg(target_family = "wasm")]
mod web;
