//! Ends the program on Ctrl-C, or any other request to stop, as soon as its unfinished files are removed.
//!
//! Nothing waits for the work in hand, so how long that would take does not matter.

use std::ffi::c_int;
use std::{io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::emulate_default_handler;

use super::abandon_unfinished_files;

/// From now on a signal leaves no temporary file. The program still ends by that signal, as its parent expects.
pub fn tidy_up_on_signals() -> io::Result<()> {
    let wait_for_signal = listen()?;
    let stop = move || {
        let Some(signal) = wait_for_signal() else { return Ok(()) };
        abandon_unfinished_files();
        emulate_default_handler(signal)
    };
    thread::Builder::new().spawn(stop).map(drop)
}

#[cfg(unix)]
fn listen() -> io::Result<impl FnOnce() -> Option<c_int>> {
    let hangup = (!is_hangup_ignored()).then_some(signal_hook::consts::SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    Ok(move || signals.forever().next())
}

/// Whether the program was started to outlive its terminal, as by `nohup`.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored & (1 << (signal_hook::consts::SIGHUP - 1)) != 0,
        // Only Linux says. Elsewhere the sign is that `nohup` takes the terminal away.
        None => !io::stderr().is_terminal(),
    }
}

/// Windows has no way to wait for a signal, so this looks for one.
#[cfg(not(unix))]
fn listen() -> io::Result<impl FnOnce() -> Option<c_int>> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    let received = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
    }
    let look = move || {
        thread::sleep(std::time::Duration::from_millis(50));
        received.load(Ordering::SeqCst) as c_int
    };
    Ok(move || std::iter::repeat_with(look).find(|&signal| signal != 0))
}
