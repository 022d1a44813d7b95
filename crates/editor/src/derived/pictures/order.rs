//! A picture that is asked for, and what comes of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::Id;
use eframe::egui::mutex::Mutex;
use graph_eval::Type;
use serde::{Deserialize, Serialize};

use super::Source;
use super::grid::{Extent, Framing};
use crate::derived::background::message;

/// One for each of the 3D view's maps would be more than most materials need.
pub const KEPT_PAGES: usize = 6;

/// The window and the evaluator share it.
pub struct Order {
    pub place: Id,
    pub source: Source,
    pub framing: Framing,
    is_cancelled: AtomicBool,
    pub progress: Mutex<Option<BakeProgress>>,
}

/// How far a bake has come which is taking a while.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BakeProgress {
    pub share: f32,
    /// A finer bake follows, and starts from 0 again.
    pub is_draft: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    /// One pass, drawn by the CPU.
    Values {
        traits: Traits,
        size: [usize; 2],
        #[serde(with = "message::numbers")]
        values: Vec<[f32; 4]>,
        is_coarse: bool,
    },
    /// For the GPU to draw it with.
    Shader {
        traits: Traits,
        text: String,
        numbers: Vec<[u32; 4]>,
        pages: Option<SentPages>,
    },
    Failure(String),
}

/// The tiles of bakes that a shader reads.
#[derive(Serialize, Deserialize)]
pub struct SentPages {
    pub id: u64,
    /// Both are empty if these are among the last [`KEPT_PAGES`] to be sent whole.
    #[serde(with = "message::numbers")]
    pub table: Vec<[[u32; 4]; 2]>,
    #[serde(with = "message::numbers")]
    pub pixels: Vec<f32>,
}

/// What compiling a source has shown.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Traits {
    #[serde(with = "type_as_number")]
    pub ty: Type,
    pub is_animated: bool,
    pub extent: Extent,
    /// That which it was compiled for.
    pub resolution: u32,
    pub work_per_pixel: f64,
}

impl Order {
    pub fn new(place: Id, source: Source, framing: Framing) -> Arc<Self> {
        let (is_cancelled, progress) = Default::default();
        Arc::new(Self { place, source, framing, is_cancelled, progress })
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_wanted(&self) -> bool {
        !self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Outcome {
    /// Whether nothing more comes of its order.
    pub fn is_last(&self) -> bool {
        !matches!(self, Self::Values { is_coarse: true, .. })
    }
}

mod type_as_number {
    use graph_eval::Type;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    const ALL: [Type; 5] = [Type::Float, Type::Vec2, Type::Vec3, Type::Vec4, Type::Color];

    pub fn serialize<S: Serializer>(ty: &Type, serializer: S) -> Result<S::Ok, S::Error> {
        ALL.iter().position(|other| other == ty).unwrap_or(0).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Type, D::Error> {
        usize::deserialize(deserializer).map(|place| ALL[place])
    }
}
