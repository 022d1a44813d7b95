//! The forms of the export dialogs. They fill in what the command line's flags do.

use std::path::{Path, PathBuf};

use eframe::egui::{self, DragValue};
use graph_eval::authoring::draw::{Space, image_size};
use graph_eval::authoring::files::{check_shader_path, has_extension, shader_target_of};
use graph_eval::shader::Target;
use graph_eval::texture::{Format, Options, Plan, Projection};

use super::offer::{Offer, verb_for};
use super::path_box::PathBox;
use super::settings;
use super::widgets::{choice, named, row};
use crate::action::Action;
use crate::document::OpenGraph;
use crate::view::View;

/// The dialog looks for every file on the disk, so larger batches are for the command line.
const MOST_SEEDS: u32 = 999;
const MOST_TILES_A_SIDE: u32 = 32;

/// The numbers of files to write and to replace, or the refusal.
type Forecast = Result<[usize; 2], String>;

pub struct TextureForm {
    path: PathBox,
    format: Format,
    options: Options,
    /// What was last planned.
    planned: Option<((PathBuf, Options), Forecast)>,
}

impl TextureForm {
    pub fn new(document: &OpenGraph, folder: &Path, view: &View) -> Box<Self> {
        let (space, format, mut options) = (document.graph().space(), Format::ALL[0], Options::default());
        let [width, height] = image_size(document.graph().size(), space);
        options.projection = if space == Space::Sphere { Projection::Equirect } else { Projection::Flat };
        options.keeps_flat = true;
        (options.size, options.time) = (Some([width, height, 1]), view.viewer.time);
        options.outputs = document.graph().outputs().map(str::to_owned).collect();
        let path = PathBox::new(&folder.join(format!("{{graph}}-{{output}}.{}", format.extension())));
        Box::new(Self { path, format, options, planned: None })
    }

    pub fn show(&mut self, ui: &mut egui::Ui, document: &OpenGraph) -> Offer {
        let help =
            "{graph}, {output}, {seed}, {frame}, {slice}, {face}, {x} and {y} stand for each file's own.";
        let is_accepted = row(ui, "files", help, |ui| self.path.show(ui, self.format.extension(), false));
        if let Some(typed) = Format::of_path(self.path.path()).filter(|&typed| typed != self.format) {
            (self.format, self.options.depth) = (typed, None);
        }
        row(ui, "format", "What each holds is in the manual.", |ui| self.format_and_depth(ui));
        row(ui, "outputs", "Each becomes a texture.", |ui| {
            ui.horizontal_wrapped(|ui| outputs(ui, document, &mut self.options.outputs))
        });
        shape(ui, &mut self.options);
        animation(ui, &mut self.options, document.contents().settings().loop_seconds);
        quality(ui, &mut self.options);
        region(ui, &mut self.options);
        tiles(ui, &mut self.options);
        batch(ui, &mut self.options);

        let request = (self.pattern(), self.options.clone());
        let (_, outcome) = match self.planned.take().filter(|(planned, _)| *planned == request) {
            Some(planned) => self.planned.insert(planned),
            None => self.planned.insert((request.clone(), count_files(document, &request.0, &request.1))),
        };
        match outcome {
            Ok([count, replaced]) => {
                ui.weak(format!("This writes {count} file{}.", if *count == 1 { "" } else { "s" }));
                Offer {
                    buttons: vec![(
                        verb_for(ui, *replaced, "Export"),
                        Action::ExportTextures(request.0, request.1),
                    )],
                    is_accepted,
                }
            }
            Err(reason) => Offer::refusal(ui, reason),
        }
    }

    /// What was typed, with the format's extension if it has none of its own.
    fn pattern(&self) -> PathBuf {
        match Format::of_path(self.path.path()) {
            Some(_) => self.path.path().to_owned(),
            None => self.path.path().with_added_extension(self.format.extension()),
        }
    }

