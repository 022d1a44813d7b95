//! Bakes on disk, shared by the programs that are given one `--cache`.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use siphasher::sip::SipHasher13;

use super::chunk::{self, Chunk};
use super::schedule::Stop;
use super::store::{Store, Turn};
use super::tiles::{Tile, TileId};
use super::{Bake, Cache, lock};
use crate::Error;
use crate::passes::Key;
use crate::plane::threads;
use crate::save::Unfinished;

/// A folder of bakes. Give it to [`Graph::keep_bakes_in`](crate::Graph::keep_bakes_in).
pub struct BakeFolder {
    /// The folder within it that is this build's own.
    path: PathBuf,
    build: u64,
    log: Mutex<Log>,
}

/// Each bake is given by its key and its time.
#[derive(Default)]
struct Log {
    made: HashSet<(Key, u32)>,
    read: HashSet<(Key, u32)>,
    failure: Option<Error>,
}

/// What became of a [`BakeFolder`].
pub struct FolderUse {
    /// How many bakes were made, in whole or in part.
    pub made: usize,
    /// How many others were read.
    pub read: usize,
    /// The first thing that could not be written.
    pub failure: Option<Error>,
}

impl BakeFolder {
    /// Makes it if it is missing, and fails unless its files can be written and locked.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let unusable = |error| Error::Request(format!("cannot keep bakes in {}: {error}", folder.display()));
        let build = hash_of_this_program().map_err(|error| {
            unusable(io::Error::other(format!("cannot read this program to tell its build: {error}")))
        })?;
        let path = folder.join(format!("{build:016x}"));
        let probed = fs::create_dir_all(&path).and_then(|()| {
            let (_removed_on_drop, file) = Unfinished::create(&path.join("probe"))?;
            file.lock().map_err(|error| io::Error::other(format!("its files cannot be locked: {error}")))
        });
        probed.map_err(unusable)?;
        Ok(Self { path, build, log: Mutex::default() })
    }

    /// Since it was opened, or last asked.
    pub fn take_use(&self) -> FolderUse {
        let Log { made, read, failure } = std::mem::take(&mut *self.log());
        FolderUse { made: made.len(), read: read.difference(&made).count(), failure }
    }

    pub(crate) fn attach_to(self: Arc<Self>, cache: &Cache) {
        cache.set_store(self);
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_failure(&self, path: PathBuf, error: io::Error) {
        self.log().failure.get_or_insert(Error::Write(path, error));
    }

    /// Where the files of the bake and the time of a tile are.
    fn folder_of(&self, id: TileId) -> PathBuf {
        self.path.join(format!("{}-{:08x}", id.bake, id.time))
    }

    /// `id` is of the chunk's bake and time.
    fn chunk(&self, bake: &Bake, id: TileId, corner: [i32; 2]) -> Chunk {
        Chunk::new(&self.folder_of(id), self.build, TileId { place: corner, ..id }, bake.channels)
    }
}

impl Store for BakeFolder {
    fn load(&self, bake: &Bake, wanted: &[TileId]) -> Vec<(TileId, Tile)> {
        let Some(&first) = wanted.first() else { return Vec::new() };
        let corners: BTreeSet<[i32; 2]> = wanted.iter().map(|&id| chunk::corner_of(id)).collect();
        let read = |corner| self.chunk(bake, first, corner).read().unwrap_or_default();
        let tiles = threads::map(Vec::from_iter(corners), read).concat();
        self.log().read.extend((!tiles.is_empty()).then_some((first.bake, first.time)));
        tiles
    }

    fn save(&self, bake: &Bake, tiles: &[(TileId, Tile)]) {
        let Some(&(first, _)) = tiles.first() else { return };
        self.log().made.insert((first.bake, first.time));
        let mut by_corner = BTreeMap::<[i32; 2], Vec<(TileId, Tile)>>::new();
        tiles
            .iter()
            .for_each(|tile| by_corner.entry(chunk::corner_of(tile.0)).or_default().push(tile.clone()));
        threads::map(Vec::from_iter(by_corner), |(corner, tiles)| {
            let chunk = self.chunk(bake, first, corner);
            chunk.add(tiles).unwrap_or_else(|error| self.note_failure(chunk.path, error));
        });
    }

    fn wait_for_turn(
        &self,
        bake: &Bake,
        time: f32,
        go_on: &dyn Fn() -> Result<(), Stop>,
    ) -> Result<Option<Turn>, Stop> {
        let path = self.folder_of(bake.tile_id(time, [0, 0])).join("lock");
        Ok(match lock::acquire(&path, go_on)? {
            Ok(lock) => lock.map(|lock| Box::new(lock) as Turn),
            Err(error) => {
                self.note_failure(path, error);
                None
            }
        })
    }
}

/// Keys do not follow the code, and neither does the version. The program's own bytes do, down to its libraries.
fn hash_of_this_program() -> io::Result<u64> {
    // Unlike the path, this still leads to the program that is running once another is installed over it.
    let program = File::open("/proc/self/exe").or_else(|_| File::open(std::env::current_exe()?))?;
    let (mut program, mut hasher) = (BufReader::with_capacity(1 << 16, program), SipHasher13::new());
    while let bytes @ [_, ..] = program.fill_buf()? {
        let length = bytes.len();
        hasher.write(bytes);
        program.consume(length);
    }
    Ok(hasher.finish())
}
