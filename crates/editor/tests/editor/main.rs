//! Drives the editor by pointer and keyboard, as a user would. It is one binary because each would link wgpu anew.

#![cfg(test)]

mod arranging;
mod boundary;
mod canvas;
mod driver;
mod examples;
mod exports;
mod files;
mod headless;
mod images;
mod inspector;
mod links;
mod picture_keys;
mod preview;
mod random_edits;
mod read_back;
mod stage;
mod subgraphs;
mod tabs;
mod terrain;
mod window;
