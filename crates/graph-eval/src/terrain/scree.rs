//! Steep rock that crumbles, and lies at its foot.

use std::f32::consts::TAU;

use super::heap::Loose;
use super::{Map, Pace, Stopped};

const FEWEST_TAPS: usize = 8;
const MOST_TAPS: usize = 32;
/// Turning each ring by this from the one before leaves no direction out.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// In cells. Nothing smaller would show.
const SMALLEST_RING: f32 = 0.5;
/// In cells. Smaller heaps would look like pimples, and are evened out.
const DRIFT: f32 = 1.5;

#[derive(Clone, Copy)]
pub(crate) struct Crumbling {
    /// How far a cliff of ordinary hardness falls back.
    pub(crate) retreat: f32,
    /// The slope at which scree lies.
    pub(crate) rest: f32,
}

pub(crate) struct Scree {
    /// How much rock has gone.
    pub(crate) worn: Map,
    /// How thick the scree lies on what is left.
    pub(crate) loose: Map,
}

impl Scree {
    /// The ground that it leaves, where this `rock` was.
    pub(crate) fn on(&self, rock: &Map) -> Map {
        Map::from_cells(rock.grid, |at| rock[at] - self.worn[at] + self.loose[at])
    }
}

/// Rock that is harder than 0.5 loses less, and at 1 nothing.
pub(crate) fn crumble(
    rock: &Map,
    hardness: &Map,
    crumbling: Crumbling,
    pace: Pace,
) -> Result<Scree, Stopped> {
    let (mut left, mut radius, mut turn) = (rock.clone(), crumbling.retreat, 0.0);
    // Rings that halve add up to a disc.
    let rings = (libm::log2f(radius * rock.grid.density / SMALLEST_RING).max(1.0)) as usize;
    for ring in 0..rings {
        pace.part(0.0..0.3).reached(ring, rings)?;
        (radius, turn) = (if ring + 1 == rings { radius } else { radius / 2.0 }, turn + GOLDEN_ANGLE);
        left = undercut(&left, radius, turn, crumbling.rest);
    }
    let worn = Map::from_cells(rock.grid, |at| (rock[at] - left[at]) * (2.0 - 2.0 * hardness[at]).min(1.0));
    let left = rock.zip(&worn, |rock, worn| rock - worn);
    let loose = Loose { rest: crumbling.rest, drift: DRIFT * rock.grid.cell() }.settle(
        &left,
        worn.clone(),
        pace.part(0.3..1.0),
    )?;
    Ok(Scree { worn, loose })
}

/// Lowers each cell to a `slope` above the lowest place on a ring around it.
fn undercut(rock: &Map, radius: f32, turn: f32, slope: f32) -> Map {
    let (grid, cells) = (rock.grid, radius * rock.grid.density);
    let taps = ((2.0 * cells) as usize).next_power_of_two().clamp(FEWEST_TAPS, MOST_TAPS);
    let offsets = Vec::from_iter((0..taps).map(|tap| {
        let (sin, cos) = libm::sincosf(turn + TAU * tap as f32 / taps as f32);
        [cos * cells, sin * cells].map(|offset| (offset.floor() as isize, offset - offset.floor()))
    }));
    Map::from_rows(grid, |y, out| {
        out.copy_from_slice(rock.row(y));
        for &[(right, across), (down, along)] in &offsets {
            let [top, bottom] = [0, 1].map(|step| rock.shifted_row(y as isize + down + step, right, 1));
            let (top, bottom) = (&top[..=out.len()], &bottom[..=out.len()]);
            for (x, out) in out.iter_mut().enumerate() {
                let [left, right] = [x, x + 1].map(|x| top[x] + (bottom[x] - top[x]) * along);
                *out = out.min(left + (right - left) * across + slope * radius);
            }
        }
    })
}
