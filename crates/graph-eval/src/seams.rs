//! Whether a value tiles and loops: by proof, or else by measuring its edges.

use crate::check::{Seam, Source};
use crate::space::{Raster, Space};
use crate::{Error, Graph, Problem, Program};

const TIME_AXIS: usize = 3;
/// Not 0, where every animation is at a lattice point.
const MEASURED_TIME: f32 = 0.8125;
const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// The edge is compared with lines spread over the picture, and with the first edge of grids of up to so many cells.
const INNER_LINES: u32 = 48;
/// The node evaluations that one line may take.
const LINE_WORK: u64 = 1 << 17;
const POINTS_A_LINE: [u64; 2] = [8, 256];
/// A quarter of an 8-bit level.
const FAINTEST: f32 = 1.0 / 1024.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repetition {
    Tiling,
    Looping,
}

#[derive(Clone, Copy, Debug)]
pub enum Verdict {
    /// The settings do not ask for it.
    Off,
    /// For all values of the Params.
    Proved,
    /// With the Params as they are. `seam` stands in the way of a proof.
    Measured { seam: Seam, jump: Jump },
}

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    /// The mean change from the last pixel or frame to the first.
    pub size: f32,
    /// Whether that stands out from the changes inside the picture.
    pub shows: bool,
}

impl Repetition {
    pub const ALL: [Self; 2] = [Self::Tiling, Self::Looping];

    pub fn verb(self) -> &'static str {
        if self == Self::Tiling { "tile" } else { "loop" }
    }
}

#[doc(hidden)]
impl Graph {
    /// A sphere has no edges to tile at.
    pub fn asks_for(&self, repetition: Repetition) -> bool {
        let settings = self.document().settings();
        match repetition {
            Repetition::Tiling => settings.tile && self.space() != Space::Sphere,
            Repetition::Looping => settings.loop_seconds.is_some(),
        }
    }

    /// What stands in the way of a proof, whether or not the settings ask for one.
    pub fn unproved(&self, source: Source, repetition: Repetition) -> Option<Seam> {
        self.unproved_axes(source, repetition).next().map(|(_, seam)| seam)
    }

    /// This samples the graph where there is no proof.
    pub fn verdict(&self, source: Source, repetition: Repetition, raster: Raster) -> Result<Verdict, Error> {
        if !self.asks_for(repetition) {
            return Ok(Verdict::Off);
        }
        let unproved: Vec<(usize, Seam)> = self.unproved_axes(source, repetition).collect();
        if unproved.is_empty() {
            return Ok(Verdict::Proved);
        }
        let [width, height, depth] = raster.period(self.space());
        let ruler = Ruler {
            program: self.compile_source(source, raster)?,
            periods: [width, height, depth, self.document().settings().loop_seconds.unwrap_or(0.0)],
            pixel: raster.pixel(self.space()),
            is_solid: self.space() != Space::Flat,
        };
        let jumps = unproved.into_iter().map(|(axis, seam)| (seam, ruler.jump(axis)));
        let worst = jumps.max_by(|(_, a), (_, b)| a.shows.cmp(&b.shows).then(a.size.total_cmp(&b.size)));
        Ok(worst.map_or(Verdict::Proved, |(seam, jump)| Verdict::Measured { seam, jump }))
    }

    fn unproved_axes(&self, source: Source, repetition: Repetition) -> impl Iterator<Item = (usize, Seam)> {
        let seams = self.checked().signal(source).map(|signal| signal.seams).unwrap_or_default();
        let axes = match repetition {
            Repetition::Tiling => 0..self.space().dimensions(),
            Repetition::Looping => TIME_AXIS..TIME_AXIS + 1,
        };
        axes.filter_map(move |axis| {
            Some((axis, if axis == TIME_AXIS { seams.looping? } else { seams.along(axis)? }))
        })
    }

