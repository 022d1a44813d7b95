//! Collects the WGSL that a shader needs, and no more.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use crate::kernel::{Kernel, Pattern};
use crate::wgsl::{Function, PLACEHOLDER, parse_functions};
use crate::{points, value};

/// The functions that are the same for every kernel.
static SHARED: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let sources = [
        include_str!("hash/seed.wgsl"),
        include_str!("hash/fast.wgsl"),
        include_str!("hash/murmur2.wgsl"),
        include_str!("hash/xx.wgsl"),
        include_str!("hash/permutation.wgsl"),
        include_str!("hash/sine.wgsl"),
        include_str!("lattice.wgsl"),
        include_str!("points/field.wgsl"),
        include_str!("points/metric.wgsl"),
    ];
    sources.into_iter().flat_map(parse_functions).collect()
});

/// The WGSL twins of some kernels, each function once and after those that it calls.
#[derive(Debug)]
pub struct WgslLibrary {
    prefix: String,
    /// The name to call each kernel by, once it has been added.
    kernels: HashMap<Kernel, String>,
    included: HashSet<String>,
    text: String,
}

impl WgslLibrary {
    /// Every function will be named `prefix`, an underscore and a capitalised word.
    pub fn new(prefix: &str) -> Self {
        Self {
            prefix: format!("{prefix}_"),
            kernels: HashMap::new(),
            included: HashSet::new(),
            text: String::new(),
        }
    }

    /// Adds a kernel and returns the name to call it by. It takes a position in cells and a seed,
    /// then the period if it tiles, the clock if it is animated, the clock's period if it loops, and
    /// the controls if it has any.
    pub fn kernel(&mut self, kernel: Kernel) -> String {
        if let Some(name) = self.kernels.get(&kernel) {
            return name.clone();
        }
        let twin = match kernel.pattern {
            Pattern::Cells | Pattern::Value(_) => value::twin(kernel),
            Pattern::Perlin(_) | Pattern::Simplex(_) | Pattern::Cellular(..) => points::twin(kernel),
        };
        self.include(&twin.name, &twin.functions);
        let name = self.with_prefix(&twin.name);
        self.kernels.insert(kernel, name.clone());
        name
    }

    /// Adds the twin of `mix_seed` and returns its name.
    pub fn mix_seed(&mut self) -> String {
        self.include("lib_MixSeed", &[]);
        self.with_prefix("lib_MixSeed")
    }

    /// The functions, each followed by a blank line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds a function from `own` or [`SHARED`], after those that it calls.
    fn include(&mut self, name: &str, own: &[Function]) {
        if !self.included.insert(name.to_owned()) {
            return;
        }
        let function = own.iter().chain(&*SHARED).find(|function| function.name() == name);
        let function = function.unwrap_or_else(|| panic!("no WGSL function is named {name}"));
        for callee in function.words().into_iter().filter(|word| word.starts_with(PLACEHOLDER)) {
            self.include(callee, own);
        }
        self.text += &self.with_prefix(&function.to_string());
        self.text += "\n\n";
    }

    fn with_prefix(&self, text: &str) -> String {
        text.replace(PLACEHOLDER, &self.prefix)
    }
}
