//! The kernels against published values, against each other, and against statistics.

#![cfg(test)]

mod paths;
mod quality;
mod reference;
mod wgsl;
