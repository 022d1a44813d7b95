use eframe::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};
use graph_eval::Type;
use graph_eval::authoring::kinds::{Category, Role};
use graph_eval::authoring::values::Note;

use super::widgets;
use crate::view::canvas::card::Card;

pub struct Colors {
    pub canvas: Color32,
    pub panel: Color32,
    pub card: Color32,
    /// Buttons and number fields.
    pub control: Color32,
    pub line: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub strong: Color32,
    pub selection: Color32,
    pub accent: Color32,
    pub good: Color32,
    pub problem: Color32,
    /// Float, Vec2, Vec3, Vec4 and Color.
    types: [Color32; 5],
}

const fn rgb(hex: u32) -> Color32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

const DARK: Colors = Colors {
    canvas: rgb(0x16181d),
    panel: rgb(0x21242b),
    card: rgb(0x2b2f38),
    control: rgb(0x333843),
    line: rgb(0x3a404c),
    text: rgb(0xcfd4de),
    faint: rgb(0x8d95a5),
    strong: rgb(0xffffff),
    selection: rgb(0x3d5f94),
    accent: rgb(0xf2b84b),
    good: rgb(0x72d19a),
    problem: rgb(0xff7a70),
    types: [rgb(0xa9b1c0), rgb(0x62c9c3), rgb(0x8f9bff), rgb(0xd98ff0), rgb(0xe8cf5a)],
};

const LIGHT: Colors = Colors {
    canvas: rgb(0xdcdfe5),
    panel: rgb(0xf3f4f7),
    card: rgb(0xfdfdfe),
    control: rgb(0xdfe2e9),
    line: rgb(0xbfc4cf),
    text: rgb(0x2a2f3a),
    faint: rgb(0x636b7b),
    strong: rgb(0x0c0e12),
    selection: rgb(0xa9c6f2),
    accent: rgb(0xc76f00),
    good: rgb(0x1b7f48),
    problem: rgb(0xc62f24),
    types: [rgb(0x687184), rgb(0x15878a), rgb(0x5560d8), rgb(0xa347c2), rgb(0xa88400)],
};

pub fn colors(ui: &egui::Ui) -> &'static Colors {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Colors {
    pub fn of_type(&self, ty: Type) -> Color32 {
        self.types[if ty == Type::Color { 4 } else { ty.components() - 1 }]
    }
}

pub fn install(context: &egui::Context) {
    for (theme, colors) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        context.style_mut_of(theme, |style| {
            style.spacing.item_spacing = vec2(6.0, 4.0);
            style.spacing.button_padding = vec2(6.0, 2.0);
            style.spacing.interact_size.y = 20.0;
            style.interaction.selectable_labels = false;
            style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
            style.text_styles.insert(TextStyle::Heading, FontId::proportional(15.0));
            paint_with(&mut style.visuals, colors);
        });
    }
}

fn paint_with(visuals: &mut egui::Visuals, colors: &Colors) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (colors.panel, colors.panel, colors.canvas);
    (visuals.error_fg_color, visuals.warn_fg_color, visuals.weak_text_color) =
        (colors.problem, colors.accent, Some(colors.faint));
    visuals.window_stroke = Stroke::new(1.0, colors.line);
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (colors.selection, colors.strong);

    let widgets = &mut visuals.widgets;
    (widgets.noninteractive.bg_stroke.color, widgets.noninteractive.fg_stroke.color) =
        (colors.line, colors.text);
    let lit = colors.control.lerp_to_gamma(colors.text, 0.12);
    let states = [
        (&mut widgets.inactive, colors.control, colors.text),
        (&mut widgets.hovered, lit, colors.strong),
        (&mut widgets.active, lit, colors.strong),
        (&mut widgets.open, lit, colors.strong),
    ];
    for (state, fill, text) in states {
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, text);
        (state.corner_radius, state.expansion, state.bg_stroke) = (CornerRadius::same(4), 0.0, Stroke::NONE);
    }
}

/// Dark enough for white text in either theme.
pub fn of_category(category: Category) -> Color32 {
    rgb(match category {
        Category::Noise => 0x2c7369,
        Category::Layers => 0x35629a,
        Category::Space => 0x62509c,
        Category::Time => 0x814b91,
        Category::Patterns => 0x32754b,
        Category::Adjust => 0x2f6c83,
        Category::Filters => 0x7d6b2a,
        Category::Surface => 0x965638,
        Category::Shapes => 0x55733a,
        Category::Math => 0x525b6d,
        Category::Color => 0x916626,
        Category::Graph => 0x924457,
        Category::Parts => 0x8a4a78,
    })
}

/// What a graph takes and gives, and the graphs inside it, have brighter colours than any family.
pub fn of_role(role: Role) -> Option<Color32> {
    match role {
        Role::Param => Some(rgb(0x3d8c2f)),
        Role::Input => Some(rgb(0x0f8a8a)),
        Role::Output => Some(rgb(0xc23f38)),
        Role::Subgraph => Some(rgb(0x5552cc)),
        Role::Compute | Role::Reroute => None,
    }
}

pub fn of_card(card: &Card) -> Color32 {
    match card.descriptor.filter(|_| !card.is_bypassed).map(|descriptor| descriptor.category) {
        Some(Category::Graph) => of_role(card.role).unwrap_or(of_category(Category::Math)),
        Some(category) => of_category(category),
        None => Color32::from_gray(84),
    }
}

pub fn of_note(note: &Note, colors: &Colors) -> Color32 {
    note.color.map_or(colors.selection, widgets::on_screen)
}
