use fearless_simd::Level;

use crate::abreast::Abreast;
use crate::block::BLOCK;
use crate::grid::Grid;
use crate::hash::Hash;
use crate::kernel::{Animation, Aspect, Feature, Kernel, Metric, Pattern};
use crate::lanes::Input;
use crate::lattice::Blend;
use crate::layer::Layer;
use crate::library::WgslLibrary;
use crate::sum::Sum;
use crate::wgsl::float_type;

/// A noise function with values in 0..1.
///
/// It starts out still, in 2D, with the `Fast` hash, seed 0 and one cell per unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Noise {
    layer: Layer,
}

impl Noise {
    /// Value noise: a random value at each lattice point, blended in between.
    pub fn value(blend: Blend) -> Self {
        Self::new(Pattern::Value(blend))
    }

    /// Hash noise: one flat random value per cell.
    pub fn hashed() -> Self {
        Self::new(Pattern::Cells)
    }

    /// Perlin noise: a random slope through each lattice point.
    pub fn perlin() -> Self {
        Self::new(Pattern::Perlin(Aspect::Value))
    }

    /// Simplex noise, which hides its lattice better than Perlin noise does. In 2D, a cell that
    /// [`tile`](Self::tile) counts is √3 features tall.
    pub fn simplex() -> Self {
        Self::new(Pattern::Simplex(Aspect::Value))
    }

    /// Cellular noise: 0.8 times the distance in cells to the nearest of one random point per cell.
    pub fn cellular() -> Self {
        Self::new(Pattern::Cellular(Metric::Euclidean, Feature::Nearest))
    }

    fn new(pattern: Pattern) -> Self {
        let kernel = Kernel {
            pattern,
            hash: Hash::Fast,
            dimensions: 2,
            animation: Animation::Still,
            tiles: false,
            loops: false,
        };
        Self { layer: Layer::new(kernel, 0) }
    }

    /// Reads x, or x and y, or all three.
    ///
    /// # Panics
    /// Unless `dimensions` is 2 or 3, or 1 for value noise and hash noise.
    pub fn dimensions(mut self, dimensions: usize) -> Self {
        let least =
            if matches!(self.layer.kernel.pattern, Pattern::Cells | Pattern::Value(_)) { 1 } else { 2 };
        assert!((least..=3).contains(&dimensions), "this noise has {least} to 3 dimensions");
        self.layer.kernel.dimensions = dimensions;
        self
    }

    /// Sets the function that gives lattice points their values, in value noise and hash noise.
    pub fn hash(mut self, hash: Hash) -> Self {
        self.layer.kernel.hash = hash;
        self
    }

    /// Each seed gives an unrelated picture.
    pub fn seed(mut self, seed: u32) -> Self {
        self.layer.seed = seed;
        self
    }

    /// Sets the cells per unit along each axis.
    pub fn frequency(mut self, frequency: [f32; 3]) -> Self {
        for (axis, frequency) in self.layer.axes.iter_mut().zip(frequency) {
            axis.frequency = frequency;
        }
        self
    }

    /// Wraps the lattice after so many cells along each axis, or never for 0.
    pub fn tile(mut self, cells: [u32; 3]) -> Self {
        for (axis, cells) in self.layer.axes.iter_mut().zip(cells) {
            axis.period = cells as f32;
        }
        self.layer.kernel.tiles = cells != [0; 3];
        self
    }

    /// Gives each lattice point `speed` new values a second. With `stagger`, every other point runs
    /// half a step ahead, so the picture never comes to rest.
    pub fn animate(mut self, speed: f32, stagger: bool) -> Self {
        self.layer.kernel.animation = if stagger { Animation::Staggered } else { Animation::Together };
        self.layer.axes[3].frequency = speed;
        self
    }

    /// Repeats the animation after so many values, or never for 0.
    pub fn loop_after(mut self, steps: u32) -> Self {
        self.layer.axes[3].period = steps as f32;
        self.layer.kernel.loops = steps != 0;
        self
    }

    /// With frequencies in the kernel's own cells.
    fn layer(&self) -> Layer {
        let mut layer = self.layer;
        for (axis, cells) in layer
            .axes
            .iter_mut()
            .zip(self.layer.kernel.pattern.cells_per_feature(self.layer.kernel.dimensions))
        {
            axis.frequency *= cells;
        }
        layer
    }

    /// The value at one point.
    pub fn sample(&self, [x, y, z]: [f32; 3], time: f32) -> f32 {
        let (layer, mut value) = (self.layer(), [0.0]);
        if let Some(abreast) = &Abreast::new(Sum::of(&layer)) {
            return abreast.sample(Level::new(), x, y, z);
        }
        Sum::of(&layer).sample(Level::new(), &[x, y, z, time].map(Input::Same), &mut value);
        value[0]
    }

