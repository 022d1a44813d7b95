//! The rows of the texture dialog that hold for every output. Each changes an option only when it is used.

use std::path::{MAIN_SEPARATOR, Path};

use eframe::egui::{self, DragValue};
use graph_eval::Graph;
use graph_eval::authoring::Contents;
use graph_eval::authoring::draw::{Space, image_size};
use graph_eval::texture::{Options, Projection};

use crate::platform::IS_WEB;
use crate::ui::inspector::settings;
use crate::ui::widgets::{choice, named, row};

/// The dialog looks for every file on the disk, so larger batches are for the command line.
const MOST_SEEDS: u32 = 999;
const MOST_TILES_A_SIDE: u32 = 32;
const USUAL_FRAMES: u32 = 16;
const USUAL_MOTION: f32 = 0.05;
pub const ANTI_ALIASING: &str = "Anti-aliasing averages several samples for each pixel.";

pub fn show(ui: &mut egui::Ui, options: &mut Options, graph: &Graph) {
    let size = shape(ui, options, graph);
    animation(ui, options, Contents::of(graph).settings().loop_seconds);
    sheet(ui, options, size[2]);
    quality(ui, options);
    terrain(ui, options, size);
    region(ui, options, size);
    batch(ui, options);
}

/// A path as it is saved, to mean the same on any system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

pub fn start(ui: &mut egui::Ui, options: &mut Options) {
    number(ui, "Start", &mut options.time, 0.0..=settings::MOST_SECONDS, " s");
}

pub fn anti_aliasing(ui: &mut egui::Ui, options: &mut Options) {
    let counts =
        [(1, "No anti-aliasing"), (2, "Anti-alias 2 × 2"), (3, "Anti-alias 3 × 3"), (4, "Anti-alias 4 × 4")];
    options.supersample =
        choice(ui, "Anti-aliasing", &counts, options.supersample, 130.0).unwrap_or(options.supersample);
}

pub fn compression(ui: &mut egui::Ui, options: &mut Options) {
    ui.checkbox(&mut options.compress, "Compress").on_hover_text(
        "Stores DDS and KTX2 as BC4, BC5 or BC7, and floats as BC6H, to save the GPU's memory",
    );
}

/// A tick for an option that has a value only while it is on.
fn switch<'a, T>(ui: &mut egui::Ui, label: &str, option: &'a mut Option<T>, first: T) -> Option<&'a mut T> {
    let mut is_on = option.is_some();
    if ui.checkbox(&mut is_on, label).changed() {
        *option = is_on.then_some(first);
    }
    option.as_mut()
}

fn number<T: egui::emath::Numeric>(
    ui: &mut egui::Ui,
    name: &str,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    unit: &str,
) {
    let speed = if T::INTEGRAL { 0.2 } else { 0.01 };
    named(
        ui.add(DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed).suffix(unit)),
        name,
    );
}

/// Returns the width, the height and the slices. They are saved only if they are not the graph's own.
fn shape(ui: &mut egui::Ui, options: &mut Options, graph: &Graph) -> [u32; 3] {
    let is_map =
        graph.space() == Space::Sphere && options.projection == Projection::Flat && !options.keeps_flat;
    let mut projection = if is_map { Projection::Equirect } else { options.projection };
    let space = if projection == Projection::Equirect { Space::Sphere } else { Space::Flat };
    let before = options.size.unwrap_or_else(|| {
        let [width, height] = image_size(graph.size(), space);
        [width, height, 1]
    });
    let (mut flat, mut slices) = ([before[0], before[1]], (before[2] > 1).then_some(before[2]));
    row(ui, "Size", "Of one frame or face, in pixels.", |ui| {
        settings::pixels(ui, &mut flat);
        if let Some(slices) = switch(ui, "Volume", &mut slices, before[0].min(64)) {
            number(ui, "Slices", slices, 2..=2048, " slices");
        }
    });
    let size = [flat[0], flat[1], slices.unwrap_or(1)];
    options.size = if size == before { options.size } else { Some(size) };
    row(
        ui,
        "Projection",
        "A cube map or a panorama samples the graph on a sphere, for planets and skies.",
        |ui| {
            for (own, label) in [
                (Projection::Flat, "Flat"),
                (Projection::Cube, "Cube map"),
                (Projection::Equirect, "Panorama"),
            ] {
                if ui.selectable_value(&mut projection, own, label).changed() {
                    (options.projection, options.keeps_flat) = (own, own == Projection::Flat);
                }
            }
        },
    );
    size
}

