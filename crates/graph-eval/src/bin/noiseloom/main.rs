//! The `noiseloom` command line.

mod arguments;
mod cache;
mod check;
mod export;
mod loaded;
mod material;
mod progress;
mod reference;
mod render;
mod report;
mod sample;
mod threads;

use std::process::ExitCode;

use clap::Parser;

use self::arguments::Command;
use self::report::Reported;

fn main() -> ExitCode {
    // On Windows it is for a program to expand `*.ron`.
    let outcome = match Command::parse_from(wild::args_os()) {
        Command::Render(arguments) => render::run(&arguments),
        Command::Material(arguments) => material::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Sample(arguments) => sample::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Nodes(arguments) => reference::nodes(&arguments),
        Command::Examples => reference::examples(),
        Command::Completions(arguments) => reference::completions(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Reported) => ExitCode::FAILURE,
    }
}
