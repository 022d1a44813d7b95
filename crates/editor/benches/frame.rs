//! Races the editor's whole frame against a bare `egui_graph` canvas with as many plain nodes, and a frame in which
//! a slider is dragged against an idle one.

#[path = "../tests/editor/headless.rs"]
mod headless;

use std::fmt::Write;
use std::time::{Duration, Instant};

use editor::app::{App, Launch};
use eframe::egui::{self, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use egui_graph::NodeId;
use egui_graph::edge::Edge;
use egui_graph::node::Node;

const NODES: usize = 500;
const COLUMNS: usize = 25;
const FRAMES: usize = 200;
/// Frames come no faster than a display shows them, which leaves the workers their time.
const REFRESH: Duration = Duration::from_micros(16_667);
/// Idle and dragging frames take turns, this many at a time.
const TURN: usize = 40;

fn place(node: usize) -> Pos2 {
    pos2((node % COLUMNS) as f32 * 170.0, (node / COLUMNS) as f32 * 200.0)
}

/// Rows that each start with a noise and pass it along.
fn graph() -> String {
    let (mut nodes, mut layout) = (String::new(), String::new());
    for node in 0..NODES {
        let _ = match node % COLUMNS {
            0 => writeln!(nodes, r#""n{node}": Perlin(seed: {node}),"#),
            _ => writeln!(nodes, r#""n{node}": Levels(value: Link("n{}"), gamma: 1.05),"#, node - 1),
        };
        let _ = writeln!(layout, r#""n{node}": ({}, {}),"#, place(node).x, place(node).y);
    }
    format!(
        r#"(nodes: {{ {nodes} "color": Output(value: Link("n24")) }}, layout: {{ {layout} "color": (0, -200) }})"#
    )
}

fn bare(ui: &mut egui::Ui, view: &mut egui_graph::View) {
    // Wires are as fine as the editor draws them.
    let step = 4.0 * view.scene_rect.width() / ui.available_width();
    let id = |node: usize| NodeId::from_u64(node as u64);
    egui_graph::Graph::new("bare").zoom_range(0.08..=1.0).dot_grid(false).show(view, ui, |ui, show| {
        show.nodes(ui, |nodes, ui| {
            for node in 0..NODES {
                let widget = Node::from_id(id(node)).inputs(1).outputs(1);
                widget
                    .show_or_cull(nodes, ui, |context| context.framed(|ui, _| ui.label(format!("n{node}"))));
            }
        })
        .edges(ui, |edges, ui| {
            for node in (0..NODES).filter(|node| node % COLUMNS > 0) {
                Edge::new((id(node - 1), 0), (id(node), 0), &mut false)
                    .distance_per_point(step)
                    .show(edges, ui);
            }
        });
    });
}

/// All that the UI thread does before the GPU takes over.
fn frame(context: &egui::Context, events: Vec<Event>, show: impl FnMut(&mut egui::Ui)) -> Duration {
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
        events,
        ..Default::default()
    };
    let start = Instant::now();
    let mut output = context.run_ui(input, show);
    output.textures_delta.clear();
    std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
    start.elapsed()
}

fn median(mut times: Vec<Duration>) -> f64 {
    let middle = times.len() / 2;
    times.select_nth_unstable(middle).1.as_secs_f64() * 1e3
}

fn mean(times: &[Duration]) -> f64 {
    times.iter().sum::<Duration>().as_secs_f64() * 1e3 / times.len() as f64
}

/// The editor, in its own context.
struct Ours {
    context: egui::Context,
    app: App,
}

impl Ours {
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        frame(&self.context, events, |ui| self.app.frame(ui))
    }

    fn paced_frame(&mut self, pointer: Pos2) -> Duration {
        let time = self.frame(vec![Event::PointerMoved(pointer)]);
        std::thread::sleep(REFRESH.saturating_sub(time));
        time
    }

    fn settle(&mut self, pointer: Pos2) {
        let mut quiet = 0;
        while quiet < 10 {
            self.paced_frame(pointer);
            quiet = if self.app.is_busy() { 0 } else { quiet + 1 };
        }
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.frame(vec![Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }]);
    }

    /// The middle of the widget that a screen reader calls this.
    fn find(&mut self, label: &str) -> Option<Pos2> {
        self.context.enable_accesskit();
        let input = RawInput { screen_rect: Some(self.context.content_rect()), ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.app.frame(ui));
        output.textures_delta.clear();
        self.context.disable_accesskit();
        let nodes = output.platform_output.accesskit_update?.nodes;
        let bounds = nodes.iter().find(|(_, node)| node.label() == Some(label))?.1.bounds()?;
        Some(pos2(bounds.x0.midpoint(bounds.x1) as f32, bounds.y0.midpoint(bounds.y1) as f32))
    }

    /// The times of idle frames and of those of a drag, and how many graphs the drag made.
    fn drag(&mut self, slider: Pos2) -> ([Vec<Duration>; 2], usize) {
        let (mut times, mut texts) = ([Vec::new(), Vec::new()], std::collections::HashSet::new());
        let swing = |step: usize| slider + vec2(8.0 + (step % TURN) as f32 * 2.0, 0.0);
        for first in (0..FRAMES).step_by(TURN) {
            self.settle(slider);
            times[0].extend((first..first + TURN).map(|step| self.paced_frame(swing(step))));
            self.button(slider, true);
            for step in first..first + TURN {
                times[1].push(self.paced_frame(swing(step)));
                texts.insert((first, self.app.tab.document.graph().text().to_owned()));
            }
            self.button(slider, false);
            // Or the value would creep to the end of its range.
            let (key, modifiers) = (egui::Key::Z, Modifiers::COMMAND);
            self.frame(vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }]);
        }
        (times, texts.len())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("large.ron");
    std::fs::write(&path, graph())?;
    let [context, theirs] = [(); 2].map(|()| egui::Context::default());
    let app = App::new(&context, &headless::window()?, Launch { graph: Some(path), ..Launch::default() });
    let mut ours = Ours { context, app };
    // Only the UI thread is timed, and a software driver's 3D view would take both cores from it.
    ours.app.preferences.panels = editor::storage::Panels::large_canvas();
    ours.app.tab.view.select(vec![format!("n{}", NODES / 2)]);
    let layout = (0..NODES).map(|node| (NodeId::from_u64(node as u64), place(node))).collect();
    let mut view = egui_graph::View { layout, ..Default::default() };
    let pointer = |step: usize| pos2(700.0 + (step % 50) as f32, 500.0);

    for (name, zoom) in [("all", 1.0), ("half", 2.4), ("close", 10.0)] {
        ours.settle(pointer(0));
        ours.frame(vec![Event::Zoom(zoom)]);
        ours.settle(pointer(0));
        // The bare canvas gets the same area and view, so it draws the same nodes.
        let canvas = &ours.app.tab.view.canvas;
        let area = canvas.area().ok_or("the canvas is not shown")?;
        view.scene_rect = Rect::from_min_max(canvas.to_scene(area.min), canvas.to_scene(area.max));
        let mut times = [Vec::new(), Vec::new()];
        for moved in (0..FRAMES).map(|step| vec![Event::PointerMoved(pointer(step))]) {
            times[0].push(ours.frame(moved.clone()));
            times[1].push(frame(&theirs, moved, |ui| {
                drop(ui.scope_builder(egui::UiBuilder::new().max_rect(area), |ui| bare(ui, &mut view)))
            }));
        }
        let ([editor, bare], zoom) = (times.map(median), area.width() / view.scene_rect.width());
        println!("{name} zoom={zoom:.2} editor={editor:.2}ms bare={bare:.2}ms ratio={:.2}", bare / editor);

        let slider = ours.find("Frequency").ok_or("the slider is not shown")?;
        let (times, graphs) = ours.drag(slider);
        assert!(graphs > FRAMES / 4, "the drag made only {graphs} graphs");
        let (of_means, [idle, dragging]) = (mean(&times[0]) / mean(&times[1]), times.map(median));
        println!(
            "{name} idle={idle:.2}ms dragging={dragging:.2}ms ratio={:.2} of_means={of_means:.2} graphs={graphs}",
            idle / dragging
        );
    }
    Ok(())
}
