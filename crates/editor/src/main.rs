//! The `noiseloom-editor` program.

// Otherwise Windows opens a console beside the window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use clap::Parser;
use editor::app::{App, Launch};
use editor::derived::device_descriptor;
use editor::platform::FileDialog;
use eframe::egui;
use eframe::egui_wgpu::WgpuSetup;
use graph_eval::authoring::files::{abandon_unfinished_files, tidy_up_on_signals};
use rfd::{MessageDialog, MessageLevel};

/// An editor that loses its device this soon after the last one did is not started again.
const TOO_SOON: Duration = Duration::from_secs(20);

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
    /// The tabs of an editor that lost its device
    #[arg(long, hide = true, num_args = 1..)]
    resume: Vec<PathBuf>,
}

/// Runs however the program exits: by a return, a panic, or a call to `exit`, such as Xlib makes when the display
/// goes. It uses nothing that is gone by then, only a lock and the file system.
#[dtor::dtor(unsafe)]
fn tidy_up() {
    abandon_unfinished_files();
}

fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        // Help and the version come this way too.
        let level = if error.use_stderr() { MessageLevel::Error } else { MessageLevel::Info };
        show_if_no_console(level, &error.to_string());
        error.exit()
    });
    if let Err(error) = tidy_up_on_signals() {
        return fail(&format!("cannot listen for signals: {error}"));
    }
    let (start, is_resumed, (handover, tabs)) =
        (Instant::now(), !arguments.resume.is_empty(), mpsc::channel());
    let launch = Launch {
        graph: arguments.graph,
        home: dirs::config_dir().map(|folder| folder.join("noiseloom")),
        handover: Some(handover),
        resumed: arguments.resume,
        ..Launch::default()
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| run_window(launch)));
    let tabs = Vec::from_iter(tabs.try_iter());
    let failure = match outcome {
        _ if !tabs.is_empty() && is_resumed && start.elapsed() < TOO_SOON => {
            "the GPU was lost again".to_owned()
        }
        _ if !tabs.is_empty() => match start_again(&tabs) {
            Ok(code) => return code,
            Err(error) => format!("the GPU was lost, and the editor cannot be started again: {error}"),
        },
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => format!("cannot open a window: {error}"),
        Err(panic) => {
            show_if_no_console(MessageLevel::Error, &format!("The editor crashed: {}", reason_of(&*panic)));
            resume_unwind(panic)
        }
    };
    fail(&failure)
}

fn fail(reason: &str) -> ExitCode {
    let message = format!("error: {reason}");
    eprintln!("{message}");
    show_if_no_console(MessageLevel::Error, &message);
    ExitCode::FAILURE
}

fn reason_of(panic: &dyn Any) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref().copied()).unwrap_or("no reason was given")
}

/// Shows a message in a dialog if printing it would reach nobody. A script that reads standard error is not held up.
fn show_if_no_console(level: MessageLevel, message: &str) {
    if !has_standard_error() {
        MessageDialog::new().set_level(level).set_title("Noiseloom").set_description(message).show();
    }
}

/// `Stderr` hides a failure to write to a handle that is missing or dead, and `File` does not.
#[cfg(windows)]
fn has_standard_error() -> bool {
    use std::io::Write;
    use std::os::windows::io::AsHandle;

    let handle = std::io::stderr().as_handle().try_clone_to_owned();
    handle.and_then(|handle| std::fs::File::from(handle).write(&[])).is_ok()
}

/// Other desktops keep it in their logs.
#[cfg(not(windows))]
fn has_standard_error() -> bool {
    true
}

fn run_window(launch: Launch) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("noiseloom")
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 500.0]);
    let mut options = eframe::NativeOptions {
        viewport,
        // The system's own menu would take Cmd+Q, and quit without asking about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.device_descriptor = Arc::new(device_descriptor);
    }
    let create: eframe::AppCreator = Box::new(|creation| {
        let window = creation.wgpu_render_state.as_ref().ok_or("it has no device")?;
        let file_dialog = FileDialog::of_window(creation);
        Ok(Box::new(App::new(&creation.egui_ctx, window, Launch { file_dialog, ..launch })))
    });
    eframe::run_native("Noiseloom", options, create)
}

/// In another process, since a window that panicked leaves this one's event loop unfit for a second.
fn start_again(tabs: &[PathBuf]) -> std::io::Result<ExitCode> {
    let status = Command::new(std::env::current_exe()?).arg("--resume").args(tabs).status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
