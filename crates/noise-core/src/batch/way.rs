//! Picks the loop that runs a layer over a block. All give the same bits, so a wrong guess costs only time.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::kernel::Pattern;
use crate::lanes::{Input, WIDEST};
use crate::lattice::Blend;
use crate::layer::Layer;

/// Runs pay for finding them where fewer cells than this are crossed per sample.
const RUNS_PAY: f32 = 0.4;
/// The direct loop is quick, so runs beat it only below this many.
const RUNS_BEAT_HASHING: f32 = 0.15;
/// `follow` mispredicts a branch at each crossing, so it pays only below this many for a whole vector.
const FOLLOWING_PAYS: f32 = 0.25;
/// The samples over which a path's pace is measured.
const APART: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Direct,
    Follow,
    /// It locates its samples first, and looks for runs among them if those are likely.
    Located {
        has_runs: bool,
    },
}

/// What is known of the points of one block.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// How far x, y and z move from one sample to the next, at a guess.
    pace: [f32; 3],
    lanes: usize,
    can_follow: bool,
    time_varies: bool,
}

impl Path {
    pub(super) fn new(level: Level, at: &[Input; 4], len: usize) -> Self {
        let pace = |at: Input| match at {
            Input::Same(_) => 0.0,
            Input::Each(_) if len <= 2 * APART => f32::INFINITY,
            Input::Each(at) => {
                let from = |first: usize| (at[first + APART] - at[first]).abs();
                (from(0) + from(len / 2)) / (2 * APART) as f32
            }
        };
        Self {
            pace: [pace(at[0]), pace(at[1]), pace(at[2])],
            lanes: dispatch!(level, simd => lanes(simd)),
            can_follow: matches!(at, [Input::Each(_), Input::Each(_), ..]) && len.is_multiple_of(WIDEST),
            time_varies: matches!(at[3], Input::Each(_)),
        }
    }

    pub(super) fn way_of(self, layer: &Layer) -> Way {
        let kernel = layer.kernel;
        let paces = layer.axes.iter().zip(&self.pace[..kernel.dimensions]);
        let crossings: f32 = paces.map(|(axis, pace)| pace * (axis.scale * axis.frequency).abs()).sum();
        if !kernel.has_direct_loop() {
            return Way::Located { has_runs: crossings < RUNS_PAY && !(kernel.reads(3) && self.time_varies) };
        }
        match (kernel.pattern, kernel.dimensions) {
            // Hashing four corners is then quicker than any way of sharing them.
            (_, 2) if self.lanes == WIDEST && multiplies_quickly() => Way::Direct,
            (Pattern::Value(Blend::Smooth), 2)
                if self.can_follow && crossings * (self.lanes as f32) < FOLLOWING_PAYS =>
            {
                Way::Follow
            }
            (Pattern::Value(_), 3) | (Pattern::Perlin(_), _) if crossings < RUNS_BEAT_HASHING => {
                Way::Located { has_runs: true }
            }
            _ => Way::Direct,
        }
    }
}

fn lanes<S: Simd>(_: S) -> usize {
    S::f32s::LEN
}

/// Intel's cores take two operations to multiply integers, and AMD's take one. Only AMD's have SSE4a.
fn multiplies_quickly() -> bool {
    cfg_select! {
        target_arch = "x86_64" => is_x86_feature_detected!("sse4a"),
        _ => false,
    }
}
