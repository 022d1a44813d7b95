//! One sink for each format.

mod dds;
mod deflate;
mod exr;
mod icc;
mod ktx2;
mod levels;
mod png;
mod previews;
mod raw;
mod tiff;

use std::io::{self, BufWriter};

pub(super) use self::dds::Dds;
pub(super) use self::exr::Exr;
pub(super) use self::ktx2::Ktx2;
pub(super) use self::levels::Levels;
pub(super) use self::png::Png;
pub(super) use self::previews::{Gif, Jpeg, WebP, WholePages};
pub(super) use self::raw::{Heights, HeightsFromBottom, Tga};
pub(super) use self::tiff::Tiff;
use super::image::{Band, Image};
use crate::save::Handle;

type Out = BufWriter<Handle>;

/// A file that is given its bands in order, from the top of its first page.
pub(super) trait Sink: Sized {
    /// A band, encoded as far as that can be done without the others.
    type Packet: Send;

    fn start(image: &Image, out: Out) -> io::Result<Self>;

    /// This runs on all threads at once, so it should do most of the work.
    fn pack(image: &Image, band: Band) -> io::Result<Self::Packet>;

    fn write(&mut self, image: &Image, packet: Self::Packet) -> io::Result<()>;

    fn finish(self, image: &Image) -> io::Result<()>;
}
