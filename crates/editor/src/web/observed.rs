//! What a test can ask of the running editor. It has no other way to find a widget on a canvas.

use std::cell::Cell;
use std::collections::HashMap;

use eframe::egui::{self, Rect, accesskit, pos2};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::CONTEXT;
use crate::app::App;

thread_local! {
    static IS_BUSY: Cell<bool> = const { Cell::new(true) };
}

pub(super) struct Observed(pub(super) App);

impl eframe::App for Observed {
    fn logic(&mut self, context: &egui::Context, frame: &mut eframe::Frame) {
        self.0.logic(context, frame);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.frame(ui);
        IS_BUSY.set(self.0.is_busy());
    }
}

/// Whether anything is still being worked out.
#[wasm_bindgen(js_name = isBusy)]
pub fn is_busy() -> bool {
    IS_BUSY.get()
}

/// The label, value, left, top, right and bottom of each widget, from the frame after the first call.
#[wasm_bindgen]
pub fn widgets() -> Array {
    let Some(context) = CONTEXT.with(|context| context.get().cloned()) else { return Array::new() };
    context.enable_accesskit();
    let layers: HashMap<_, _> = context.viewport(|viewport| {
        let all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
        all.map(|widget| (widget.id.accesskit_id(), widget.layer_id)).collect()
    });
    let describe = |(id, node): &(accesskit::NodeId, accesskit::Node)| {
        let (area, number) = (node.bounds()?, node.numeric_value().map(|number| number.to_string()));
        let area =
            Rect::from_min_max(pos2(area.x0 as f32, area.y0 as f32), pos2(area.x1 as f32, area.y1 as f32));
        let to_screen = layers.get(id).and_then(|&layer| context.layer_transform_to_global(layer));
        let Rect { min, max } = to_screen.unwrap_or_default() * area;
        let texts = [node.label(), node.value().or(number.as_deref())]
            .map(|text| JsValue::from(text.unwrap_or_default()));
        Some(Array::from_iter(texts.into_iter().chain([min.x, min.y, max.x, max.y].map(JsValue::from))))
    };
    context.plugin_or_default::<Widgets>().lock().0.iter().filter_map(describe).collect()
}

#[derive(Default)]
struct Widgets(Vec<(accesskit::NodeId, accesskit::Node)>);

impl egui::Plugin for Widgets {
    fn debug_name(&self) -> &'static str {
        "widgets"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        self.0 = output.platform_output.accesskit_update.take().map(|tree| tree.nodes).unwrap_or_default();
    }
}
