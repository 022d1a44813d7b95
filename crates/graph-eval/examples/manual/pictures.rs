use std::error::Error;
use std::fs::File;
use std::path::Path;

use graph_eval::internal::{Depth, Encoding, pixel_centers};
use graph_eval::{Graph, Type};
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, imageops};

const SUPERSAMPLING: u32 = 3;
const QUALITY: u8 = 80;

/// The graph's first output, one second in.
pub fn write(graph: &Graph, side: u32, path: &Path) -> Result<(), Box<dyn Error>> {
    let output = graph.outputs().next().ok_or("no output")?;
    let [width, height] = graph.size();
    let size = [side, side * height / width];
    let large = size.map(|side| side * SUPERSAMPLING);
    let program = graph.compile(output)?;
    let ty = program.value_type();
    let mut values = vec![0.0; (large[0] * large[1]) as usize * ty.components()];
    let [columns, rows] = large.map(|side| pixel_centers(large, 0..side as i32));
    program.fill_grid(&columns, &rows, 0.0, 1.0, &mut values);

    let (bytes, _) = Encoding { ty, channels: 3, depth: Depth::Eight }.encode(&values);
    let mut image = RgbImage::from_raw(large[0], large[1], bytes).ok_or("too few pixels")?;
    image.pixels_mut().filter(|_| ty == Type::Float).for_each(|pixel| pixel.0 = [pixel[0]; 3]);
    let small = imageops::thumbnail(&image, size[0], size[1]);
    Ok(JpegEncoder::new_with_quality(File::create(path)?, QUALITY).encode_image(&small)?)
}
