//! Past any of these, a graph is refused before work on it starts.

pub const FILE_BYTES: usize = 16 << 20;
/// Once subgraphs are pasted in.
pub const NODES: usize = 10_000;
/// The text of a graph, and of each subgraph as often as it is used.
pub const PASTED_BYTES: usize = 64 << 20;
/// In all nodes, once subgraphs are pasted in.
pub const FIELDS: usize = 80_000;
/// Of one node, or in the settings.
pub const FIELDS_TOGETHER: usize = 512;
/// The numbers, words, tuples and lists in all fields, once subgraphs are pasted in.
pub const VALUES: usize = 500_000;
/// The stops of a ramp, or the points of a curve.
pub const LIST_ITEMS: usize = 8192;
pub const NAME_CHARACTERS: usize = 256;
/// Of the path to a subgraph's file, and of a Param's help.
pub const PATH_CHARACTERS: usize = 1024;
pub const FORMULA_CHARACTERS: usize = 4096;
/// Brackets, calls and signs, one inside another.
pub const FORMULA_DEPTH: usize = 64;
pub const SUBGRAPH_DEPTH: usize = 32;
pub const OCTAVES: u32 = 24;
pub const PIXELS_A_SIDE: u32 = 65_536;
#[cfg(feature = "files")]
pub const FRAMES: u32 = 1_000_000;
/// Of an image file's picture, and of a bake that is made whole. No filter reaches further either.
pub const BAKE_PIXELS_A_SIDE: u32 = 16_384;
/// Of all the bakes that are alive at once.
pub const BAKE_BYTES: u64 = 4 << 30;
/// That one output needs, with every variant counted.
pub const BAKES: usize = 1000;
/// Filters in a chain, where each reads the one before.
pub const BAKE_DEPTH: usize = 100;
pub const IMAGE_FILE_BYTES: usize = 1 << 30;
/// Per sample.
pub const NODE_EVALUATIONS: u64 = 1 << 20;
/// Per sample. Mesa's software driver silently cuts loops short at twice this.
pub const LOOP_ITERATIONS: u64 = 32_768;
/// Per sample, once every layer and stamp is written out. A tape of so many takes about 200 MiB to compile.
pub const OPERATIONS: usize = 1_300_000;
/// In a graph's code before layers and stamps are written out, where each takes more room.
pub const INSTRUCTIONS: usize = 400_000;

/// An error completes the sentence "the name ...".
pub(crate) fn check_name(name: &str) -> Result<(), String> {
    check_length(name, NAME_CHARACTERS)
}

pub(crate) fn check_length(text: &str, most: usize) -> Result<(), String> {
    match text.chars().nth(most) {
        Some(_) => Err(format!("is past the limit of {most} characters")),
        None => Ok(()),
    }
}
/// Each is measured, and its samples are kept until all have been tried.
pub(crate) const FILTERED_PORTS: usize = 2000;