    fn format_and_depth(&mut self, ui: &mut egui::Ui) {
        let formats: Vec<(Format, &str)> =
            Format::ALL.iter().map(|&format| (format, format.name())).collect();
        if let Some(format) = choice(ui, "Format", &formats, self.format, 150.0) {
            self.path.set_path(&self.pattern().with_extension(format.extension()));
            (self.format, self.options.depth) = (format, None);
        }
        let mut depths =
            vec![(None, "Usual depth"), (Some(8), "8 bits"), (Some(16), "16 bits"), (Some(32), "32 bits")];
        depths.retain(|(depth, _)| depth.is_none_or(|depth| self.format.depths().contains(&depth)));
        self.options.depth =
            choice(ui, "Depth", &depths, self.options.depth, 110.0).unwrap_or(self.options.depth);
    }
}

fn count_files(document: &OpenGraph, path: &Path, options: &Options) -> Forecast {
    if options.outputs.is_empty() {
        return Err("No output is chosen.".to_owned());
    }
    let plan =
        Plan::new(document.graph(), document.name(), path, options).map_err(|error| error.to_string())?;
    Ok([plan.paths().count(), plan.paths().filter(|path| !options.skip_existing && path.exists()).count()])
}

fn outputs(ui: &mut egui::Ui, document: &OpenGraph, chosen: &mut Vec<String>) {
    let is_kept = |name: &&str| {
        let mut is_on = chosen.iter().any(|other| other == name);
        ui.checkbox(&mut is_on, *name);
        is_on
    };
    *chosen = document.graph().outputs().filter(is_kept).map(str::to_owned).collect();
}

fn shape(ui: &mut egui::Ui, options: &mut Options) {
    let [width, height, mut slices] = options.size.unwrap_or([1; 3]);
    let mut flat = [width, height];
    row(ui, "size", "Of one frame or face. More than one slice makes a volume.", |ui| {
        settings::pixels(ui, &mut flat);
        named(ui.add(DragValue::new(&mut slices).range(1..=2048).suffix(" deep")), "slices");
    });
    options.size = Some([flat[0], flat[1], slices]);
    row(
        ui,
        "projection",
        "A cube map or a panorama samples the graph on a sphere, for planets and skies.",
        |ui| {
            for (projection, label) in [
                (Projection::Flat, "Flat"),
                (Projection::Cube, "Cube map"),
                (Projection::Equirect, "Panorama"),
            ] {
                ui.selectable_value(&mut options.projection, projection, label);
            }
        },
    );
}

fn animation(ui: &mut egui::Ui, options: &mut Options, loop_seconds: Option<f32>) {
    let (mut frames, mut seconds) =
        (options.frames.unwrap_or(1), options.duration.or(loop_seconds).unwrap_or(settings::USUAL_SECONDS));
    row(ui, "frames", "More than one spreads them over the duration.", |ui| {
        ui.spacing_mut().interact_size.x = 76.0;
        named(ui.add(DragValue::new(&mut frames).range(1..=4096).speed(0.2)), "frames");
        ui.add_enabled(
            frames > 1,
            DragValue::new(&mut seconds)
                .range(0.01..=settings::MOST_SECONDS)
                .speed(0.05)
                .prefix("over ")
                .suffix(" s"),
        );
        let cells = frames * options.size.map_or(1, |size| size[2]);
        let mut is_sheet = options.sheet.is_some();
        ui.add_enabled(cells > 1, egui::Checkbox::new(&mut is_sheet, "In one sheet"))
            .on_hover_text("A flipbook or an atlas, filled row by row");
        let columns = (cells as f32).sqrt().ceil() as u32;
        options.sheet = (is_sheet && cells > 1).then(|| [columns, cells.div_ceil(columns)]);
    });
    (options.frames, options.duration) = (frames > 1).then_some((frames, seconds)).unzip();
    if frames > 1 {
        options.time = 0.0;
    }
}

fn quality(ui: &mut egui::Ui, options: &mut Options) {
    row(ui, "quality", "Samples a side for each pixel, and what else engines ask for.", |ui| {
        let counts = [(1, "1 sample"), (2, "2 × 2"), (3, "3 × 3"), (4, "4 × 4")];
        options.supersample =
            choice(ui, "Samples", &counts, options.supersample.max(1), 84.0).unwrap_or(options.supersample);
        ui.checkbox(&mut options.dither, "Dither").on_hover_text("Hides banding at 8 bits");
        ui.checkbox(&mut options.mips, "Mipmaps").on_hover_text("For DDS and KTX2");
        ui.checkbox(&mut options.corners, "Corners")
            .on_hover_text("Puts the outer pixels on the edges, as terrains want");
    });
}