fn animation(ui: &mut egui::Ui, options: &mut Options, loop_seconds: Option<f32>) {
    row(ui, "Time", "One moment, or frames that are spread evenly over a duration.", |ui| {
        start(ui, options);
        let Some(frames) = switch(ui, "Animation", &mut options.frames, USUAL_FRAMES) else {
            return (options.duration, options.motion_vectors) = (None, None);
        };
        number(ui, "Frames", frames, 2..=4096, " frames");
        ui.label("over");
        let mut seconds = options.duration.or(loop_seconds).unwrap_or(settings::USUAL_SECONDS);
        number(ui, "Duration", &mut seconds, 0.01..=settings::MOST_SECONDS, " s");
        options.duration = Some(seconds).filter(|_| Some(seconds) != loop_seconds);
    });
}

fn sheet(ui: &mut egui::Ui, options: &mut Options, slices: u32) {
    let faces = if options.projection == Projection::Cube { 6 } else { slices };
    let cells = if faces > 1 { faces } else { options.frames.unwrap_or(1) };
    if cells == 1 {
        return options.sheet = None;
    }
    row(
        ui,
        "Flipbook",
        "A sheet is filled row by row. Motion vectors let an engine blend its frames.",
        |ui| {
            let columns = f64::from(cells).sqrt().ceil() as u32;
            let square = [columns, cells.div_ceil(columns)];
            if let Some(sheet) = switch(ui, "All in one sheet", &mut options.sheet, square) {
                let fits = sheet[1] == cells.div_ceil(sheet[0].max(1));
                *sheet = if fits { *sheet } else { square };
            }
            if options.frames.is_some()
                && let Some(reach) = switch(ui, "Motion vectors", &mut options.motion_vectors, USUAL_MOTION)
            {
                number(ui, "Longest move", reach, 0.001..=1.0, " of a frame");
            }
        },
    );
}

fn quality(ui: &mut egui::Ui, options: &mut Options) {
    row(ui, "Quality", ANTI_ALIASING, |ui| {
        anti_aliasing(ui, options);
        ui.checkbox(&mut options.dither, "Dither").on_hover_text("Hides banding in files of 8 bits");
        ui.checkbox(&mut options.mips, "Mipmaps").on_hover_text("For DDS and KTX2");
        compression(ui, options);
    });
}

fn terrain(ui: &mut egui::Ui, options: &mut Options, [width, height, slices]: [u32; 3]) {
    let before = options.tiles;
    row(ui, "Terrain", "Tiles share their edges, and need {x} and {y} in the files' name.", |ui| {
        ui.checkbox(&mut options.corners, "A pixel for each vertex")
            .on_hover_text("Puts the outer pixels on the very edges, as a heightmap of 1025 pixels has them");
        for (count, name) in switch(ui, "Cut into tiles", &mut options.tiles, [2, 2])
            .into_iter()
            .flatten()
            .zip(["Tile columns", "Tile rows"])
        {
            number(ui, name, count, 1..=MOST_TILES_A_SIDE, "");
        }
    });
    if let Some([columns, rows]) = options.tiles.filter(|&tiles| Some(tiles) != before) {
        // Each tile has a whole number of cells, and one more pixel closes the last.
        let [width, height] =
            [(width, columns), (height, rows)].map(|(side, tiles)| (side / tiles.max(1)).max(1) * tiles + 1);
        options.size = Some([width, height, slices]);
    }
}

fn region(ui: &mut egui::Ui, options: &mut Options, [width, height, _]: [u32; 3]) {
    row(ui, "Crop", "Left, top, right and bottom, in pixels. It may lie outside the picture.", |ui| {
        let edges = switch(ui, "Only a part", &mut options.region, [0, 0, width as i32, height as i32]);
        for (edge, name) in edges.into_iter().flatten().zip(["Left", "Top", "Right", "Bottom"]) {
            named(ui.add(DragValue::new(edge)), name);
        }
    });
}

fn batch(ui: &mut egui::Ui, options: &mut Options) {
    row(ui, "Batch", "Several seeds need {seed} in the files' name.", |ui| {
        if let Some(seeds) = switch(ui, "Several seeds", &mut options.seeds, 1..=8) {
            let (mut first, mut last) = seeds.clone().into_inner();
            number(ui, "First seed", &mut first, 0..=u32::MAX, "");
            ui.label("to");
            number(ui, "Last seed", &mut last, 0..=u32::MAX, "");
            *seeds = first..=last.clamp(first, first.saturating_add(MOST_SEEDS));
        }
        if !IS_WEB {
            ui.checkbox(&mut options.skip_existing, "Skip files that exist");
        }
    });
}
