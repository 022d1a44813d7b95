//! The box in which a formula is typed. It is coloured, completed and checked at every key.

use std::ops::Range;

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Id, Key, KeyboardShortcut, Modifiers, RichText, TextBuffer, TextFormat};
use graph_eval::Type;
use graph_eval::authoring::FieldView;
use graph_eval::authoring::formula::{WordKind, pieces, words};

use crate::ui::{theme, widgets};

const MOST_OFFERED: usize = 6;

/// A word that could stand where one is being typed.
struct Completion {
    /// The bytes that it replaces.
    span: Range<usize>,
    text: String,
    label: String,
}

/// Gives the text once Enter is pressed or the box is left.
pub fn formula(ui: &mut egui::Ui, name: &str, field: FieldView, current: &str) -> Option<String> {
    let mut layouter = |ui: &egui::Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = colored(ui, text.as_str(), field.fault_in(text.as_str()).map(|fault| fault.span));
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    widgets::drafted_text(ui, name, current, |ui, draft, id| {
        let had_focus = ui.memory(|memory| memory.has_focus(id));
        let mut offered = if had_focus { completions(ui, id, draft) } else { Vec::new() };
        if had_focus
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab))
            && !offered.is_empty()
        {
            complete(ui, id, draft, &std::mem::take(&mut offered)[0]);
        }
        let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift);
        let edit =
            egui::TextEdit::multiline(draft).id(id).desired_rows(4).return_key(new_line).lock_focus(true);
        let response = ui.add(edit.layouter(&mut layouter).desired_width(f32::INFINITY));
        if is_entered && response.has_focus() {
            response.surrender_focus();
        }
        if response.changed() {
            offered = completions(ui, id, draft);
        }
        offer(ui, id, draft, &offered);
        let (colors, fault) =
            (theme::colors(ui), field.fault_in(draft).filter(|_| draft != current && offered.is_empty()));
        ui.label(match fault {
            Some(fault) => RichText::new(fault.message.replace('`', "")).small().color(colors.problem),
            None => RichText::new("Enter applies it. Shift+Enter starts a line, and Tab completes a word.")
                .small()
                .weak(),
        });
        response
    })
}

fn completions(ui: &egui::Ui, id: Id, text: &str) -> Vec<Completion> {
    let cursor = egui::TextEdit::load_state(ui.ctx(), id)
        .and_then(|state| state.cursor.char_range())
        .and_then(|range| range.single());
    let end = cursor.map_or(0, |cursor| text.chars().take(cursor.index.into()).map(char::len_utf8).sum());
    let all = pieces(text);
    let is_typed =
        |(span, _): &&(Range<usize>, WordKind)| span.end == end && !text[..span.start].ends_with('.');
    let Some((span, WordKind::Other | WordKind::Function)) = all.iter().find(is_typed) else {
        return Vec::new();
    };
    let own = all.windows(2).filter(|pair| pair[0].1 == WordKind::Keyword && pair[1].0.end < end);
    let own =
        own.map(|pair| (&text[pair[1].0.clone()], "")).chain(words().map(|word| (word.name, word.operands)));
    let typed = &text[span.clone()];
    let fitting = own.filter(|(name, operands)| {
        name.to_lowercase().starts_with(&typed.to_lowercase()) && (*name != typed || !operands.is_empty())
    });
    let completion = |(name, operands): (&str, &str)| match operands {
        "" => Completion { span: span.clone(), text: name.to_owned(), label: name.to_owned() },
        _ => {
            let bracket = if text[end..].starts_with('(') { "" } else { "(" };
            Completion {
                span: span.clone(),
                text: format!("{name}{bracket}"),
                label: format!("{name}({operands})"),
            }
        }
    };
    fitting.take(MOST_OFFERED).map(completion).collect()
}

fn offer(ui: &mut egui::Ui, id: Id, draft: &mut String, offered: &[Completion]) {
    for (index, completion) in offered.iter().enumerate() {
        let entry = egui::Button::selectable(index == 0, RichText::new(&completion.label).monospace())
            .sense(egui::Sense::hover());
        // On the press, since that takes the focus from the box, which must have it back in the same frame.
        if ui.add(entry).contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
            complete(ui, id, draft, completion);
        }
    }
}

fn complete(ui: &egui::Ui, id: Id, draft: &mut String, Completion { span, text, .. }: &Completion) {
    draft.replace_range(span.clone(), text);
    widgets::focus(ui.ctx(), id, [draft[..span.start + text.len()].chars().count(); 2]);
}

fn colored(ui: &egui::Ui, text: &str, fault: Option<Range<usize>>) -> LayoutJob {
    let (colors, mut job) = (theme::colors(ui), LayoutJob::default());
    let format = |color| TextFormat::simple(egui::TextStyle::Monospace.resolve(ui.style()), color);
    let mut written = 0;
    for (span, kind) in pieces(text) {
        job.append(&text[written..span.start], 0.0, format(colors.faint));
        let mut format = format(match kind {
            WordKind::Keyword => colors.of_type(Type::Vec4),
            WordKind::Function => colors.of_type(Type::Vec3),
            WordKind::Input => colors.of_type(Type::Vec2),
            WordKind::Number => colors.accent,
            WordKind::Other => colors.text,
        });
        // A fault at the very end has no bytes, and is shown on the last piece.
        if fault.as_ref().is_some_and(|fault| {
            span.start < fault.end && fault.start < span.end + usize::from(fault.is_empty())
        }) {
            (format.color, format.underline) = (colors.problem, (1.5, colors.problem).into());
        }
        job.append(&text[span.clone()], 0.0, format);
        written = span.end;
    }
    job.append(&text[written..], 0.0, format(colors.faint));
    job
}
