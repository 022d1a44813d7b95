//! Past any of these, a graph is refused before work on it starts.

pub const FILE_BYTES: usize = 16 << 20;
/// Once subgraphs are pasted in.
pub const NODES: usize = 10_000;
/// The text of a graph, and of each subgraph as often as it is used.
pub const PASTED_BYTES: usize = 64 << 20;
pub const SUBGRAPH_DEPTH: usize = 32;
pub const OCTAVES: u32 = 24;
pub const PIXELS_A_SIDE: u32 = 65_536;
#[cfg(feature = "files")]
pub const FRAMES: u32 = 1_000_000;
/// Per sample.
pub const NODE_EVALUATIONS: u64 = 1 << 20;
/// Per sample. Mesa's software driver silently cuts loops short at twice this.
pub const LOOP_ITERATIONS: u64 = 32_768;
/// Per sample, once every layer and stamp is written out. A tape of so many takes about 200 MiB to compile.
pub const OPERATIONS: usize = 1_300_000;
/// In a graph's code before layers and stamps are written out, where each takes more room.
pub const INSTRUCTIONS: usize = 400_000;
