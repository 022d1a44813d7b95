//! A height map, with only as much detail as a mesh can follow.

use std::io::{self, BufReader};
use std::path::Path;

use crate::files::disk::File;

pub(super) struct Heights {
    size: [usize; 2],
    /// Row by row, less their mean.
    values: Vec<f32>,
}

impl Heights {
    /// Averages a 16-bit grey PNG, a row at a time, down to at most so many columns and rows.
    pub(super) fn read(png: &Path, most: [usize; 2]) -> io::Result<Self> {
        let mut reader = png::Decoder::new(BufReader::new(File::open(png)?)).read_info()?;
        let [width, height] = <[u32; 2]>::from(reader.info().size()).map(|side| side as usize);
        let size = [most[0].clamp(1, width), most[1].clamp(1, height)];
        let mut sums = vec![(0_u64, 0_u64); size[0] * size[1]];
        for y in 0..height {
            let row = reader.next_row()?.ok_or(io::ErrorKind::UnexpectedEof)?;
            for (x, &level) in row.data().as_chunks().0.iter().enumerate() {
                let (sum, count) = &mut sums[y * size[1] / height * size[0] + x * size[0] / width];
                (*sum, *count) = (*sum + u64::from(u16::from_be_bytes(level)), *count + 1);
            }
        }
        let means = sums.iter().map(|&(sum, count)| sum as f64 / count as f64 / f64::from(u16::MAX));
        let mean = means.clone().sum::<f64>() / sums.len() as f64;
        Ok(Self { size, values: means.map(|value| (value - mean) as f32).collect() })
    }

    /// How far the surface stands above its mean, where the picture spans 0 to 1 each way.
    pub(super) fn at(&self, uv: [f32; 2], wraps: [bool; 2]) -> f32 {
        let [(columns, across), (rows, down)] = [0, 1].map(|axis| {
            let (place, last) = (uv[axis] * self.size[axis] as f32 - 0.5, self.size[axis] as isize - 1);
            let within =
                |index: isize| if wraps[axis] { index.rem_euclid(last + 1) } else { index.clamp(0, last) };
            ([0, 1].map(|step| within(place.floor() as isize + step) as usize), place - place.floor())
        });
        let mix = |[from, to]: [f32; 2], share: f32| from + (to - from) * share;
        mix(rows.map(|row| mix(columns.map(|column| self.values[row * self.size[0] + column]), across)), down)
    }
}
