//! Keys to commands, and the list of them.

use eframe::egui::{self, Event, FocusDirection, Key, Modifiers, Vec2};

use super::context::EditorContext;
use crate::action::Action;
use crate::command::Command;
use crate::document::Edit;
use crate::platform::IS_WEB;

/// How far an arrow key moves a node, alone and with Shift.
const NUDGES: [f32; 2] = [10.0, 50.0];

/// The least width of a column of the list.
const COLUMN: f32 = 340.0;

const POINTER: [(&str, &str); 14] = [
    ("Pin a node", "Double-click it"),
    ("Add a node", "Right-click"),
    ("Add a wired node", "Drop a wire on the canvas"),
    ("Move or unplug a wire", "Drag it off its input"),
    ("Insert a node", "Drop it on a wire"),
    ("Add a reroute", "Double-click a wire"),
    ("Enter a subgraph", "Double-click it"),
    ("Select", "Click, Shift+click, or drag a box"),
    ("Move the selection", "Arrow keys"),
    ("Select the next node", "Ctrl+arrow keys"),
    ("Pan", "Middle- or right-drag"),
    ("Zoom", "Wheel, or pinch"),
    ("Turn the 3D view", "Drag"),
    ("Move its sun", "Right- or Shift-drag"),
];

pub fn shortcuts(context: &egui::Context, editor: &mut EditorContext) {
    let mut is_typing = context.text_edit_focused() || editor.view.palette.is_some();
    let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
    if pastes_no_text(context, &events) && !is_typing && !editor.is_on_start {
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
            Event::Paste(text) if !is_typing && !editor.is_on_start => {
                let at = editor.view.canvas.to_scene(editor.view.canvas.target(context)).into();
                editor.edit(Edit::Paste { text: text.clone(), at });
                return false;
            }
            Event::Key { key, modifiers, pressed: true, .. }
                if !is_typing && follow_arrow(editor, *key, *modifiers) =>
            {
                context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                return false;
            }
            // A page is told of these keys, and then of what they mean.
            Event::Key { key: Key::C | Key::X | Key::V, modifiers, .. } if IS_WEB && modifiers.command => {
                None
            }
            Event::Key { key, modifiers, pressed: true, .. } => Command::all().find(|command| {
                command
                    .shortcuts()
                    .any(|keys| keys.logical_key == *key && modifiers.matches_exact(keys.modifiers))
            }),
            _ => None,
        };
        // With Alt, a Mac types accents.
        let has_alt = matches!(event, Event::Key { modifiers, .. } if modifiers.alt);
        let Some(command) = command.filter(|command| !is_typing || (command.interrupts_typing() && !has_alt))
        else {
            return true;
        };
        // Someone who is in another panel does not mean the nodes.
        let is_astray = matches!(command, Command::Delete | Command::Dissolve)
            && editor.view.canvas.pointer(context).is_none();
        if matches!(command, Command::AddNode | Command::Find) && editor.can_run(command) {
            // At once, since a quick typist's next keys are in this frame too.
            editor.view.open_palette(context, editor.scope, command == Command::Find);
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

/// Moves the selection or, with Ctrl, selects the next node that way. Returns whether the key was for that.
fn follow_arrow(editor: &mut EditorContext, key: Key, modifiers: Modifiers) -> bool {
    let arrows = [
        (Key::ArrowLeft, Vec2::LEFT),
        (Key::ArrowRight, Vec2::RIGHT),
        (Key::ArrowUp, Vec2::UP),
        (Key::ArrowDown, Vec2::DOWN),
    ];
    let (canvas, selection) = (&editor.view.canvas, &editor.view.selection);
    let direction =
        arrows.into_iter().find(|&(arrow, _)| arrow == key && !modifiers.alt && !editor.is_on_start);
    let Some(((_, direction), card)) =
        direction.zip(selection.last().and_then(|name| canvas.board.find(name)))
    else {
        return false;
    };
    if !modifiers.command {
        editor.edit(canvas.nudged(selection, direction * NUDGES[usize::from(modifiers.shift)]));
    } else if let Some(next) = canvas.board.neighbour(card, direction) {
        editor.select_and_reveal(&canvas.board.cards[next].name.clone());
    }
    true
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
    let mut all = Vec::from_iter(Command::all().map(keys));
    all.retain(|(_, keys)| !keys.is_empty());
    all.extend(POINTER.map(|(what, how)| (what, how.to_owned())));
    let count = (ui.available_width() / COLUMN).max(1.0) as usize;
    ui.spacing_mut().item_spacing = egui::vec2(24.0, 0.0);
    ui.columns(count, |columns| {
        for (ui, rows) in columns.iter_mut().zip(all.chunks(all.len().div_ceil(count))) {
            for (what, how) in rows {
                egui::Sides::new().show(ui, |ui| ui.label(what.trim_end_matches('…')), |ui| ui.weak(how));
            }
        }
    });
}