    /// One for each seam that shows in an output, and that the settings ask it not to have. They have no lines
    /// and columns yet.
    pub(crate) fn seam_problems(&self) -> Vec<Problem> {
        let (checked, mut problems) = (self.checked(), Vec::new());
        for (output, repetition) in
            checked.outputs().flat_map(|output| Repetition::ALL.map(|kind| (output, kind)))
        {
            let verdict =
                self.verdict(Source { node: output.index, port: 0 }, repetition, self.size().into());
            let Ok(Verdict::Measured { seam, jump: Jump { size, shows: true } }) = verdict else { continue };
            let inner = checked.nodes[seam.node].as_ref().filter(|node| node.owner.is_some());
            let inside = inner.map(|inner| format!(" (at its node {:?})", inner.name)).unwrap_or_default();
            let message = format!(
                "output {:?} does not {}, because {}{inside}; its seam measures {size:.3}",
                output.public_name(),
                repetition.verb(),
                seam.reason,
            );
            let node = &self.document().nodes()[checked.owner(seam.node)];
            let problem = Problem::new(node.name_span.clone(), message).in_node(&node.name);
            problems.push(Problem { blocks_nothing: true, ..problem });
        }
        problems
    }
}

struct Ruler {
    program: Program,
    /// Of x, y, z and time.
    periods: [f32; 4],
    pixel: f32,
    is_solid: bool,
}

impl Ruler {
    fn jump(&self, axis: usize) -> Jump {
        let period = self.periods[axis];
        let half = 0.5 * if axis == TIME_AXIS { FRAME_SECONDS.min(period / 4.0) } else { self.pixel };
        let spread = (0..INNER_LINES).map(|index| (index as f32 + 0.382) / INNER_LINES as f32 * period);
        let cell_edges = (2..=INNER_LINES).map(|cells| period / cells as f32);
        let sides = spread.chain(cell_edges).flat_map(|at| [at - half, at + half]);
        let places: Vec<f32> = [half, period - half, period + half].into_iter().chain(sides).collect();
        let values = self.lines(axis, &places);
        let lines: Vec<&[f32]> = values.chunks(values.len() / places.len()).collect();
        let (first, last, beyond) = (lines[0], lines[1], lines[2]);

        let mut steps: Vec<f32> =
            lines[3..].chunks(2).map(|sides| mean(self.differences(sides[0], sides[1]))).collect();
        let largest = steps.iter().copied().fold(0.0, f32::max);
        let ordinary = &mut steps[..INNER_LINES as usize];
        ordinary.sort_by(f32::total_cmp);
        let stands_out = |step: f32, others: f32| step > 1.5 * others + FAINTEST;

        let size = mean(self.differences(last, first));
        // A hard edge of the picture's own is no seam. There the picture would have gone on as its copy does.
        let astray = self.differences(last, first).zip(self.differences(beyond, first));
        let astray = mean(astray.map(|(step, mismatch)| step.min(mismatch)));
        Jump {
            size,
            shows: stands_out(size, largest) || stands_out(astray, ordinary[ordinary.len() * 3 / 4]),
        }
    }

    /// For each place along an axis, the values at the same points, which are spread evenly over the other axes.
    fn lines(&self, axis: usize, places: &[f32]) -> Vec<f32> {
        if axis == TIME_AXIS {
            return places.iter().flat_map(|&time| self.sample(&[0.0], axis, time)).collect();
        }
        self.sample(places, axis, MEASURED_TIME)
    }

    fn sample(&self, places: &[f32], axis: usize, time: f32) -> Vec<f32> {
        // Steps of Roberts's R3 sequence.
        const STEPS: [f32; 3] = [0.819_172_5, 0.671_043_6, 0.549_700_5];
        let affordable = LINE_WORK / self.program.cost().node_evaluations.max(1);
        let count = affordable.clamp(POINTS_A_LINE[0], POINTS_A_LINE[1]);
        let [xs, ys, zs] = [0, 1, 2].map(|other| -> Vec<f32> {
            let extent = if other < 2 || self.is_solid { self.periods[other] } else { 0.0 };
            let spread = move |index: u64| (0.5 + index as f32 * STEPS[other]).fract() * extent;
            let line =
                |&at: &f32| (0..count).map(move |index| if other == axis { at } else { spread(index) });
            places.iter().flat_map(line).collect()
        });
        let mut values = vec![0.0; xs.len() * self.program.value_type().components()];
        self.program.sample_batch(&[&xs, &ys, &zs], time, &mut values);
        values
    }

    /// For each point, in the component that differs most.
    fn differences<'a>(&self, a: &'a [f32], b: &'a [f32]) -> impl Iterator<Item = f32> + 'a {
        let components = self.program.value_type().components();
        let points = a.chunks(components).zip(b.chunks(components));
        points.map(|(a, b)| a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max))
    }
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (sum / count) as f32
}
