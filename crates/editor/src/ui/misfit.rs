//! Says when an Output has the wrong kind of picture for the map that it is named as, and mends that.

use eframe::egui::{self, RichText};
use graph_eval::Type;
use graph_eval::authoring::material::Map;
use graph_eval::authoring::{NodeView, kinds};

use super::context::EditorContext;
use crate::document::{Addition, Edit, Join, Slot};
use crate::view::canvas::card::WIDTH;
use crate::view::labels;

/// For the first of the Outputs that `is_meant` and does not fit.
pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext, is_meant: impl Fn(NodeView) -> bool) {
    let misfit = |map: Map| {
        let output = editor.scope.contents().output_for(map).filter(|&output| is_meant(output))?;
        let (fault, kind) = match (map, output.first_port().value_type()) {
            (Map::Normal, Type::Float) => ("is grey, and not a normal map", "NormalMap"),
            (_, Type::Color) if map.is_number() => ("is a colour, and not grey", "Grayscale"),
            _ => return None,
        };
        output.field("value")?.link()?;
        Some((output, fault, kinds::find(kind)?))
    };
    let Some((output, fault, kind)) = Map::ALL.into_iter().find_map(misfit) else { return };
    ui.horizontal_wrapped(|ui| {
        let remark = format!("{} {fault}.", labels::of_name(output.public_name()));
        ui.label(RichText::new(remark).color(ui.visuals().warn_fg_color));
        if ui.button(format!("Insert {}", labels::of_word(kind.kind))).clicked() {
            let at = editor.view.canvas.card_area(output.name()).map_or(egui::Pos2::ZERO, |area| area.min);
            editor.edit(Edit::Add {
                what: Addition::Kind(kind),
                at: [at.x - 1.45 * WIDTH, at.y],
                join: Join::Between(Slot::new(output.name(), "value")),
            });
        }
    });
}