fn region(ui: &mut egui::Ui, options: &mut Options) {
    row(ui, "region", "Left, top, right and bottom, in pixels. It may lie outside the picture.", |ui| {
        let ([width, height, _], mut is_on) = (options.size.unwrap_or_default(), options.region.is_some());
        ui.checkbox(&mut is_on, "Only a part");
        options.region = is_on.then(|| options.region.unwrap_or([0, 0, width as i32, height as i32]));
        for (edge, name) in options.region.iter_mut().flatten().zip(["left", "top", "right", "bottom"]) {
            named(ui.add(DragValue::new(edge)), name);
        }
    });
}

fn tiles(ui: &mut egui::Ui, options: &mut Options) {
    row(
        ui,
        "tiles",
        "Columns and rows that share their edges. They need {x} and {y} in the files' name.",
        |ui| {
            let mut is_on = options.tiles.is_some();
            ui.checkbox(&mut is_on, "Terrain tiles");
            options.tiles = is_on.then(|| options.tiles.unwrap_or([2, 2]));
            for (count, name) in options.tiles.iter_mut().flatten().zip(["tile columns", "tile rows"]) {
                named(ui.add(DragValue::new(count).range(1..=MOST_TILES_A_SIDE).speed(0.1)), name);
            }
        },
    );
}

fn batch(ui: &mut egui::Ui, options: &mut Options) {
    row(ui, "batch", "Several seeds need {seed} in the files' name.", |ui| {
        let mut is_on = options.seeds.is_some();
        ui.checkbox(&mut is_on, "Seeds");
        let (mut first, mut last) = options.seeds.clone().unwrap_or(1..=8).into_inner();
        named(ui.add_enabled(is_on, DragValue::new(&mut first).speed(0.2)), "first seed");
        named(
            ui.add_enabled(
                is_on,
                DragValue::new(&mut last).range(first..=first.saturating_add(MOST_SEEDS)).speed(0.2),
            ),
            "last seed",
        );
        options.seeds = is_on.then_some(first..=last);
        ui.checkbox(&mut options.skip_existing, "Skip files that exist");
    });
}

pub struct ShaderForm {
    path: PathBox,
    target: Target,
}

impl ShaderForm {
    pub fn new(document: &OpenGraph, folder: &Path) -> Self {
        let target = Target::ALL[0];
        Self {
            path: PathBox::new(&folder.join(format!("{}.{}", document.name(), target.extension()))),
            target,
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, document: &OpenGraph) -> Offer {
        row(ui, "target", "The language, or the place where it is to run.", |ui| {
            for &target in Target::ALL.iter() {
                if ui.selectable_label(target == self.target, target.name()).clicked() {
                    self.path.set_path(&self.file().with_extension(target.extension()));
                    self.target = target;
                }
            }
        });
        let is_accepted = row(ui, "file", "Its name starts the name of every function.", |ui| {
            self.path.show(ui, self.target.extension(), false)
        });
        let path = self.file();
        // GLSL and Shadertoy share an extension.
        if !has_extension(&path, self.target.extension()) {
            self.target = shader_target_of(&path).unwrap_or(self.target);
        }
        if let Err(error) = check_shader_path(&path, document.graph(), self.target) {
            return Offer::refusal(ui, &error.to_string());
        }
        Offer {
            buttons: vec![(
                verb_for(ui, usize::from(path.exists()), "Export"),
                Action::ExportShader(path, self.target),
            )],
            is_accepted,
        }
    }

    /// What was typed, with the target's extension if it has none at all.
    fn file(&self) -> PathBuf {
        match self.path.path().extension() {
            Some(_) => self.path.path().to_owned(),
            None => self.path.path().with_extension(self.target.extension()),
        }
    }
}
