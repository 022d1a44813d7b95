//! The WGSL twins of Perlin, simplex and cellular noise.
//!
//! The `.wgsl` files of this folder are plain WGSL for the most general kernel: it tiles, loops, is staggered and
//! measures Euclidean distances. Any other kernel is that one with parts left out or swapped. For still Perlin
//! noise that does not tile,
//!
//! ```text
//! lib_Gradient2(cell + side, seed, period, clock, clock_period)
//! ```
//!
//! becomes `lib_Gradient2(cell + side, seed)`, and for the same noise when it tiles,
//! `lib_TilingGradient2(cell + side, seed, period)`.

use std::sync::LazyLock;

use crate::kernel::{Animation, Aspect, Kernel, Metric, Pattern};
use crate::wgsl::{Function, PLACEHOLDER, Specialization, Twin, motion_name, parse_functions, tiling_name};

/// A file's functions. They are parsed once, because the editor writes a shader again at every edit.
type File = LazyLock<Vec<Function>>;

static STILL: File = File::new(|| parse_functions(include_str!("still.wgsl")));
static ANIMATED: File = File::new(|| parse_functions(include_str!("animated.wgsl")));
static PERLIN: File = File::new(|| parse_functions(include_str!("perlin.wgsl")));
static SIMPLEX: File = File::new(|| parse_functions(include_str!("simplex.wgsl")));
static CELLULAR_2D: File = File::new(|| parse_functions(include_str!("cellular_2d.wgsl")));
static CELLULAR_3D: File = File::new(|| parse_functions(include_str!("cellular_3d.wgsl")));

pub(crate) fn twin(kernel: Kernel) -> Twin {
    let (formula, title) = formula(kernel);
    let field = if kernel.animation == Animation::Still { &STILL } else { &ANIMATED };
    let general: Vec<&Function> = field.iter().chain(formula.iter()).collect();
    let name = format!("{PLACEHOLDER}{title}{}", kernel.dimensions);
    let needed = with_callees(&name, &general);

    let mut specialization = specialization(kernel);
    for function in &needed {
        specialization.replace(function.name(), specialized_name(kernel, function.name(), &needed));
    }
    Twin {
        name: specialized_name(kernel, &name, &needed),
        functions: needed.iter().map(|function| specialization.apply(function)).collect(),
    }
}

/// The file that has the kernel's function, and the middle of that function's name.
fn formula(kernel: Kernel) -> (&'static File, String) {
    let cellular = if kernel.dimensions == 2 { &CELLULAR_2D } else { &CELLULAR_3D };
    match kernel.pattern {
        Pattern::Perlin(Aspect::Value) => (&PERLIN, "Perlin".to_owned()),
        Pattern::Perlin(Aspect::Slope) => (&PERLIN, "PerlinSlope".to_owned()),
        Pattern::Simplex(Aspect::Value) => (&SIMPLEX, "Simplex".to_owned()),
        Pattern::Simplex(Aspect::Slope) => (&SIMPLEX, "SimplexSlope".to_owned()),
        Pattern::Cellular(_, feature) => (cellular, format!("Cellular{feature:?}")),
        Pattern::Cells | Pattern::Value(_) => unreachable!("their twins are in `value`"),
    }
}

/// How the kernel differs from the most general one.
fn specialization(kernel: Kernel) -> Specialization {
    let Kernel { pattern, dimensions, animation, tiles, loops, .. } = kernel;
    let mut specialization = Specialization::default();
    if !tiles {
        specialization.omit_parameter("period");
        specialization.bypass(&format!("lib_Wrap{dimensions}"));
    }
    if animation == Animation::Still {
        specialization.omit_parameter("clock");
    }
    if animation == Animation::Still || !loops {
        specialization.omit_parameter("clock_period");
        specialization.bypass("lib_Wrap1");
    }
    if animation == Animation::Together {
        specialization.bypass(&format!("lib_StaggerClock{dimensions}"));
    }
    if let Pattern::Cellular(metric, _) = pattern {
        specialization.replace("distance_scale", format!("{:?}", metric.scale(dimensions)));
        if metric != Metric::Euclidean {
            specialization.replace(&euclidean_rank(kernel), format!("lib_{metric:?}{dimensions}"));
            specialization.bypass("sqrt");
        }
    }
    specialization
}

/// Has a word for each choice that changes the function. Kernels in one shader then share all that they can.
fn specialized_name(kernel: Kernel, name: &str, general: &[&Function]) -> String {
    let words: Vec<&str> = with_callees(name, general).into_iter().flat_map(Function::words).collect();
    let mut choices = String::new();
    if words.contains(&"period") {
        choices += tiling_name(kernel);
        choices += motion_name(kernel);
    }
    if let Pattern::Cellular(metric @ (Metric::Manhattan | Metric::Chebyshev), _) = kernel.pattern
        && words.contains(&euclidean_rank(kernel).as_str())
    {
        choices += &format!("{metric:?}");
    }
    name.replace(PLACEHOLDER, &format!("{PLACEHOLDER}{choices}"))
}

fn euclidean_rank(kernel: Kernel) -> String {
    format!("lib_SquaredLength{}", kernel.dimensions)
}

/// Of `functions`, the one called `name` and all that it calls, directly or not.
fn with_callees<'a>(name: &str, functions: &[&'a Function]) -> Vec<&'a Function> {
    let (mut found, mut unvisited, mut names) = (Vec::new(), functions.to_vec(), vec![name]);
    while let Some(name) = names.pop() {
        if let Some(index) = unvisited.iter().position(|function| function.name() == name) {
            let function = unvisited.swap_remove(index);
            names.extend(function.words());
            found.push(function);
        }
    }
    found
}
