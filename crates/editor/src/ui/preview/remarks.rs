//! What stands over a picture: why there is none, or that a finer one is coming.

use eframe::egui::{self, Align, Layout, Rect, UiBuilder, vec2};

use crate::derived::BakeProgress;
use crate::ui::theme;

/// In seconds.
const PROGRESS_INTERVAL: f32 = 0.2;

pub fn show(
    ui: &mut egui::Ui,
    area: Rect,
    failure: Option<&str>,
    is_refining: bool,
    progress: Option<BakeProgress>,
) {
    let colors = theme::colors(ui);
    if let Some(failure) = failure {
        ui.painter().rect_filled(area, 0, colors.canvas.gamma_multiply(0.7));
        let text = ui.painter().layout(
            failure.replace('`', ""),
            egui::TextStyle::Body.resolve(ui.style()),
            colors.problem,
            area.width() - 24.0,
        );
        ui.place(Rect::from_center_size(area.center(), text.size()).intersect(area), egui::Label::new(text));
    } else if is_refining {
        ui.ctx().request_repaint_after_secs(PROGRESS_INTERVAL);
        match progress {
            Some(progress) => progress_bar(ui, area, progress),
            None => _ = ui.painter().circle_filled(area.right_top() + vec2(-9.0, 9.0), 3.5, colors.accent),
        }
    }
}

fn progress_bar(ui: &mut egui::Ui, area: Rect, BakeProgress { share, is_draft }: BakeProgress) {
    let mut corner =
        ui.new_child(UiBuilder::new().max_rect(area.shrink(6.0)).layout(Layout::top_down(Align::Max)));
    // Its usual track has the colour of the ground behind the picture.
    corner.visuals_mut().extreme_bg_color = ui.visuals().widgets.inactive.bg_fill;
    let work = if is_draft { "Drafting" } else { "Baking" };
    corner.add(
        egui::ProgressBar::new(share).desired_width(130.0).text(format!("{work} {:.0}%", 100.0 * share)),
    );
}