    /// The values at many points, given as a slice of x, then of y, then of z.
    ///
    /// # Panics
    /// Unless there is a slice for each dimension, as long as `out`.
    pub fn sample_batch(&self, coordinates: &[&[f32]], time: f32, out: &mut [f32]) {
        let mut at = [Input::Same(time); 4];
        for axis in 0..self.layer.kernel.dimensions {
            assert_eq!(coordinates[axis].len(), out.len(), "one coordinate per value");
            at[axis] = Input::Each(coordinates[axis]);
        }
        Sum::of(&self.layer()).sample(Level::new(), &at, out);
    }

    /// The values at every pair of an x from `columns` and a y from `rows`, row by row.
    /// For most noises, this is several times faster than a batch.
    ///
    /// # Panics
    /// Unless `out` has one value per pair.
    pub fn fill_grid(&self, columns: &[f32], rows: &[f32], z: f32, time: f32, out: &mut [f32]) {
        assert_eq!(columns.len() * rows.len(), out.len(), "one value per column and row");
        let layer = self.layer();
        if layer.kernel.grid_kind().is_none() {
            for (&y, out) in rows.iter().zip(out.chunks_mut(columns.len().max(1))) {
                let at = [Input::Each(columns), Input::Same(y), Input::Same(z), Input::Same(time)];
                Sum::of(&layer).sample(Level::new(), &at, out);
            }
            return;
        }
        for (left, xs) in (0..).step_by(BLOCK).zip(columns.chunks(BLOCK)) {
            let at = |ys| [Input::Each(xs), Input::Each(ys), Input::Same(z), Input::Same(time)];
            let mut grid = Grid::new(Level::new(), Sum::of(&layer), xs.len(), |_| at(rows));
            for (ys, out) in rows.chunks(BLOCK).zip(out.chunks_mut(BLOCK * columns.len())) {
                grid.set_rows(ys.len(), |_| at(ys));
                grid.sum_rows(0..ys.len(), &mut out[left..], columns.len());
            }
        }
    }

    /// WGSL that defines `fn name(position: vec3f, time: f32) -> f32` with the values of
    /// [`sample`](Self::sample). Its helpers' names start with `name` too.
    ///
    /// # Panics
    /// Unless `name` is ASCII letters, digits and underscores, and the frequencies are finite.
    pub fn wgsl(&self, name: &str) -> String {
        let Layer { kernel, seed, axes, controls: [jitter, smoothness], .. } = self.layer();
        assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'), "{name:?} is not an identifier");
        assert!(axes.iter().all(|axis| axis.frequency.is_finite()), "a frequency is not finite");
        let vector = |components: [f32; 4]| {
            let components: Vec<String> =
                components[..kernel.dimensions].iter().map(|c| format!("{c:?}")).collect();
            format!("{}({})", float_type(kernel.dimensions), components.join(", "))
        };

        let frequency = vector(axes.map(|axis| axis.frequency));
        let mut arguments = format!("position.{} * {frequency}, {seed}u", &"xyz"[..kernel.dimensions]);
        if kernel.tiles {
            arguments += &format!(", {}", vector(axes.map(|axis| axis.period)));
        }
        if kernel.reads(3) {
            arguments += &format!(", time * {:?}", axes[3].frequency);
            if kernel.loops {
                arguments += &format!(", {:?}", axes[3].period);
            }
        }
        if kernel.has_controls() {
            arguments += &format!(", vec2f({jitter:?}, {smoothness:?})");
        }
        let mut library = WgslLibrary::new(name);
        let function = library.kernel(kernel);
        format!(
            "{}fn {name}(position: vec3f, time: f32) -> f32 {{\n    return {function}({arguments});\n}}\n",
            library.text()
        )
    }
}

/// Smooth 1D value noise in 0..1, with one cell per unit.
pub fn value_1d(x: f32, seed: u32) -> f32 {
    Noise::value(Blend::Smooth).dimensions(1).seed(seed).sample([x, 0.0, 0.0], 0.0)
}

/// Smooth 2D value noise in 0..1, with one cell per unit.
pub fn value_2d(x: f32, y: f32, seed: u32) -> f32 {
    Noise::value(Blend::Smooth).seed(seed).sample([x, y, 0.0], 0.0)
}

/// Smooth 3D value noise in 0..1, with one cell per unit.
pub fn value_3d(x: f32, y: f32, z: f32, seed: u32) -> f32 {
    Noise::value(Blend::Smooth).dimensions(3).seed(seed).sample([x, y, z], 0.0)
}
