//! A lock on a file, which the system takes back from a program that is killed.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, thread};

use super::schedule::Stop;
use crate::plane::threads;

/// Between two tries. A blocking call could not be cancelled.
const PAUSE: Duration = Duration::from_millis(50);

/// By all the threads of this program.
static LOCKS_HELD: AtomicUsize = AtomicUsize::new(0);

/// Its file is never removed, since those who wait would then lock another than those who come later.
pub(super) struct Lock {
    _file: File,
}

impl Drop for Lock {
    fn drop(&mut self) {
        LOCKS_HELD.fetch_sub(1, Ordering::SeqCst);
    }
}

/// Waits for it, and asks `go_on` between tries. It gives no lock where waiting might never end.
pub(super) fn acquire(
    path: &Path,
    go_on: &dyn Fn() -> Result<(), Stop>,
) -> Result<io::Result<Option<Lock>>, Stop> {
    let file = match open(path) {
        Ok(file) => file,
        Err(error) => return Ok(Err(error)),
    };
    loop {
        match file.try_lock() {
            Ok(()) => break,
            Err(TryLockError::Error(error)) => return Ok(Err(error)),
            // A thread of a pool takes up tasks while it waits, so the holder of a lock may be waiting for this one.
            Err(TryLockError::WouldBlock)
                if threads::is_in_pool() && LOCKS_HELD.load(Ordering::SeqCst) > 0 =>
            {
                return Ok(Ok(None));
            }
            Err(TryLockError::WouldBlock) => go_on().map(|()| thread::sleep(PAUSE))?,
        }
    }
    LOCKS_HELD.fetch_add(1, Ordering::SeqCst);
    Ok(Ok(Some(Lock { _file: file })))
}

fn open(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}
