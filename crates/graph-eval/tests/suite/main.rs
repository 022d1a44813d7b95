//! All of the crate's integration tests, in one binary because each would link wgpu anew.

#![cfg(test)]

mod agreement;
mod as_typed;
mod bad_input;
mod bakes;
mod command_line;
mod conformance;
mod editing;
mod explain;
mod export;
mod fast_paths;
mod frozen;
mod gpu;
mod harness;
mod images;
mod imports;
mod keys;
mod large_input;
mod library;
mod limits;
mod many_results;
mod motion;
mod noises;
mod normal_maps;
mod random_graphs;
mod reference;
mod seams;
mod semantics;
mod shaders;
mod spaces;
mod subgraphs;
mod supplied_files;
mod support;
mod terrain;
mod textures;
mod tiling;
mod tint;
mod transparency;
mod typed_colors;
