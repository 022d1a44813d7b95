//! Collects the WGSL that a shader needs, and no more.

use std::collections::HashSet;

use crate::kernel::{Kernel, Pattern};
use crate::{points, value};

/// Functions, with a blank line between them. Every name starts with [`PLACEHOLDER`].
const SOURCES: [&str; 8] = [
    include_str!("hash/seed.wgsl"),
    include_str!("hash/fast.wgsl"),
    include_str!("hash/murmur2.wgsl"),
    include_str!("hash/xx.wgsl"),
    include_str!("hash/permutation.wgsl"),
    include_str!("hash/sine.wgsl"),
    include_str!("lattice.wgsl"),
    include_str!("points/field.wgsl"),
];
const PLACEHOLDER: &str = "lib_";

/// The WGSL twins of some kernels, each function once and after those that it calls.
#[derive(Debug)]
pub struct WgslLibrary {
    prefix: String,
    defined: HashSet<String>,
    text: String,
}

impl WgslLibrary {
    /// Every function will be named `prefix`, an underscore and a capitalised word.
    pub fn new(prefix: &str) -> Self {
        Self { prefix: format!("{prefix}_"), defined: HashSet::new(), text: String::new() }
    }

    /// Adds a kernel and returns the name to call it by. It takes a position in cells and a seed,
    /// then the period if it tiles, the clock if it is animated, the clock's period if it loops, and
    /// the controls if it has any.
    pub fn kernel(&mut self, kernel: Kernel) -> String {
        let name = match kernel.pattern {
            Pattern::Cells | Pattern::Value(_) => value::define(self, kernel),
            _ => points::define(self, kernel),
        };
        name.replace(PLACEHOLDER, &self.prefix)
    }

    /// Adds the twin of `mix_seed` and returns its name.
    pub fn mix_seed(&mut self) -> String {
        self.include_from("", "lib_MixSeed");
        format!("{}MixSeed", self.prefix)
    }

    /// The functions, each followed by a blank line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds one function, after any from [`SOURCES`] that it calls.
    pub(crate) fn define(&mut self, function: &str) {
        self.include_from(function, names_in(function).next().unwrap_or_default());
    }

    /// Adds a function from `source` or [`SOURCES`], after any that it calls.
    pub(crate) fn include_from(&mut self, source: &str, name: &str) {
        let mut functions = [source].into_iter().chain(SOURCES).flat_map(|source| source.split("\n\n"));
        if !self.defined.contains(name)
            && let Some(function) = functions.find(|function| names_in(function).next() == Some(name))
        {
            self.defined.insert(name.to_owned());
            names_in(function).for_each(|callee| self.include_from(source, callee));
            self.text += &function.trim_end().replace(PLACEHOLDER, &self.prefix);
            self.text += "\n\n";
        }
    }
}

/// A function's own name, then those of the library functions that it calls.
fn names_in(function: &str) -> impl Iterator<Item = &str> {
    function.match_indices(PLACEHOLDER).filter_map(|(start, _)| function[start..].split('(').next())
}

pub(crate) fn float_type(width: usize) -> &'static str {
    ["f32", "vec2f", "vec3f", "vec4f"][width - 1]
}

pub(crate) fn integer_type(width: usize) -> &'static str {
    ["i32", "vec2i", "vec3i", "vec4i"][width - 1]
}
