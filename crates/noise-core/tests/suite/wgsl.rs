use std::collections::HashMap;

use noise_core::internal::{Animation, Aspect, Feature, Kernel, Metric, Pattern, WgslLibrary};
use noise_core::{Blend, Hash};

fn every_pattern() -> Vec<Pattern> {
    use Feature::{Cell, Edge, Nearest, Offset, Point, Smooth, TwoNearest};
    let mut all = vec![Pattern::Cells];
    all.extend(Blend::ALL.iter().map(|&blend| Pattern::Value(blend)));
    for aspect in [Aspect::Value, Aspect::Slope] {
        all.extend([Pattern::Perlin(aspect), Pattern::Simplex(aspect)]);
    }
    for metric in [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev] {
        let features = [Nearest, TwoNearest, Edge, Smooth, Offset, Cell, Point];
        all.extend(features.map(|feature| Pattern::Cellular(metric, feature)));
    }
    all
}

fn every_kernel() -> Vec<Kernel> {
    let mut all = Vec::new();
    for pattern in every_pattern() {
        let (hashes, dimensions) = match pattern {
            Pattern::Cells | Pattern::Value(_) => (Hash::ALL, 1..=3),
            _ => (&[Hash::Fast][..], 2..=3),
        };
        for (hash, dimensions) in dimensions.flat_map(|count| hashes.iter().map(move |&hash| (hash, count))) {
            for animation in [Animation::Still, Animation::Together, Animation::Staggered] {
                for (tiles, loops) in [(false, false), (false, true), (true, false), (true, true)] {
                    all.push(Kernel { pattern, hash, dimensions, animation, tiles, loops });
                }
            }
        }
    }
    all
}

/// The name and the text of each function that a kernel adds to an empty library.
fn functions(kernel: Kernel) -> Vec<(String, String)> {
    let mut library = WgslLibrary::new("test");
    library.kernel(kernel);
    let texts = library.text().split_terminator("\n}\n\n");
    texts.map(|text| (names(text)[0].to_owned(), text.to_owned())).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
}

/// A function's own name, then those that it calls.
fn names(text: &str) -> Vec<&str> {
    words(text).filter(|word| word.starts_with("test_")).collect()
}

#[test]
fn a_kernel_has_only_the_functions_that_it_calls_and_each_precedes_its_callers() {
    for kernel in every_kernel() {
        let functions = functions(kernel);
        for (index, (name, text)) in functions.iter().enumerate() {
            let (earlier, later) = (&functions[..index], &functions[index + 1..]);
            for callee in &names(text)[1..] {
                assert!(earlier.iter().any(|(name, _)| name == callee), "{kernel:?} lacks {callee}");
            }
            let is_called = later.iter().any(|(_, text)| names(text)[1..].contains(&name.as_str()));
            assert!(is_called || later.is_empty(), "{kernel:?} never calls {name}");
        }
    }
}

#[test]
fn a_kernel_takes_only_the_parameters_that_it_needs() {
    for kernel in every_kernel() {
        let (_, text) = functions(kernel).pop().unwrap();
        let has = |parameter: &str| words(&text).any(|word| word == parameter);
        let is_animated = kernel.animation != Animation::Still;
        assert_eq!(
            ["period", "clock", "clock_period", "controls"].map(has),
            [kernel.tiles, is_animated, is_animated && kernel.loops, kernel.has_controls()],
            "{kernel:?}"
        );
    }
}

#[test]
fn a_name_means_the_same_function_in_every_kernel() {
    let mut seen = HashMap::new();
    for (name, text) in every_kernel().into_iter().flat_map(functions) {
        assert_eq!(*seen.entry(name).or_insert_with(|| text.clone()), text);
    }
}
