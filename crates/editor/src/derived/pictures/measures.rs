//! What there is to know of a picture's values, from an even sample of them.

use eframe::egui::Rangef;
use graph_eval::Type;
use graph_eval::authoring::draw::{CLIP_MARGIN, eight_bit_levels};

/// The most samples along each side.
pub const MEASURED_SIDE: usize = 128;
/// The share of the values, at either end, that do not count towards the bulk.
const OUTLIERS: f32 = 0.002;

pub struct Measures {
    /// Of each component.
    ranges: Vec<Rangef>,
    /// For each component, how many samples have each of these shares of a file's levels.
    pub levels: Vec<[u32; Self::BINS]>,
    /// The share of the samples that lie outside 0..1: in each component, and then in any.
    clipped: [f32; 5],
    /// How many values, alpha apart, lie in each part of the [`extent`](Self::extent).
    pub spread: [u32; Self::FINE_BINS],
    /// Where nearly all of those lie.
    pub bulk: Rangef,
    /// The first sample, which says all about a value that is the same everywhere.
    pub first: Vec<f32>,
}

impl Measures {
    pub const BINS: usize = 64;
    pub const FINE_BINS: usize = 128;

    pub(super) fn of_grid(ty: Type, values: &[[f32; 4]], size: [usize; 2]) -> Self {
        let [columns, rows] = size.map(|side| {
            let count = side.min(MEASURED_SIDE);
            (0..count).map(move |sample| (2 * sample + 1) * side / (2 * count))
        });
        let samples = rows.flat_map(|row| columns.clone().map(move |column| values[row * size[0] + column]));
        Self::of(ty, &samples.collect::<Vec<_>>())
    }

    /// There is at least one sample.
    pub(super) fn of(ty: Type, samples: &[[f32; 4]]) -> Self {
        let count = ty.components();
        let numbers = Vec::from_iter(samples.iter().flat_map(|sample| &sample[..count]).copied());
        let (mut ranges, mut levels, mut clipped) =
            (vec![Rangef::NOTHING; count], vec![[0; Self::BINS]; count], [0_u32; 5]);
        for (sample, in_file) in samples.iter().zip(eight_bit_levels(ty, &numbers)) {
            let mut is_clipped = false;
            for (index, &value) in sample[..count].iter().enumerate() {
                ranges[index] = Rangef::new(ranges[index].min.min(value), ranges[index].max.max(value));
                levels[index][usize::from(in_file[index]) * Self::BINS / 256] += 1;
                let is_outside = !(-CLIP_MARGIN..=1.0 + CLIP_MARGIN).contains(&value);
                clipped[index] += u32::from(is_outside);
                is_clipped |= is_outside;
            }
            clipped[4] += u32::from(is_clipped);
        }
        let mut shown = Vec::from_iter(samples.iter().flat_map(|sample| &sample[..count.min(3)]).copied());
        let (skipped, last) = ((shown.len() as f32 * OUTLIERS) as usize, shown.len() - 1);
        let [low, high] =
            [skipped, last - skipped].map(|rank| *shown.select_nth_unstable_by(rank, f32::total_cmp).1);
        let mut measures = Self {
            ranges,
            levels,
            clipped: clipped.map(|count| count as f32 / samples.len() as f32),
            spread: [0; Self::FINE_BINS],
            bulk: Rangef::new(low, high),
            first: samples[0][..count].to_vec(),
        };
        let extent = measures.extent();
        for value in shown {
            let bin = (value - extent.min) / extent.span() * Self::FINE_BINS as f32;
            measures.spread[(bin as usize).min(Self::FINE_BINS - 1)] += 1;
        }
        measures
    }

    /// Of one component, or of all but a fourth.
    pub fn range(&self, channel: Option<usize>) -> Rangef {
        let alone = channel.and_then(|channel| self.ranges.get(channel..=channel));
        let ranges = alone.unwrap_or(&self.ranges[..self.ranges.len().min(3)]).iter();
        ranges.fold(Rangef::NOTHING, |all, range| Rangef::new(all.min.min(range.min), all.max.max(range.max)))
    }

    /// 0..1, and any values beyond.
    pub fn extent(&self) -> Rangef {
        let range = self.range(None);
        Rangef::new(range.min.min(0.0), range.max.max(1.0))
    }

    pub fn clipped(&self, channel: Option<usize>) -> f32 {
        self.clipped[channel.filter(|&channel| channel < self.ranges.len()).unwrap_or(4)]
    }
}
