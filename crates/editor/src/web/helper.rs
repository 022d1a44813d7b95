//! What `helper.js` calls to do the page's background work.

use std::cell::{OnceCell, RefCell};

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::derived::{Page, Service, service_for};

thread_local! {
    static SERVICE: RefCell<Option<Box<dyn Service>>> = RefCell::default();
    /// What it posts messages with, and asks whether it is interrupted.
    static LINE: OnceCell<[Function; 2]> = const { OnceCell::new() };
}

/// Makes this copy of the program a helper.
#[wasm_bindgen]
pub fn serve(role: &str, post: Function, is_interrupted: Function) {
    SERVICE.set(service_for(role));
    LINE.with(|line| _ = line.set([post, is_interrupted]));
}

/// Gives a helper a message from the page.
#[wasm_bindgen]
pub fn receive(message: &[u8]) {
    SERVICE.with_borrow_mut(|service| service.as_mut().map(|service| service.receive(message, &Line)));
}

/// Has a helper take one step. Returns whether there may be another.
#[wasm_bindgen]
pub fn step() -> bool {
    SERVICE.with_borrow_mut(|service| service.as_mut().is_some_and(|service| service.step(&Line)))
}

struct Line;

impl Page for Line {
    fn post(&self, message: &[u8]) {
        LINE.with(|line| line.get().map(|[post, _]| post.call1(&JsValue::NULL, &Uint8Array::from(message))));
    }

    fn is_interrupted(&self) -> bool {
        LINE.with(|line| line.get()?[1].call0(&JsValue::NULL).ok()?.as_bool()).unwrap_or(false)
    }
}
