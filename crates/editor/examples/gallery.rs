//! Draws the 3D view with no window.
//!
//! `cargo run --release --example gallery` renews the lit pictures of the gallery page and of the start screen.
//! `cargo run --release --example gallery -- GRAPH SHAPE FILE.png` draws one graph.

#[path = "../tests/editor/headless.rs"]
mod headless;
#[path = "../tests/editor/read_back.rs"]
mod read_back;

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use editor::derived::{Background, Derived, Graphics, Material, Quality, Request, Scene, Shape};
use editor::document::TEMPLATES;
use eframe::egui;
use graph_eval::Graph;
use graph_eval::authoring::Scope;
use graph_eval::authoring::files::Place;
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::showcase::is_shown_in_3d;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, Rgba, RgbaImage, imageops};

const GALLERY_SIDE: u32 = 256;
const TEMPLATE_SIDE: u32 = 256;
const SINGLE_SIDE: u32 = 512;
const SUPERSAMPLING: u32 = 2;
const QUALITY: u8 = 85;
const GROUND: [u8; 3] = [38, 41, 49];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let context = egui::Context::default();
    let graphics = Graphics::new(&context, &headless::window()?);
    let mut derived = Derived::new(&Background { context, has_threads: true }, graphics);
    derived.stage.quality = Quality::FULL;
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [] => renew(&mut derived),
        [graph, shape, file] => {
            let named = Shape::ALL.into_iter().find(|own| format!("{own:?}").eq_ignore_ascii_case(shape));
            let scene = Scene { shape: Some(named.ok_or("there is no such shape")?), ..Scene::default() };
            Ok(draw(&mut derived, Graph::open(Place::of_argument(graph.as_ref())?)?, scene, SINGLE_SIDE)?
                .save(file)?)
        }
        _ => Err("give no arguments, or GRAPH SHAPE FILE.png".into()),
    }
}

fn renew(derived: &mut Derived) -> Outcome<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for template in &TEMPLATES {
        // A sprite is seen head on.
        let flat = Scene {
            shape: Some(Shape::Plane),
            yaw: 0.0,
            pitch: Some(1.55),
            zoom: 1.4,
            exposure: 0.6,
            ..Scene::default()
        };
        let scene = if template.name == "effect" { flat } else { Scene::default() };
        let picture = draw(derived, Graph::parse(template.text)?, scene, TEMPLATE_SIDE)?;
        picture.save(root.join(format!("graphs/templates/{}.png", template.name.replace(' ', "-"))))?;
    }
    let folder = root.join("../../docs/images/3d");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    for example in graph_eval::examples().filter(|&example| is_shown_in_3d(example)) {
        let picture = draw(derived, Graph::example(example.name)?, Scene::default(), GALLERY_SIDE)?;
        let file = File::create(folder.join(format!("{}.jpg", example.name)))?;
        JpegEncoder::new_with_quality(file, QUALITY)
            .encode_image(&DynamicImage::from(picture).into_rgb8())?;
    }
    Ok(())
}

fn draw(derived: &mut Derived, graph: Graph, scene: Scene, side: u32) -> Outcome<RgbaImage> {
    let root = Scope::root(&Arc::new(graph));
    let output = root.contents().nodes_with(Role::Output).next().ok_or("the graph has no Output")?;
    let (material, large) =
        (Material::of(&root, &root.subject(output.first_port().id()), false), side * SUPERSAMPLING);
    // Until the maps are whole, a picture of one pixel is enough.
    for pixels in [1, large as usize] {
        let request = Request { material: &material, scene, pixels: [pixels; 2], z: 0.0, time: 1.0 };
        loop {
            derived.begin_frame();
            derived.stage.update(&mut derived.pictures, &request);
            derived.end_frame();
            if !derived.is_busy() {
                break;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }
    if let Some(failure) = derived.stage.failure.as_deref().or(derived.graphics.failure()) {
        return Err(failure.into());
    }
    let screen = derived.stage.screen.as_ref().ok_or("nothing was drawn")?;
    let pixels: Vec<[u8; 4]> = read_back::read_back(&derived.graphics, &screen.texture);
    let on_ground = RgbaImage::from_fn(large, large, |x, y| {
        let pixel = pixels[(y * large + x) as usize];
        let behind =
            |channel: usize| (f32::from(GROUND[channel]) * (1.0 - f32::from(pixel[3]) / 255.0)) as u8;
        let [red, green, blue] = [0, 1, 2].map(|channel| pixel[channel].saturating_add(behind(channel)));
        Rgba([red, green, blue, u8::MAX])
    });
    Ok(imageops::thumbnail(&on_ground, side, side))
}
