//! What one node shows on the canvas, and where its parts are.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use egui_graph::NodeId;
use graph_eval::Type;
use graph_eval::authoring::kinds::{Descriptor, Role};
use graph_eval::authoring::values::Link;

use crate::derived::Source;

pub const WIDTH: f32 = 116.0;
pub const HEADER: f32 = 32.0;
const PICTURE: f32 = 96.0;
const VALUE: f32 = 24.0;
pub const KNOT: f32 = 20.0;
const ROW: f32 = 18.0;
const FOOTER: f32 = 14.0;
const PADDING: f32 = 3.0;
/// The card is painted this much wider than the area that drags it, so that a whole pin starts a wire.
pub const OVERHANG: f32 = 7.0;

pub struct Card {
    pub id: NodeId,
    pub name: String,
    /// The name that the artist gave it, or else what it does.
    pub title: String,
    /// What it does, unless the title says so.
    pub subtitle: String,
    pub key_values: String,
    pub role: Role,
    pub descriptor: Option<&'static Descriptor>,
    pub thumbnail: Source,
    pub face: Face,
    /// Where the area that drags it starts.
    pub at: Pos2,
    pub inputs: Vec<Pin>,
    /// How many inputs show while it is not open.
    pub usual_inputs: usize,
    pub main_input: Option<usize>,
    pub outputs: Vec<Pin>,
    pub problem: Option<String>,
    pub is_open: bool,
    pub is_bypassed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Picture,
    /// The same everywhere.
    Value(Type),
    /// No more than a bend in a wire.
    Knot,
}

pub struct Pin {
    pub name: String,
    pub ty: Type,
    pub help: String,
    pub link: Option<Link>,
    pub is_resampled: bool,
}

impl Pin {
    pub fn plain(name: &str, ty: Type, help: &str) -> Self {
        Self { name: name.to_owned(), ty, help: help.to_owned(), link: None, is_resampled: false }
    }
}

impl Card {
    pub fn new(name: &str, thumbnail: Source) -> Self {
        Self {
            id: NodeId::new(name),
            name: name.to_owned(),
            title: name.to_owned(),
            subtitle: String::new(),
            key_values: String::new(),
            role: Role::Compute,
            descriptor: None,
            thumbnail,
            face: Face::Picture,
            at: Pos2::ZERO,
            inputs: Vec::new(),
            usual_inputs: 0,
            main_input: None,
            outputs: Vec::new(),
            problem: None,
            is_open: false,
            is_bypassed: false,
        }
    }

    /// Whether it is an Output that no node reads.
    pub fn is_result(&self) -> bool {
        self.outputs.is_empty()
    }

    pub fn shown_inputs(&self) -> usize {
        if self.is_open { self.inputs.len() } else { self.usual_inputs }
    }

    /// From the top to the first row of pins.
    fn head(&self) -> f32 {
        match self.face {
            Face::Picture => HEADER + PICTURE + PADDING,
            Face::Value(_) => HEADER + VALUE + PADDING,
            Face::Knot => (KNOT - ROW) / 2.0,
        }
    }

    pub fn area(&self) -> Rect {
        let rows = self.shown_inputs().max(self.outputs.len()) as f32;
        let foot = if self.usual_inputs < self.inputs.len() { FOOTER } else { PADDING };
        Rect::from_min_size(
            self.at,
            if self.face == Face::Knot {
                Vec2::splat(KNOT)
            } else {
                vec2(WIDTH, self.head() + ROW * rows + foot)
            },
        )
    }

    pub fn painted_area(&self) -> Rect {
        self.area().expand2(vec2(OVERHANG, 0.0))
    }

    /// Where the picture or the value goes, between the header and the pins.
    pub fn face_area(&self) -> Rect {
        let area = self.painted_area();
        Rect::from_x_y_ranges(area.x_range(), area.top() + HEADER..=area.top() + self.head() - PADDING)
    }

    /// The strip that has the key values, and shows or hides the spare inputs.
    pub fn footer(&self) -> Option<Rect> {
        (self.usual_inputs < self.inputs.len()).then(|| self.area().with_min_y(self.area().bottom() - FOOTER))
    }

    pub fn pin_position(&self, pin: usize, is_input: bool) -> Pos2 {
        let area = self.painted_area();
        pos2(
            if is_input { area.left() } else { area.right() },
            area.top() + self.head() + ROW * (pin as f32 + 0.5),
        )
    }
}
