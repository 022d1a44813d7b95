//! The 8-bit formats whose encoders take a whole picture at once.

use std::io::{self, Write};

use super::{Out, Sink, icc};
use crate::texture::image::{Band, Image, Pages};
use crate::texture::quantize::ByteOrder;

const JPEG_QUALITY: u8 = 95;
/// The palette is learnt from one pixel in this many.
const GIF_SAMPLING: i32 = 5;

pub(in crate::texture) trait PageEncoder: Sized {
    fn start(image: &Image, out: Out) -> io::Result<Self>;

    fn encode(&mut self, image: &Image, samples: &[u8]) -> io::Result<()>;

    fn finish(self) -> io::Result<Out>;
}

/// Gathers bands until a page is whole.
pub(in crate::texture) struct WholePages<E> {
    encoder: E,
    page: Vec<u8>,
}

impl<E: PageEncoder> Sink for WholePages<E> {
    type Packet = Vec<u8>;

    fn start(image: &Image, out: Out) -> io::Result<Self> {
        Ok(Self { encoder: E::start(image, out)?, page: Vec::new() })
    }

    fn pack(image: &Image, band: Band) -> io::Result<Vec<u8>> {
        Ok(image.bytes(&band, ByteOrder::Little))
    }

    fn write(&mut self, image: &Image, bytes: Vec<u8>) -> io::Result<()> {
        self.page.extend(bytes);
        let is_whole = self.page.len() == image.width * image.height * image.encoding.pixel_bytes();
        if is_whole { self.encoder.encode(image, &std::mem::take(&mut self.page)) } else { Ok(()) }
    }

    fn finish(self, _: &Image) -> io::Result<()> {
        self.encoder.finish()?.flush()
    }
}

pub(in crate::texture) struct Jpeg(Out);

impl PageEncoder for Jpeg {
    fn start(_: &Image, out: Out) -> io::Result<Self> {
        Ok(Self(out))
    }

    fn encode(&mut self, image: &Image, samples: &[u8]) -> io::Result<()> {
        use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
        let mut encoder = Encoder::new(&mut self.0, JPEG_QUALITY);
        // Halving the resolution of the colour would smear a normal map.
        encoder.set_sampling_factor(SamplingFactor::F_1_1);
        if let Some(profile) = icc::profile(image.encoding) {
            encoder.add_icc_profile(&profile).map_err(io::Error::other)?;
        }
        let layout = if image.encoding.channels == 1 { ColorType::Luma } else { ColorType::Rgb };
        encoder.encode(samples, image.width as u16, image.height as u16, layout).map_err(io::Error::other)
    }

    fn finish(self) -> io::Result<Out> {
        Ok(self.0)
    }
}

pub(in crate::texture) struct WebP(Out);

impl PageEncoder for WebP {
    fn start(_: &Image, out: Out) -> io::Result<Self> {
        Ok(Self(out))
    }

    fn encode(&mut self, image: &Image, samples: &[u8]) -> io::Result<()> {
        use image_webp::{ColorType, WebPEncoder};
        let mut encoder = WebPEncoder::new(&mut self.0);
        if let Some(profile) = icc::profile(image.encoding) {
            encoder.set_icc_profile(profile);
        }
        let layout = match image.encoding.channels {
            1 => ColorType::L8,
            3 => ColorType::Rgb8,
            _ => ColorType::Rgba8,
        };
        encoder.encode(samples, image.width as u32, image.height as u32, layout).map_err(io::Error::other)
    }

    fn finish(self) -> io::Result<Out> {
        Ok(self.0)
    }
}

pub(in crate::texture) struct Gif {
    encoder: gif::Encoder<Out>,
    hundredths_each: f64,
    frames_done: f64,
}

impl PageEncoder for Gif {
    fn start(image: &Image, out: Out) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, image.width as u16, image.height as u16, &[]).map_err(io::Error::other)?;
        let mut hundredths_each = 0.0;
        if let Pages::Frames { seconds_each, .. } = image.pages {
            hundredths_each = seconds_each * 100.0;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        }
        Ok(Self { encoder, hundredths_each, frames_done: 0.0 })
    }

    fn encode(&mut self, image: &Image, samples: &[u8]) -> io::Result<()> {
        let pixels = samples.chunks_exact(image.encoding.channels).flat_map(|pixel| match *pixel {
            [red, green, blue] | [red, green, blue, 128..=255] => [red, green, blue, 255],
            [grey] => [grey, grey, grey, 255],
            _ => [0; 4],
        });
        let (width, height) = (image.width as u16, image.height as u16);
        let mut frame =
            gif::Frame::from_rgba_speed(width, height, &mut pixels.collect::<Vec<_>>(), GIF_SAMPLING);
        // Rounding each frame's end, and not its length, keeps the whole at its duration.
        let end_of = |frames: f64| (frames * self.hundredths_each).round();
        frame.delay = (end_of(self.frames_done + 1.0) - end_of(self.frames_done)) as u16;
        frame.dispose = gif::DisposalMethod::Background;
        self.frames_done += 1.0;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    fn finish(self) -> io::Result<Out> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
