//! How far beyond the image an export's textures must go, for a warp or a shift to find the real picture there.

use std::cell::RefCell;

use noise_core::internal::Input;

use super::Graph;
use super::bakes::PassBakes;
use crate::bake::{Placement, StandIns};
use crate::cpu::{Pixels, Read, Tape};
use crate::limits;
use crate::lower::{Numbers, Request};
use crate::node_api::{Layout, Source};
use crate::space::Space;

/// Along each side of the image.
const MOST_SAMPLES: u32 = 128;
/// For what lies between the samples.
const SPARE: f32 = 1.25;
/// As a share of the span. Layers read a picture over any number of spans, which no texture could hold.
const WIDEST_MARGIN: f32 = 0.5;

/// The first and the last pixel that is read, along x and y.
type Extent = [[f32; 2]; 2];

/// Notes where each bake is read, and bakes nothing.
struct Recorder {
    extents: RefCell<Vec<Extent>>,
    stand_ins: StandIns,
}

impl Pixels for Recorder {
    fn read(&self, _: usize, at: &Read<Input>, out: &mut [f32]) {
        let extent = &mut self.extents.borrow_mut()[at.bake.get(0) as usize];
        let axes = [(at.columns, at.column_weights), (at.rows, at.row_weights)];
        for ([first, last], (pixels, weights)) in extent.iter_mut().zip(axes) {
            for (pixels, weights) in pixels.into_iter().zip(weights) {
                for sample in (0..out.len()).filter(|&sample| weights.get(sample) != 0.0) {
                    (*first, *last) = (first.min(pixels.get(sample)), last.max(pixels.get(sample)));
                }
            }
        }
        out.fill_with(|| self.stand_ins.draw());
    }
}

impl Graph {
    /// For each of the numbered `bakes` of a request, the pixels to add at both ends of x and of y.
    pub(super) fn margins(&self, targets: &[Source], request: Request, bakes: &PassBakes) -> Vec<[f32; 2]> {
        let span = Placement { graph: &self.checked, raster: request.raster }.span();
        let layouts = Vec::from_iter(bakes.iter().map(|(_, bake)| bake.recipe.layout));
        let mut recorder = Recorder {
            extents: RefCell::new(vec![[[0.0; 2]; 2]; bakes.len()]),
            stand_ins: StandIns::default(),
        };
        if self.checked.space == Space::Flat && layouts.iter().any(|layout| layout.size.contains(&0.0)) {
            self.draw_sparsely(targets, request, span, &recorder);
        }
        let extents = recorder.extents.get_mut().iter();
        layouts.iter().zip(extents).map(|(&layout, &extent)| margin(layout, span, extent)).collect()
    }

    /// It draws nothing if that is past the CPU's limits, and so has no picture to match.
    fn draw_sparsely(&self, targets: &[Source], request: Request, span: [f32; 2], pixels: &dyn Pixels) {
        let request = Request { numbers: Numbers::Folded, ..request.plain() };
        let Ok(lowered) = self.lower_as(&[targets], request, PassBakes::new()) else { return };
        let Ok(tape) = Tape::new(&lowered.module, 2, true) else { return };

        let [columns, rows] = [0, 1].map(|axis| centres(request.raster.size[axis], span[axis]));
        let (xs, ys): (Vec<f32>, Vec<f32>) =
            rows.iter().flat_map(|&y| columns.iter().map(move |&x| (x, y))).unzip();
        let buffer = |&target| vec![0.0; xs.len() * self.type_of(target).components()];
        let mut values = Vec::from_iter(targets.iter().map(buffer));
        let at = [Input::Each(&xs), Input::Each(&ys), Input::Same(0.0), Input::Same(0.0)];
        tape.sample(at, pixels, &mut Vec::from_iter(values.iter_mut().map(Vec::as_mut_slice)));
    }
}

/// Of evenly spread pixels, with the first and the last.
fn centres(pixels: u32, span: f32) -> Vec<f32> {
    let count = pixels.min(MOST_SAMPLES);
    let pixel = |sample: u32| sample * (pixels - 1) / (count - 1).max(1);
    (0..count).map(|sample| (pixel(sample) as f32 + 0.5) / pixels as f32 * span).collect()
}

fn margin(layout: Layout<[f32; 2]>, span: [f32; 2], extent: Extent) -> [f32; 2] {
    let size = layout.bounded(span).size;
    [0, 1].map(|axis| {
        let ([first, last], size) = (extent[axis], size[axis]);
        let wanted = (SPARE * (-first).max(last + 1.0 - size)).ceil();
        let room = (WIDEST_MARGIN * size).min((limits::BAKE_PIXELS_A_SIDE as f32 - size) / 2.0).floor();
        if layout.size[axis] == 0.0 { wanted.min(room).max(0.0) } else { 0.0 }
    })
}
