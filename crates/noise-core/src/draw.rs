//! Picks the hasher and the `Draw` for a layer's lattice points, as constants for the loops that hash them.

/// Evaluates `$body` with the hasher and the constant dimensions of a layer of hash, value or Perlin noise, and a
/// function that gives its `Draw`. Each case is compiled apart.
macro_rules! with_draw {
    ($layer:expr, |$hasher:ident, $dimensions:ident, $draw:ident| $body:expr) => {{
        use $crate::formula::Blended;
        use $crate::kernel::Pattern;
        macro_rules! case {
            ($own:expr, $count:literal, $formula:ty) => {{
                const $dimensions: usize = $count;
                let ($hasher, $draw) = ($own, || <$formula>::draw($count));
                $body
            }};
        }
        let $crate::layer::Layer { kernel, seed, .. } = *$layer;
        match (kernel.pattern, kernel.dimensions, $crate::hash::Fast::new(seed)) {
            (Pattern::Perlin(_), 2, hasher) => case!(hasher, 2, $crate::points::Perlin),
            (Pattern::Perlin(_), _, hasher) => case!(hasher, 3, $crate::points::Perlin),
            (_, dimensions, _) => $crate::hash::with_hasher!(kernel.hash, seed, hasher => match dimensions {
                1 => case!(hasher, 1, $crate::value::Value),
                2 => case!(hasher, 2, $crate::value::Value),
                _ => case!(hasher, 3, $crate::value::Value),
            }),
        }
    }};
}
pub(crate) use with_draw;
