//! The `noiseloom-editor` program.

// Otherwise Windows opens a console beside the window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use editor::app::App;
use eframe::egui;
use graph_eval::authoring::files::{abandon_unfinished_files, tidy_up_on_signals};

/// Edits Noiseloom graphs, with a live preview.
#[derive(Parser)]
#[command(
    name = "noiseloom-editor",
    version,
    after_help = "Examples:
  noiseloom-editor rock.ron
  noiseloom-editor fire"
)]
struct Arguments {
    /// A RON file or, failing that, the name of a built-in example
    graph: Option<PathBuf>,
}

/// Runs however the program exits: by a return, a panic, or a call to `exit`, such as Xlib makes when the display
/// goes. It uses nothing that is gone by then, only a lock and the file system.
#[dtor::dtor(unsafe)]
fn tidy_up() {
    abandon_unfinished_files();
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if let Err(error) = tidy_up_on_signals() {
        eprintln!("error: cannot listen for signals: {error}");
        return ExitCode::FAILURE;
    }
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("noiseloom")
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 520.0]);
    let options = eframe::NativeOptions {
        viewport,
        // The system's own menu would take Cmd+Q, and quit without asking about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let home = dirs::config_dir().map(|folder| folder.join("noiseloom"));
    let create: eframe::AppCreator =
        Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, arguments.graph.as_deref(), home))));
    match eframe::run_native("Noiseloom", options, create) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot open a window: {error}");
            ExitCode::FAILURE
        }
    }
}
