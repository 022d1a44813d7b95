//! An editor in a headless window, and the gestures that tests make in it.

use std::path::PathBuf;
use std::time::Duration;

use editor::app::{App, Launch, PREVIEW};
use editor::derived::{ScreenTexture, Slot};
use editor::storage::Panels;
use eframe::egui::{
    Color32, ColorImage, Event, Id, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Vec2, vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use graph_eval::authoring::Contents;
use graph_eval::authoring::draw::eight_bit_levels;
use graph_eval::internal::Raster;
use graph_eval::{Graph, Type};

use crate::headless;
use crate::read_back::read_back;

pub const CONTROL: Modifiers = Modifiers::COMMAND;
pub const BOTH: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub const CHAIN: &str = r#"// Kept.
(
    settings: (size: 64),
    nodes: {
        "noise": ValueNoise(frequency: 4.0),
        "odd": Unknown(a: 1),
        "out": Output(value: Link("noise")),
    },
    layout: {"noise": (0, 0), "odd": (0, 300), "out": (500, 0)},
)
"#;

pub struct Editor {
    pub harness: Harness<'static, App>,
    pub folder: tempfile::TempDir,
    /// What it last put on the clipboard.
    pub copied: String,
}

impl Editor {
    pub fn on(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("graph.ron"), text).unwrap();
        Self::start(folder, true)
    }

    /// On `graph.ron` in the folder, or with no argument.
    pub fn start(folder: tempfile::TempDir, has_file: bool) -> Self {
        let graph = has_file.then(|| folder.path().join("graph.ron"));
        Self::launch(folder, Launch { graph, ..Launch::default() })
    }

    /// Its pictures are worked out on the GPU, even by a software driver, unless it is resumed.
    pub fn launch(folder: tempfile::TempDir, launch: Launch) -> Self {
        let (home, is_resumed) = (folder.path().join("home"), !launch.resumed.is_empty());
        let is_first_run = !home.exists();
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 20.0);
        let harness = builder.build_eframe(|creation| {
            let mut app = App::new(
                &creation.egui_ctx,
                &headless::window().unwrap(),
                Launch { home: Some(home), ..launch },
            );
            if !is_resumed {
                app.derived.graphics.set_evaluates(true);
            }
            if is_first_run {
                app.preferences.panels = Panels::large_canvas();
            }
            app
        });
        let mut editor = Self { harness, folder, copied: String::new() };
        editor.settle();
        editor
    }

    /// Ends it with no chance to ask or to tidy up, and starts it again.
    pub fn kill_and_restart(self) -> Self {
        drop(self.harness);
        Self::start(self.folder, true)
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn graph(&self) -> &Graph {
        self.app().tab.document.graph()
    }

    pub fn contents(&self) -> Contents<'_> {
        self.app().tab.document.contents()
    }

    pub fn text(&self) -> String {
        self.graph().text().to_owned()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    pub fn assert_has(&self, parts: &[&str]) {
        assert!(parts.iter().all(|part| self.text().contains(part)), "{parts:?} in {}", self.text());
    }

    pub fn step(&mut self) {
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.copied.clone_from(text);
            }
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..60_000 {
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(5));
            self.step();
        }
        panic!("it never happened");
    }

    /// Steps until all that is drawn or written in the background has caught up.
    #[track_caller]
    pub fn settle(&mut self) {
        for _ in 0..2 {
            (0..2).for_each(|_| self.step());
            self.wait_until(|editor| !editor.app().is_busy());
        }
        self.step();
        assert_eq!(self.app().derived.graphics.failure(), None);
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.step();
    }

    pub fn hover(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        (0..2).for_each(|_| self.step());
    }

    /// Presses the button and moves, without letting go.
    pub fn hold(&mut self, from: Pos2, to: Pos2) {
        self.hover(from);
        self.button(from, PointerButton::Primary, true);
        (1..=3).for_each(|step| self.hover(from.lerp(to, step as f32 / 3.0)));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hold(from, to);
        self.button(to, PointerButton::Primary, false);
        self.settle();
    }

    pub fn click_at(&mut self, at: Pos2, button: PointerButton, times: usize) {
        // Long enough after the last click not to count as its second.
        (0..8).for_each(|_| self.hover(at));
        (0..2 * times).for_each(|turn| self.button(at, button, turn % 2 == 0));
        self.settle();
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        let mut all = self.harness.query_all_by_label(label).collect::<Vec<_>>();
        all.pop().unwrap_or_else(|| panic!("nothing is labelled {label:?}")).rect()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.rect(label).center(), PointerButton::Primary, 1);
    }

    /// For a label that several widgets have.
    #[track_caller]
    pub fn click_where(&mut self, label: &str, is_meant: impl Fn(&Rect) -> bool) {
        let area = self.harness.query_all_by_label(label).map(|node| node.rect()).find(is_meant).unwrap();
        self.click_at(area.center(), PointerButton::Primary, 1);
    }

    /// What a box or a menu holds.
    #[track_caller]
    pub fn value_of(&self, label: &str) -> String {
        self.harness.query_all_by_label(label).last().unwrap().value().unwrap()
    }

    /// Clicks, and does not wait for what that starts.
    #[track_caller]
    pub fn tap(&mut self, label: &str) {
        let at = self.rect(label).center();
        self.hover(at);
        [true, false].into_iter().for_each(|pressed| self.button(at, PointerButton::Primary, pressed));
        self.hover(at);
    }

    #[track_caller]
    pub fn menu(&mut self, title: &str, item: &str) {
        self.click(title);
        self.click_at(self.harness.get_by_label_contains(item).rect().center(), PointerButton::Primary, 1);
    }

    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    pub fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.event(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers });
        self.step();
        self.harness.event(Event::Key { key, physical_key: None, pressed: false, repeat: false, modifiers });
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    /// Types over what is in the focused box.
    pub fn enter(&mut self, text: &str) {
        self.keys(CONTROL, Key::A);
        self.send(Event::Text(text.to_owned()));
        self.key(Key::Enter);
    }

    #[track_caller]
    pub fn fill_in(&mut self, label: &str, text: &str) {
        if !self.harness.ctx.content_rect().shrink(24.0).contains(self.rect(label).center()) {
            self.harness.query_all_by_label(label).last().unwrap().scroll_to_me();
            (0..12).for_each(|_| self.step());
        }
        self.click(label);
        self.enter(text);
    }

    /// From the top left of a node, in the canvas's own units.
    #[track_caller]
    pub fn near(&self, node: &str, offset: Vec2) -> Pos2 {
        let canvas = &self.app().tab.view.canvas;
        canvas.to_screen(canvas.card_area(node).unwrap().min + offset)
    }

    #[track_caller]
    pub fn header(&self, node: &str) -> Pos2 {
        self.near(node, vec2(58.0, 16.0))
    }

    #[track_caller]
    pub fn pin(&self, node: &str, pin: &str, is_input: bool) -> Pos2 {
        let canvas = &self.app().tab.view.canvas;
        canvas.to_screen(canvas.pin_position(node, pin, is_input).unwrap())
    }

    #[track_caller]
    pub fn select(&mut self, node: &str) {
        self.click_at(self.header(node), PointerButton::Primary, 1);
    }

    /// Drags a box from one node to another.
    pub fn select_between(&mut self, first: &str, last: &str) {
        self.drag(self.near(first, vec2(-14.0, -14.0)), self.header(last));
    }

    /// From a node's first output onto another's picture.
    pub fn wire(&mut self, from: &str, to: &str) {
        let port = self.contents().find(from).unwrap().first_port().name();
        self.drag(self.pin(from, port, false), self.near(to, vec2(58.0, 60.0)));
    }

    /// With nothing selected for it to follow.
    pub fn add(&mut self, search: &str, at: Pos2) {
        self.click_at(at, PointerButton::Primary, 1);
        self.key(Key::Tab);
        self.enter(search);
    }

    pub fn preview(&self) -> &Slot {
        self.app().derived.pictures.slot(Id::new(PREVIEW)).unwrap()
    }

    /// The first component of each of the preview's samples, and their width and height.
    pub fn values(&self) -> (Vec<f32>, [usize; 2]) {
        let picture = self.preview().picture.as_ref().unwrap();
        let values: Vec<[f32; 4]> = read_back(&self.app().derived.graphics, &picture.values);
        (values.iter().map(|value| value[0]).collect(), picture.size())
    }

    pub fn pixels_of(&self, screen: &ScreenTexture) -> ColorImage {
        let pixels: Vec<[u8; 4]> = read_back(&self.app().derived.graphics, &screen.texture);
        let colors = pixels.iter().map(|&[r, g, b, alpha]| Color32::from_rgba_premultiplied(r, g, b, alpha));
        ColorImage::new([screen.size().x as usize, screen.size().y as usize], colors.collect())
    }

    /// The 2D view.
    #[track_caller]
    pub fn image(&self) -> ColorImage {
        self.pixels_of(
            &self.preview().screen.as_ref().unwrap_or_else(|| panic!("{:?}", self.preview().failure())).1,
        )
    }

    /// The 3D view.
    #[track_caller]
    pub fn stage(&self) -> ColorImage {
        let stage = &self.app().derived.stage;
        assert_eq!(stage.failure, None);
        self.pixels_of(stage.screen.as_ref().unwrap())
    }

    #[track_caller]
    pub fn assert_preview_shows(&self, graph: &Graph, output: &str) {
        let shown = self.image();
        assert!(shown.size[0] >= 300 && shown.size[0] == shown.size[1], "{:?}", shown.size);
        let program = graph.compile_for_size(output, shown.size.map(|side| side as u32)).unwrap();
        let ty = program.value_type();
        let mut values = vec![0.0; shown.pixels.len() * ty.components()];
        program.fill(self.app().tab.view.viewer.time, &mut values);
        let expected = eight_bit_levels(ty, &values);
        let on_screen = |[r, g, b, alpha]: [u8; 4]| match ty {
            Type::Float => Color32::from_gray(r),
            Type::Color => Color32::from_rgba_unmultiplied(r, g, b, alpha),
            _ => Color32::from_rgb(r, g, b),
        };
        let differs = |(pixel, levels): &(&Color32, [u8; 4])| {
            pixel.to_array().into_iter().zip(on_screen(*levels).to_array()).any(|(a, b)| a.abs_diff(b) > 1)
        };
        assert_eq!(shown.pixels.iter().zip(expected).find(differs), None);
    }
}

/// Every output, at a size that shows any change.
pub fn pictures(graph: &Graph) -> Vec<Vec<f32>> {
    // A draft keeps simulations small too.
    let draft = Raster { is_draft: true, ..[12, 12].into() };
    let picture = |output| {
        let program = graph
            .compile_source(graph.output(output).unwrap(), draft)
            .unwrap_or_else(|error| panic!("{error}\n{}", graph.text()));
        let mut values = vec![0.0; 144 * program.value_type().components()];
        program.fill(0.3, &mut values);
        values
    };
    graph.outputs().map(picture).collect()
}
