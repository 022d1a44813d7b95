//! A TIFF of one channel of floats, as heights are kept. The `image` crate has no such kind of pixel.

use std::io::Cursor;

use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};

use super::{Header, Samples};

/// `None` for any other kind of TIFF.
pub(super) fn header(bytes: &[u8]) -> Option<Header> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).ok()?;
    let size = decoder.dimensions().ok()?.into();
    (decoder.colortype().ok()? == ColorType::Gray(32)).then_some(Header { size, channels: 1 })
}

pub(super) fn samples(bytes: &[u8]) -> Result<Samples, String> {
    // The size has been checked.
    let decoder = Decoder::new(Cursor::new(bytes)).map(|decoder| decoder.with_limits(Limits::unlimited()));
    match decoder.and_then(|mut decoder| decoder.read_image()) {
        Ok(DecodingResult::F32(floats)) => Ok(Samples::F32(floats)),
        Ok(_) => Err("it has 32-bit integers; save it with floats, or with 16 bits".to_owned()),
        Err(error) => Err(format!("it is cut off or damaged ({error})")),
    }
}
