//! What the page's `main.js` calls to run the editor.

mod helper;
mod observed;

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui;
use eframe::egui_wgpu::WgpuSetup;
use eframe::wgpu::PowerPreference;
use wasm_bindgen::prelude::*;

use self::observed::Observed;
use crate::app::{App, Launch};
use crate::command::Command;
use crate::derived::{device_descriptor, note_new_files};
use crate::platform;

thread_local! {
    static CONTEXT: OnceCell<egui::Context> = const { OnceCell::new() };
}

/// Gives it a file that was kept, or that a helper is sent.
#[wasm_bindgen(js_name = addFile)]
pub fn add_file(path: &str, bytes: Vec<u8>) {
    platform::restore(path.as_ref(), bytes);
    note_new_files();
}

/// Runs the editor, with the tabs that the page had before it was reloaded.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement, resumed: Vec<String>) -> Result<(), JsValue> {
    let mut options = eframe::WebOptions::default();
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.device_descriptor = Arc::new(device_descriptor);
        setup.power_preference = PowerPreference::HighPerformance;
    }
    let launch = Launch {
        home: Some("/home".into()),
        has_no_threads: true,
        resumed: resumed.into_iter().map(PathBuf::from).collect(),
        ..Launch::default()
    };
    let create: eframe::AppCreator = Box::new(|creation| {
        let window = creation.wgpu_render_state.as_ref().ok_or("it has no device")?;
        CONTEXT.with(|context| _ = context.set(creation.egui_ctx.clone()));
        Ok(Box::new(Observed(App::new(&creation.egui_ctx, window, launch))))
    });
    let runner = eframe::WebRunner::new();
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        platform::show_stopped(&format!("The editor crashed: {panic}"));
        report(panic);
    }));
    runner.start(canvas, options, create).await
}

/// Asks for a frame.
#[wasm_bindgen]
pub fn wake() {
    CONTEXT.with(|context| context.get().map(egui::Context::request_repaint));
}

/// Each of the editor's shortcuts, written as `Ctrl+Shift+E` is.
#[wasm_bindgen]
pub fn shortcuts() -> Vec<String> {
    let all = Command::all().flat_map(Command::shortcuts);
    all.map(|keys| keys.format(&egui::ModifierNames::NAMES, false)).collect()
}
