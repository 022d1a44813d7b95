//! Measures the jump at a picture's edge against the changes inside it.

use super::{Jump, TIME_AXIS};
use crate::Program;

/// Not 0, where every animation is at a lattice point.
const MEASURED_TIME: f32 = 0.8125;
const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// The edge is compared with lines spread over the picture, and with the first edge of grids of up to so many cells.
const INNER_LINES: usize = 48;
/// The node evaluations that one line may take.
const LINE_WORK: usize = 1 << 17;
const MOST_POINTS_A_LINE: usize = 256;
/// Across time, a line is a whole frame.
const MOST_POINTS_A_FRAME: usize = 4096;
/// A line is also averaged into so many stretches, as an eye averages grain.
const STRETCHES: usize = 8;
/// A quarter of an 8-bit level.
const FAINTEST: f32 = 1.0 / 1024.0;

pub(crate) struct Ruler {
    pub(crate) program: Program,
    /// Of x, y, z and time.
    pub(crate) periods: [f32; 4],
    pub(crate) pixel: f32,
    pub(crate) is_solid: bool,
}

impl Ruler {
    pub(crate) fn jump(&self, axis: usize) -> Jump {
        let period = self.periods[axis];
        let half = 0.5 * if axis == TIME_AXIS { FRAME_SECONDS.min(period / 4.0) } else { self.pixel };
        let spread = (0..INNER_LINES).map(|index| (index as f32 + 0.382) / INNER_LINES as f32 * period);
        let cell_edges = (2..=INNER_LINES).map(|cells| period / cells as f32);
        let sides = spread.chain(cell_edges).flat_map(|at| [at - half, at + half]);
        let places: Vec<f32> = [half, period - half, period + half].into_iter().chain(sides).collect();
        let lines = match axis {
            TIME_AXIS => places.iter().flat_map(|&time| self.lines(axis, &[0.0], time)).collect(),
            _ => self.lines(axis, &places, MEASURED_TIME),
        };
        let blurred: Vec<Vec<f32>> = lines.iter().map(|line| self.blurred(line)).collect();

        let size = mean(self.differences(&lines[1], &lines[0]));
        let largest = self.inner_steps(&lines).fold(0.0, f32::max);
        Jump {
            size,
            shows: stands_out(size, largest) || self.is_cut_off(&lines) || self.is_cut_off(&blurred),
        }
    }

    /// A hard edge of the picture's own is no seam. There the picture would have gone on as its copy does.
    fn is_cut_off(&self, lines: &[Vec<f32>]) -> bool {
        let (first, last, beyond) = (&lines[0], &lines[1], &lines[2]);
        let astray = self.differences(last, first).zip(self.differences(beyond, first));
        let mut ordinary: Vec<f32> = self.inner_steps(lines).take(INNER_LINES).collect();
        ordinary.sort_by(f32::total_cmp);
        stands_out(mean(astray.map(|(step, mismatch)| step.min(mismatch))), ordinary[INNER_LINES * 3 / 4])
    }

    fn inner_steps(&self, lines: &[Vec<f32>]) -> impl Iterator<Item = f32> {
        lines[3..].chunks(2).map(|sides| mean(self.differences(&sides[0], &sides[1])))
    }

    /// The values at each place along an axis. The points are spread evenly over the other axes, in order along one.
    fn lines(&self, axis: usize, places: &[f32], time: f32) -> Vec<Vec<f32>> {
        // Steps of Roberts's R3 sequence.
        const STEPS: [f32; 3] = [0.819_172_5, 0.671_043_6, 0.549_700_5];
        let most = if axis == TIME_AXIS { MOST_POINTS_A_FRAME } else { MOST_POINTS_A_LINE };
        let affordable = LINE_WORK / (self.program.cost().node_evaluations as usize).max(1);
        let count = affordable.clamp(1, most).next_multiple_of(STRETCHES);
        let ordered = usize::from(axis == 0);
        let [xs, ys, zs] = [0, 1, 2].map(|other| -> Vec<f32> {
            let extent = if other < 2 || self.is_solid { self.periods[other] } else { 0.0 };
            let coordinate = |index: usize| {
                let share = (0.5 + index as f32 * STEPS[other]).fract();
                extent * if other == ordered { (index as f32 + share) / count as f32 } else { share }
            };
            let line =
                |&at: &f32| (0..count).map(move |index| if other == axis { at } else { coordinate(index) });
            places.iter().flat_map(line).collect()
        });
        let mut values = vec![0.0; xs.len() * self.components()];
        self.program.sample_batch(&[&xs, &ys, &zs], time, &mut values);
        values.chunks(count * self.components()).map(<[f32]>::to_vec).collect()
    }

    fn blurred(&self, line: &[f32]) -> Vec<f32> {
        let components = self.components();
        let mean_of =
            |stretch: &[f32], component| mean(stretch.iter().copied().skip(component).step_by(components));
        let stretches = line.chunks(line.len() / STRETCHES);
        stretches
            .flat_map(|stretch| (0..components).map(move |component| mean_of(stretch, component)))
            .collect()
    }

    /// For each point, in the component that differs most.
    fn differences(&self, a: &[f32], b: &[f32]) -> impl Iterator<Item = f32> {
        let points = a.chunks(self.components()).zip(b.chunks(self.components()));
        points.map(|(a, b)| a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max))
    }

    fn components(&self) -> usize {
        self.program.value_type().components()
    }
}

fn stands_out(step: f32, others: f32) -> bool {
    step > 1.5 * others + FAINTEST
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (sum / count) as f32
}
