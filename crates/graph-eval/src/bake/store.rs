//! What the cache asks of a place that outlasts the program, and that other programs use at the same time.

use std::panic::RefUnwindSafe;

use super::Bake;
use super::schedule::Stop;
use super::tiles::{Tile, TileId};

/// Until this is dropped, others wait to make the same bake.
pub(super) type Turn = Box<dyn Send>;

/// One that fails only costs time, since the tiles are then made.
pub(super) trait Store: Send + Sync + RefUnwindSafe {
    /// Those of the tiles that it has, and perhaps their neighbours. All are of one bake at one time.
    fn load(&self, bake: &Bake, wanted: &[TileId]) -> Vec<(TileId, Tile)>;

    /// The tiles are of one bake at one time.
    fn save(&self, bake: &Bake, tiles: &[(TileId, Tile)]);

    /// Waits while another makes the bake at that time, and asks `go_on` now and then.
    fn wait_for_turn(
        &self,
        bake: &Bake,
        time: f32,
        go_on: &dyn Fn() -> Result<(), Stop>,
    ) -> Result<Option<Turn>, Stop>;
}
