//! The scripts in `crates/editor/web`, which say what each of these does.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    pub fn mirror(path: &str, bytes: &[u8]);
    pub fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    pub fn keep(key: &str, paths: Vec<String>);
    pub fn forget(key: &str);
    pub fn claim(key: &str);
    pub fn release(key: &str);
    #[wasm_bindgen(js_name = takeFailure)]
    pub fn take_failure() -> Option<String>;
    #[wasm_bindgen(js_name = setAtStake)]
    pub fn set_at_stake(has_changes: bool, is_exporting: bool);
}

#[wasm_bindgen(raw_module = "./input.js")]
extern "C" {
    pub fn pick(accepted: &str);
    #[wasm_bindgen(js_name = readClipboard)]
    pub fn read_clipboard();
    #[wasm_bindgen(js_name = copyLink)]
    pub fn copy_link(packed: &str);
    /// Its kind, its text, and the name and the bytes of each of its files.
    #[wasm_bindgen(js_name = takeArrival)]
    pub fn take_arrival() -> Option<Array>;
}

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = showStopped)]
    pub fn show_stopped(reason: &str);
    #[wasm_bindgen(js_name = compileAhead)]
    pub fn compile_ahead(device: &JsValue, code: &str, reads_bakes: bool) -> Promise;
}

#[wasm_bindgen(raw_module = "./helpers.js")]
extern "C" {
    pub type Helper;
    #[wasm_bindgen(constructor)]
    pub fn new(role: &str) -> Helper;
    #[wasm_bindgen(method)]
    pub fn send(this: &Helper, message: &[u8], paths: Vec<String>);
    #[wasm_bindgen(method, catch)]
    pub fn receive(this: &Helper) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(method, js_name = hasMail)]
    pub fn has_mail(this: &Helper) -> bool;
    #[wasm_bindgen(method)]
    pub fn interrupt(this: &Helper);
    #[wasm_bindgen(method)]
    pub fn stop(this: &Helper);
}
