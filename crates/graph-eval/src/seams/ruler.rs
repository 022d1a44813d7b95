//! Measures the jump at a picture's edge against the changes inside it.

use super::{Jump, TIME_AXIS};
use crate::Type;
use crate::program::PassProgram;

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
/// Bounds the memory of the lines that are sampled at once.
const MOST_FLOATS: usize = 1 << 20;
/// A quarter of an 8-bit level.
const FAINTEST: f32 = 1.0 / 1024.0;

pub(crate) struct Ruler {
    pub(crate) program: PassProgram,
    /// Of x, y, z and time.
    pub(crate) periods: [f32; 4],
    pub(crate) pixel: f32,
    pub(crate) is_solid: bool,
}

/// The values along a line, for one result.
struct Line {
    values: Vec<f32>,
    components: usize,
}

/// One result's lines at an edge, and how much it changes across lines elsewhere.
struct Edge {
    first: Line,
    last: Line,
    /// Where the picture would have gone on.
    beyond: Line,
    inner_steps: Vec<f32>,
}

impl Ruler {
    /// One per result.
    pub(crate) fn jumps(&self, axis: usize) -> Vec<Jump> {
        let period = self.periods[axis];
        let half = 0.5 * if axis == TIME_AXIS { FRAME_SECONDS.min(period / 4.0) } else { self.pixel };
        let mut edges: Vec<[Edge; 2]> = (self.lines(axis, &[half, period - half, period + half]).into_iter())
            .map(|lines| [Edge::new(lines.iter().map(Line::blurred)), Edge::new(lines.into_iter())])
            .collect();

        let spread = (0..INNER_LINES).map(|index| (index as f32 + 0.382) / INNER_LINES as f32 * period);
        let cell_edges = (2..=INNER_LINES).map(|cells| period / cells as f32);
        let sides: Vec<f32> = spread.chain(cell_edges).flat_map(|at| [at - half, at + half]).collect();
        let line_floats =
            self.points_a_line(axis) * self.program.types.iter().map(|ty| ty.components()).sum::<usize>();
        for sides in sides.chunks((MOST_FLOATS / line_floats).max(1).next_multiple_of(2)) {
            for ([blurred, sharp], lines) in edges.iter_mut().zip(self.lines(axis, sides)) {
                for [before, after] in lines.as_chunks().0 {
                    sharp.inner_steps.push(mean(before.differences(after)));
                    blurred.inner_steps.push(mean(before.blurred().differences(&after.blurred())));
                }
            }
        }

        let jump = |[blurred, sharp]: &[Edge; 2]| {
            let size = mean(sharp.last.differences(&sharp.first));
            let largest = sharp.inner_steps.iter().copied().fold(0.0, f32::max);
            Jump { size, shows: stands_out(size, largest) || sharp.is_cut_off() || blurred.is_cut_off() }
        };
        edges.iter().map(jump).collect()
    }

    fn points_a_line(&self, axis: usize) -> usize {
        let most = if axis == TIME_AXIS { MOST_POINTS_A_FRAME } else { MOST_POINTS_A_LINE };
        let affordable = LINE_WORK / (self.program.cost.node_evaluations as usize).max(1);
        affordable.clamp(1, most).next_multiple_of(STRETCHES)
    }

    /// For each result, its line at each place along an axis.
    fn lines(&self, axis: usize, places: &[f32]) -> Vec<Vec<Line>> {
        let (program, count) = (&self.program, self.points_a_line(axis));
        let mut buffers = program.buffers(places.len() * count);
        let mut sample = |first_line: usize, places: &[f32], time: f32| {
            let ([xs, ys, zs], first) = (self.points(axis, places), first_line * count);
            program.sample_batch(
                &[&xs, &ys, &zs],
                time,
                &mut program.parts(&mut buffers, first..first + xs.len()),
            );
        };
        match axis {
            TIME_AXIS => places.iter().enumerate().for_each(|(line, &time)| sample(line, &[0.0], time)),
            _ => sample(0, places, MEASURED_TIME),
        }
        let lines = buffers.iter_mut().zip(&program.types).map(|(values, &ty)| {
            // What is clear shows no seam, whatever its colour.
            for [rgb @ .., alpha] in values.as_chunks_mut::<4>().0.iter_mut().filter(|_| ty == Type::Color) {
                rgb.iter_mut().for_each(|component| *component *= alpha.clamp(0.0, 1.0));
            }
            let line = |values: &[f32]| Line { values: values.to_vec(), components: ty.components() };
            values.chunks(count * ty.components()).map(line).collect()
        });
        lines.collect()
    }

    /// The x, y and z of a line at each place. Its points are spread evenly over the other axes, in order along one.
    fn points(&self, axis: usize, places: &[f32]) -> [Vec<f32>; 3] {
        // Steps of Roberts's R3 sequence.
        const STEPS: [f32; 3] = [0.819_172_5, 0.671_043_6, 0.549_700_5];
        let (count, ordered) = (self.points_a_line(axis), usize::from(axis == 0));
        [0, 1, 2].map(|other| {
            let extent = if other < 2 || self.is_solid { self.periods[other] } else { 0.0 };
            let coordinate = |index: usize| {
                let share = (0.5 + index as f32 * STEPS[other]).fract();
                extent * if other == ordered { (index as f32 + share) / count as f32 } else { share }
            };
            let line =
                |&at: &f32| (0..count).map(move |index| if other == axis { at } else { coordinate(index) });
            places.iter().flat_map(line).collect()
        })
    }
}

impl Edge {
    fn new(mut lines: impl Iterator<Item = Line>) -> Self {
        let [first, last, beyond] = [(); 3].map(|()| lines.next().expect("an edge has three lines"));
        Self { first, last, beyond, inner_steps: Vec::new() }
    }

    /// A hard edge of the picture's own is no seam. There the picture would have gone on as its copy does.
    fn is_cut_off(&self) -> bool {
        let astray = self.last.differences(&self.first).zip(self.beyond.differences(&self.first));
        let mut ordinary = self.inner_steps[..INNER_LINES].to_vec();
        ordinary.sort_by(f32::total_cmp);
        stands_out(mean(astray.map(|(step, mismatch)| step.min(mismatch))), ordinary[INNER_LINES * 3 / 4])
    }
}

impl Line {
    fn blurred(&self) -> Self {
        let components = self.components;
        let mean_of =
            |stretch: &[f32], component| mean(stretch.iter().copied().skip(component).step_by(components));
        let stretches = self.values.chunks(self.values.len() / STRETCHES);
        let means =
            stretches.flat_map(|stretch| (0..components).map(move |component| mean_of(stretch, component)));
        Self { values: means.collect(), components }
    }

    /// For each point, in the component that differs most.
    fn differences(&self, other: &Self) -> impl Iterator<Item = f32> {
        let points = self.values.chunks(self.components).zip(other.values.chunks(self.components));
        points.map(|(a, b)| a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max))
    }
}

fn stands_out(step: f32, others: f32) -> bool {
    step > 1.5 * others + FAINTEST
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (sum / count) as f32
}
