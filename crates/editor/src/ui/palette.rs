//! The search that adds a node, or finds one.

use eframe::egui::{self, Color32, Id, Key, RichText};
use graph_eval::authoring::kinds::Wiring;

use super::context::EditorContext;
use super::search::{Found, Item, NO_HIT, ranked, search};
use super::{theme, widgets};
use crate::derived::Source;
use crate::document::Join;
use crate::view::{Palette, Purpose};

const LIST_HEIGHT: f32 = 220.0;
const PICTURE: f32 = 64.0;
/// Of the nodes of a graph. A longer query finds the rest.
const MOST_FOUND: usize = 200;

struct Entry {
    label: String,
    aside: String,
    tint: Color32,
    help: String,
    picture: Source,
    /// `None` for a node of the graph, which its label names.
    item: Option<Item>,
}

pub fn palette(context: &egui::Context, editor: &mut EditorContext) {
    let Some(mut palette) = editor.view.palette.take() else { return };
    let area =
        egui::Area::new("palette".into()).order(egui::Order::Foreground).fade_in(false).fixed_pos(palette.at);
    let shown = area.show(context, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| contents(ui, editor, &mut palette)).inner
    });
    let is_dismissed =
        shown.response.clicked_elsewhere() || context.input(|input| input.key_pressed(Key::Escape));
    if let Some(entry) = shown.inner {
        choose(editor, palette, entry);
    } else if std::mem::take(&mut palette.is_new) || !is_dismissed {
        editor.view.palette = Some(palette);
    }
}

fn choose(editor: &mut EditorContext, Palette { at, purpose, .. }: Palette, entry: Entry) {
    let (Some(what), canvas) = (entry.item.as_ref().map(Item::addition), &editor.view.canvas) else {
        editor.view.canvas.zoom_to(std::slice::from_ref(&entry.label));
        return editor.view.select(vec![entry.label]);
    };
    let edit = match purpose {
        Purpose::Add(join) => canvas.addition(what, at, join),
        Purpose::AddAfter(source) => {
            canvas.addition_after(&what, &source).unwrap_or_else(|| canvas.addition(what, at, Join::Nothing))
        }
        Purpose::Find => return,
    };
    editor.edit(edit);
}

fn contents(ui: &mut egui::Ui, editor: &mut EditorContext, palette: &mut Palette) -> Option<Entry> {
    ui.set_width(280.0);
    let is_retyped = search_box(ui, palette);
    let mut entries = if matches!(palette.purpose, Purpose::Find) {
        nodes(editor, &palette.query)
    } else {
        additions(editor, palette)
    };
    let [up, down, enter] =
        [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(|key| ui.input(|input| input.key_pressed(key)));
    let highlighted = if is_retyped { 0 } else { palette.highlighted };
    palette.highlighted = (highlighted + usize::from(down))
        .saturating_sub(usize::from(up))
        .min(entries.len().saturating_sub(1));

    let mut chosen = (enter && !entries.is_empty()).then_some(palette.highlighted);
    egui::ScrollArea::vertical()
        .min_scrolled_height(LIST_HEIGHT)
        .max_height(LIST_HEIGHT)
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, entry) in entries.iter().enumerate() {
                let aside = RichText::new(&entry.aside)
                    .small()
                    .color(entry.tint.lerp_to_gamma(theme::colors(ui).text, 0.5));
                let button = egui::Button::selectable(index == palette.highlighted, &entry.label)
                    .right_text(aside)
                    .truncate();
                let button = ui.add(button.min_size([ui.available_width(), 0.0].into()));
                if index == palette.highlighted && (up || down || is_retyped) {
                    button.scroll_to_me(None);
                }
                if button.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                    palette.highlighted = index;
                }
                chosen = chosen.or(button.clicked().then_some(index));
            }
        });
    ui.separator();
    ui.horizontal_top(|ui| {
        ui.set_min_height(PICTURE + 8.0);
        let entry = entries.get(palette.highlighted);
        if let Some(entry) = entry {
            let draw = || editor.derived.thumbnails.still(Id::new("palette"), &entry.picture)?.sized();
            widgets::tile(ui, "Its picture", PICTURE, false, draw);
        }
        ui.add(
            egui::Label::new(
                RichText::new(entry.map_or(NO_HIT, |entry| &entry.help).replace('`', "")).small().weak(),
            )
            .wrap(),
        );
    });
    chosen.map(|index| entries.swap_remove(index))
}

/// Returns whether the query has changed.
fn search_box(ui: &mut egui::Ui, palette: &mut Palette) -> bool {
    let id = Id::new("palette search");
    if !ui.memory(|memory| memory.has_focus(id)) {
        // What is typed before the box has the focus must not be lost.
        ui.input_mut(|input| {
            for event in input.events.extract_if(.., |event| matches!(event, egui::Event::Text(_))) {
                palette.query.extend(if let egui::Event::Text(text) = event { Some(text) } else { None });
            }
        });
        widgets::focus(ui.ctx(), id, [palette.query.chars().count(); 2]);
    }
    let hint = match &palette.purpose {
        Purpose::Add(_) => "Add a node".to_owned(),
        Purpose::AddAfter(source) => format!("Add a node after {}", source.node),
        Purpose::Find => "Find a node in this graph".to_owned(),
    };
    let response = ui.add(
        egui::TextEdit::singleline(&mut palette.query).id(id).hint_text(hint).desired_width(f32::INFINITY),
    );
    palette.query = palette.query.trim_start().to_owned();
    response.changed()
}

fn additions(editor: &mut EditorContext, palette: &Palette) -> Vec<Entry> {
    let mut found = search(&palette.query, editor.library.groups());
    if matches!(palette.purpose, Purpose::Add(Join::Reading(_))) {
        found.retain(|found| !matches!(found.item, Item::Kind(kind) if kind.fields.iter().all(|field| field.wiring == Wiring::Never)));
    }
    let entry = |Found { item, alias }: Found<Item>| {
        let (family, tint) = match item {
            Item::Kind(kind) => (format!("{:?}", kind.category), theme::of_category(kind.category)),
            Item::Group(_) => ("My groups".to_owned(), Color32::GRAY),
        };
        let aside = alias.map_or(family, |alias| format!("“{alias}”"));
        Entry {
            label: item.label(),
            aside,
            tint,
            help: item.help().to_owned(),
            picture: item.picture(),
            item: Some(item),
        }
    };
    found.into_iter().map(entry).collect()
}

fn nodes(editor: &EditorContext, query: &str) -> Vec<Entry> {
    let cards = editor.view.canvas.board.cards.iter().map(|card| {
        let kind = card.descriptor.map(|kind| kind.kind.to_owned());
        (card, [&card.name, &card.title, &card.subtitle].into_iter().cloned().chain(kind).collect())
    });
    let entries = ranked(query, cards).into_iter().take(MOST_FOUND).map(|Found { item: card, .. }| Entry {
        label: card.name.clone(),
        aside: if card.subtitle.is_empty() { &card.title } else { &card.subtitle }.chars().take(24).collect(),
        tint: theme::of_card(card),
        help: card.key_values.clone(),
        picture: card.thumbnail.clone(),
        item: None,
    });
    entries.collect()
}
