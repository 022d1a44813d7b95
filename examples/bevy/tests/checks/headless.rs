//! A Bevy app with no window, whose frames can be read back.

use std::sync::mpsc;

use bevy::app::Plugins;
use bevy::camera::RenderTarget;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use image::RgbaImage;

/// Where the app finds assets, and where frames are left to be looked at.
pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
/// How many frames anything may take before a check gives up.
const PATIENCE: usize = 200;
/// An entity that is spawned or changed is drawn within this many frames.
const LATENCY: usize = 3;

/// An app with these plugins, whose start-up systems have run.
pub fn app<M>(plugins: impl Plugins<M>) -> App {
    let mut defaults = DefaultPlugins
        .set(AssetPlugin { file_path: SCRATCH.to_owned(), ..default() })
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<PipelinedRenderingPlugin>()
        .disable::<WinitPlugin>();
    // A process has one logger.
    if bevy::log::tracing::dispatcher::has_been_set() {
        defaults = defaults.disable::<LogPlugin>();
    }
    let mut app = App::new();
    app.add_plugins(defaults).add_plugins(plugins);
    app.finish();
    app.cleanup();
    update(&mut app);
    app
}

/// Runs one frame to its end.
pub fn update(app: &mut App) {
    app.update();
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
    assert_eq!(app.should_exit(), None, "Bevy's renderer failed");
}

/// What the app's one camera sees, once every shader is ready. It is also saved as `NAME.png`.
pub fn draw(app: &mut App, name: &str, [width, height]: [u32; 2]) -> RgbaImage {
    let world = app.world_mut();
    let target =
        world.add_asset(Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None));
    let camera = world.query_filtered::<Entity, With<Camera3d>>().single(world).unwrap();
    world.entity_mut(camera).insert(RenderTarget::from(target.clone()));
    wait_for_pipelines(app);

    let (sender, frames) = mpsc::channel();
    app.world_mut().spawn(Screenshot::image(target)).observe(move |captured: On<ScreenshotCaptured>| {
        sender.send(captured.image.data.clone().unwrap()).unwrap();
    });
    let pixels = (0..PATIENCE).find_map(|_| {
        update(app);
        frames.try_recv().ok()
    });
    let frame = RgbaImage::from_raw(width, height, pixels.expect("no frame came back")).unwrap();
    frame.save(format!("{SCRATCH}/{name}.png")).unwrap();
    frame
}

fn wait_for_pipelines(app: &mut App) {
    let mut frames_ready = 0;
    for _ in 0..PATIENCE {
        update(app);
        let cache = app.sub_app(RenderApp).world().resource::<PipelineCache>();
        frames_ready = if cache.waiting_pipelines().next().is_none() { frames_ready + 1 } else { 0 };
        if frames_ready == LATENCY {
            for pipeline in cache.pipelines() {
                if let CachedPipelineState::Err(error) = &pipeline.state {
                    panic!("a shader does not compile: {error}");
                }
            }
            return;
        }
    }
    panic!("a pipeline is still waiting for its shader");
}
