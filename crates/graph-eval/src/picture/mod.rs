//! The pixels that an Image node shows: those of a file, or those that a game hands over.

#[cfg(feature = "images")]
mod decode;
#[cfg(feature = "images")]
mod float_tiff;
#[cfg(feature = "images")]
mod open_exr;

use std::fmt;
use std::hash::Hasher;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use siphasher::sip128::{Hasher128, SipHasher13};

use crate::{Error, limits};

/// Pixels for an Image node, to give to [`Graph::set_image`](crate::Graph::set_image). Its clones share them.
#[derive(Clone)]
pub struct Picture(Arc<Contents>);

/// The numbers of a [`Picture`], row by row from the top, with each pixel's channels side by side.
///
/// As in a file, a colour is sRGB in integers and linear in floats. Alpha is straight.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Samples {
    /// 255 stands for 1.
    U8(Vec<u8>),
    /// 65,535 stands for 1.
    U16(Vec<u16>),
    /// As they are.
    F32(Vec<f32>),
}

struct Contents {
    header: Header,
    /// Of what it was made from.
    hash: [u8; 16],
    samples: OnceLock<Result<Samples, String>>,
    /// A file is decoded only once something is drawn from it.
    decode: Decode,
}

type Decode = Box<
    dyn Fn() -> Result<Samples, String> + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe,
>;

#[derive(Clone, Copy, Debug)]
struct Header {
    size: [u32; 2],
    channels: usize,
}

impl Picture {
    /// It has this width and height, and 1 to 4 channels: grey, grey and alpha, RGB, or RGBA.
    pub fn new(size: [u32; 2], channels: usize, samples: Samples) -> Result<Self, Error> {
        let header = Header { size, channels };
        header.check().map_err(|reason| Error::Request(format!("the picture cannot be used: {reason}")))?;
        let (wanted, mut hasher) = (size[0] as usize * size[1] as usize * channels, SipHasher13::new());
        let (given, bits) = match &samples {
            Samples::U8(bytes) => (bytes.len(), 8),
            Samples::U16(words) => (words.len(), 16),
            Samples::F32(floats) => (floats.len(), 32),
        };
        if given != wanted {
            return Err(Error::Request(format!("a picture of that size has {wanted} samples, not {given}")));
        }
        [size[0], size[1], bits].iter().for_each(|word| hasher.write(&word.to_le_bytes()));
        samples.little_endian_bytes(|bytes| hasher.write(bytes));
        let (hash, samples) = (hasher.finish128().as_bytes(), Ok(samples).into());
        Ok(Self(Arc::new(Contents { header, hash, samples, decode: Box::new(|| Err(String::new())) })))
    }

    /// Reads only the header. An error says what is wrong with the file.
    #[cfg(feature = "images")]
    pub(crate) fn from_file(path: &Path, bytes: Vec<u8>) -> Result<Self, String> {
        let format = decode::Format::of(path, &bytes)?;
        // The same bytes are one picture as R16, and another as RAW.
        let is_from_bottom = matches!(format, decode::Format::Raw);
        let hash = SipHasher13::new_with_keys(is_from_bottom.into(), 0).hash(&bytes).as_bytes();
        let header = format.header(&bytes)?;
        header.check()?;
        let decode = Box::new(move || format.samples(&bytes));
        Ok(Self(Arc::new(Contents { header, hash, samples: OnceLock::new(), decode })))
    }

    #[cfg(not(feature = "images"))]
    pub(crate) fn from_file(_: &Path, _: Vec<u8>) -> Result<Self, String> {
        Err("this program decodes no image files: turn on the feature `images`, or use `set_image`"
            .to_owned())
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        self.0.header.size
    }

    pub(crate) fn channels(&self) -> usize {
        self.0.header.channels
    }

    pub(crate) fn has_alpha(&self) -> bool {
        self.channels().is_multiple_of(2)
    }

    pub(crate) fn is_grey(&self) -> bool {
        self.channels() <= 2
    }

    pub(crate) fn hash(&self) -> [u8; 16] {
        self.0.hash
    }

    /// The first call decodes a file. An error says what is wrong with it.
    pub(crate) fn samples(&self) -> Result<&Samples, &str> {
        self.0.samples.get_or_init(&self.0.decode).as_ref().map_err(String::as_str)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.header.fmt(formatter)
    }
}

impl Samples {
    /// Hands them to `take`, a few at a time.
    pub(crate) fn little_endian_bytes(&self, mut take: impl FnMut(&[u8])) {
        const AT_A_TIME: usize = 4096;
        match self {
            Self::U8(bytes) => take(bytes),
            Self::U16(words) => words.chunks(AT_A_TIME).for_each(|words| {
                take(Vec::from_iter(words.iter().map(|word| word.to_le_bytes())).as_flattened())
            }),
            Self::F32(floats) => floats.chunks(AT_A_TIME).for_each(|floats| {
                take(Vec::from_iter(floats.iter().map(|float| float.to_le_bytes())).as_flattened())
            }),
        }
    }
}

impl Header {
    fn check(self) -> Result<(), String> {
        let ([width, height], most) = (self.size, limits::BAKE_PIXELS_A_SIDE);
        if width.max(height) > most {
            Err(format!("its {width} x {height} pixels are past the limit of {most} a side"))
        } else if width.min(height) == 0 {
            Err("it has no pixels".to_owned())
        } else if !(1..=4).contains(&self.channels) {
            Err(format!("it has {} channels, and not 1 to 4", self.channels))
        } else {
            Ok(())
        }
    }
}
