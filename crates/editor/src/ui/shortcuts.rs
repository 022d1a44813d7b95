//! Keys to commands, and the list of them.

use eframe::egui::{self, Event, FocusDirection, Key};

use super::context::EditorContext;
use crate::action::Action;
use crate::command::{Command, MENUS};
use crate::document::{Edit, Join};
use crate::view::Palette;

const POINTER: [(&str, &str); 10] = [
    ("Pin a node", "Double-click it"),
    ("Add a node", "Right-click"),
    ("Add a wired node", "Drop a wire on the canvas"),
    ("Move or unplug a wire", "Drag it off its input"),
    ("Insert a node", "Drop it on a wire"),
    ("Add a reroute", "Double-click a wire"),
    ("Enter a subgraph", "Double-click it"),
    (
        "Select",
        if cfg!(target_os = "macos") {
            "Click, Cmd+click, or drag a box"
        } else {
            "Click, Ctrl+click, or drag a box"
        },
    ),
    ("Pan", "Middle- or right-drag"),
    ("Zoom", "Wheel, or pinch"),
];

pub fn shortcuts(context: &egui::Context, editor: &mut EditorContext) {
    let mut is_typing = context.text_edit_focused() || editor.view.palette.is_some();
    let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
    if pastes_no_text(context, &events) && !is_typing {
        editor.actions.push(Action::PasteImage);
    }
    let mut is_letter_taken = false;
    events.retain(|event| {
        if std::mem::take(&mut is_letter_taken) && matches!(event, Event::Text(_)) {
            return false;
        }
        let command = match event {
            Event::Copy => Some(Command::Copy),
            Event::Cut => Some(Command::Cut),
            Event::Paste(text) if !is_typing => {
                let at = editor.view.canvas.to_scene(editor.view.canvas.target(context)).into();
                editor.edit(Edit::Paste { text: text.clone(), at });
                return false;
            }
            Event::Key { key, modifiers, pressed: true, .. } => Command::all().find(|command| {
                command
                    .shortcuts()
                    .any(|keys| keys.logical_key == *key && modifiers.matches_exact(keys.modifiers))
            }),
            _ => None,
        };
        let Some(command) = command.filter(|command| !is_typing || command.interrupts_typing()) else {
            return true;
        };
        // Someone who is in another panel does not mean the nodes.
        let is_astray = matches!(command, Command::Delete | Command::Dissolve)
            && editor.view.canvas.pointer(context).is_none();
        if command == Command::AddNode {
            // At once, since a quick typist's next keys are in this frame too.
            editor.view.palette = Some(Palette::new(editor.view.canvas.target(context), Join::Nothing));
            (is_typing, is_letter_taken) = (true, true);
        } else if editor.can_run(command) && !is_astray {
            context.memory_mut(egui::Memory::stop_text_input);
            editor.run(command);
        }
        // Tab would also move the focus.
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        false
    });
    context.input_mut(|input| input.events = events);
}

/// egui swallows the press of Ctrl+V, and says nothing unless the clipboard has text. The key's release is all that
/// is left of it.
fn pastes_no_text(context: &egui::Context, events: &[Event]) -> bool {
    context.data_mut(|data| {
        let is_press_known = data.get_temp_mut_or_default::<bool>(egui::Id::new("V is down"));
        events.iter().fold(false, |pastes, event| match event {
            Event::Key { key: Key::V, pressed: false, .. } => !std::mem::take(is_press_known) || pastes,
            Event::Key { key: Key::V, .. } | Event::Paste(_) => {
                *is_press_known = true;
                pastes
            }
            _ => pastes,
        })
    })
}

pub fn list(ui: &mut egui::Ui) {
    let keys = |command: Command| {
        let all: Vec<String> = command.shortcuts().map(|keys| ui.ctx().format_shortcut(&keys)).collect();
        (command.label(), all.join(", "))
    };
    let of = |menus: &[usize]| -> Vec<_> {
        menus.iter().flat_map(|&menu| MENUS[menu].1.concat()).map(keys).collect()
    };
    let columns = [of(&[0, 1]), of(&[2, 3]), POINTER.map(|(what, how)| (what, how.to_owned())).into()];
    ui.horizontal_top(|ui| {
        for (index, column) in columns.into_iter().enumerate() {
            egui::Grid::new(index).spacing([14.0, 2.0]).show(ui, |ui| {
                for (what, how) in column {
                    ui.label(what.trim_end_matches('…'));
                    ui.weak(how);
                    ui.end_row();
                }
            });
            ui.add_space(16.0);
        }
    });
}
