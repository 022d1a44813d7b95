//! What a graph has baked and measured, under keys of its contents. Its clones and its later edits share it.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::Bake;
use super::retainer::Retainer;
use super::schedule::Stop;
use super::store::{Store, Turn};
use super::tiles::{Tile, TileId, Tiles};
use crate::node_api::Cover;
use crate::passes::Key;

/// Of the tiles that it keeps alive. It also finds any that something else does.
const KEPT_BYTES: usize = 256 << 20;
const KEPT_CURVES: usize = 1024;

#[derive(Default)]
pub(crate) struct Cache(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    tiles: HashMap<TileId, Entry>,
    kept_bytes: usize,
    clock: u64,
    made: u64,
    curves: HashMap<Key, Arc<[f32]>>,
    retainers: Vec<Weak<Retainer>>,
    store: Option<Arc<dyn Store>>,
}

struct Entry {
    tile: Weak<[f32]>,
    kept: Option<Tile>,
    last_used: u64,
}

impl Cache {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(feature = "cli")]
    pub(super) fn set_store(&self, store: Arc<dyn Store>) {
        self.lock().store = Some(store);
    }

    /// The pixels of an image file are on disk already.
    fn store_for(&self, bake: &Bake) -> Option<Arc<dyn Store>> {
        self.lock().store.clone().filter(|_| bake.recipe.filter.cover != Cover::File)
    }

    /// Adds to `found` those that are in memory or in the store, and gives the rest. All are of one bake at one time.
    pub(super) fn find(&self, bake: &Bake, mut wanted: Vec<TileId>, found: &mut Tiles) -> Vec<TileId> {
        wanted.retain(|&id| self.get(id).map(|tile| found.insert(id, tile)).is_none());
        let Some(store) = self.store_for(bake) else { return wanted };
        let loaded = Tiles::from_iter(store.load(bake, &wanted));
        loaded.iter().for_each(|(&id, tile)| self.insert(id, tile));
        wanted.retain(|&id| loaded.get(&id).map(|tile| found.insert(id, Arc::clone(tile))).is_none());
        wanted
    }

    /// Waits while another user of the store makes a bake. It asks `go_on` now and then.
    pub(super) fn wait_for_turn(
        &self,
        bake: &Bake,
        time: f32,
        go_on: &dyn Fn() -> Result<(), Stop>,
    ) -> Result<Option<Turn>, Stop> {
        self.store_for(bake).map_or(Ok(None), |store| store.wait_for_turn(bake, time, go_on))
    }

    fn get(&self, id: TileId) -> Option<Tile> {
        let contents = &mut *self.lock();
        let entry = contents.tiles.get_mut(&id)?;
        contents.clock += 1;
        entry.last_used = contents.clock;
        entry.tile.upgrade()
    }

    /// Keeps the tiles that a job has made.
    pub(super) fn keep(&self, bake: &Bake, tiles: &[(TileId, Tile)]) {
        self.lock().made += tiles.len() as u64;
        if bake.recipe.is_whole() {
            let retainers = Vec::from_iter(self.lock().retainers.iter().filter_map(Weak::upgrade));
            retainers.iter().for_each(|retainer| retainer.offer(bake.key, tiles));
        }
        tiles.iter().for_each(|(id, tile)| self.insert(*id, tile));
        if let Some(store) = self.store_for(bake) {
            store.save(bake, tiles);
        }
    }

    /// It is offered each whole-image bake that is made, until it is dropped.
    #[cfg(feature = "files")]
    pub(crate) fn retainer(&self) -> Arc<Retainer> {
        let (retainer, retainers) = (Arc::default(), &mut self.lock().retainers);
        retainers.retain(|other| other.strong_count() > 0);
        retainers.push(Arc::downgrade(&retainer));
        retainer
    }

    fn insert(&self, id: TileId, tile: &Tile) {
        let contents = &mut *self.lock();
        contents.clock += 1;
        let entry =
            Entry { tile: Arc::downgrade(tile), kept: Some(Arc::clone(tile)), last_used: contents.clock };
        let replaced = contents.tiles.insert(id, entry).and_then(|entry| entry.kept);
        contents.kept_bytes = contents.kept_bytes + bytes(tile) - replaced.as_ref().map_or(0, bytes);
        if contents.kept_bytes > KEPT_BYTES {
            contents.drop_oldest();
        }
    }

    /// How many tiles have been baked into it.
    pub(crate) fn tiles_made(&self) -> u64 {
        self.lock().made
    }

    pub(crate) fn curve(&self, key: Key) -> Option<Arc<[f32]>> {
        self.lock().curves.get(&key).cloned()
    }

    pub(crate) fn keep_curve(&self, key: Key, curve: Arc<[f32]>) {
        let curves = &mut self.lock().curves;
        if curves.len() >= KEPT_CURVES {
            curves.clear();
        }
        curves.insert(key, curve);
    }
}

impl Contents {
    /// An eighth at a time, so that finding them costs little for each.
    fn drop_oldest(&mut self) {
        let kept = self.tiles.values().filter(|entry| entry.kept.is_some());
        let mut ages: Vec<u64> = kept.map(|entry| entry.last_used).collect();
        let eighth = ages.len() / 8;
        let newest_dropped = *ages.select_nth_unstable(eighth).1;
        self.tiles.retain(|_, entry| {
            let dropped = entry.kept.take_if(|_| entry.last_used <= newest_dropped);
            self.kept_bytes -= dropped.map_or(0, |tile| bytes(&tile));
            entry.tile.strong_count() > 0
        });
    }
}

fn bytes(tile: &Tile) -> usize {
    size_of_val(&**tile)
}

impl fmt::Debug for Cache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} tiles", self.lock().tiles.len())
    }
}
