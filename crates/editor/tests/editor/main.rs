//! Drives the editor by pointer and keyboard, as a user would. It is one binary because each would link wgpu anew.

#![cfg(test)]

mod boundary;
mod canvas;
mod driver;
mod examples;
mod files;
mod images;
mod inspector;
mod picture_keys;
mod preview;
mod random_edits;
mod subgraphs;
mod terrain;
mod window;
