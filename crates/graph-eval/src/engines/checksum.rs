//! Tells a file that is as it was exported from one that somebody has edited, or made.
//!
//! Each file holds a checksum of the rest of itself, so there is no list of them to keep, move or lose.

use std::hash::Hasher;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use siphasher::sip::SipHasher13;

use crate::files::disk::File;

/// What a file is written with, near its start, for [`fill_in`] to complete. No name of a material has a colon.
pub(super) const BLANK: &str = "noiseloom:0000000000000000";
const DIGITS: usize = 16;
const SEARCHED_BYTES: u64 = 1 << 16;

pub(super) fn fill_in(file: &mut File) -> io::Result<()> {
    let found = find(file)?.ok_or_else(|| io::Error::other("it has no place for its checksum"))?;
    file.seek(SeekFrom::Start(found.start))?;
    file.write_all(found.actual.as_bytes())
}

/// Whether there is a file, and it is not as an export left it.
pub(super) fn is_edited(path: &Path) -> io::Result<bool> {
    if !path.is_file() {
        return Ok(false);
    }
    Ok(find(&mut File::open(path)?)?.is_none_or(|found| found.written != found.actual.as_bytes()))
}

struct Checksum {
    /// Where its digits are in the file.
    start: u64,
    written: Vec<u8>,
    actual: String,
}

fn find(file: &mut File) -> io::Result<Option<Checksum>> {
    let (label, mut head) = (&BLANK.as_bytes()[..BLANK.len() - DIGITS], Vec::new());
    file.rewind()?;
    Read::by_ref(file).take(SEARCHED_BYTES).read_to_end(&mut head)?;
    let Some(at) = head.windows(BLANK.len()).position(|bytes| bytes.starts_with(label)) else {
        return Ok(None);
    };
    let start = at + label.len();
    let written = head.drain(start..start + DIGITS).collect();
    let mut sum = Sum(SipHasher13::new());
    io::copy(&mut head.as_slice().chain(file), &mut sum)?;
    Ok(Some(Checksum { start: start as u64, written, actual: format!("{:016x}", sum.0.finish()) }))
}

/// It leaves out carriage returns, which git adds on Windows.
struct Sum(SipHasher13);

impl Write for Sum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bytes.split(|&byte| byte == b'\r').for_each(|part| self.0.write(part));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
