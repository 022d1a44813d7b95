//! Where a picture's samples lie.

use graph_eval::authoring::draw::{GpuProgram, Space, equirect_directions};
use graph_eval::{Error, Program};

/// Columns and rows of a picture whose shorter side spans 1.
#[derive(Clone, Copy)]
pub struct Band<'a> {
    pub columns: &'a [f32],
    pub rows: &'a [f32],
    pub z: f32,
    pub time: f32,
}

impl Band<'_> {
    /// Row by row, on the GPU if the program is there too.
    pub fn evaluate(
        self,
        space: Space,
        program: &Program,
        on_gpu: Option<&GpuProgram>,
    ) -> Result<Vec<f32>, Error> {
        let Self { columns, rows, z, time } = self;
        let mut numbers = vec![0.0; columns.len() * rows.len() * program.value_type().components()];
        match (space, on_gpu) {
            (Space::Sphere, Some(on_gpu)) => {
                let [xs, ys, zs] = self.directions();
                let points = xs.into_iter().zip(ys).zip(zs).map(|((x, y), z)| [x, y, z, time]);
                numbers = on_gpu.sample(&points.collect::<Vec<_>>())?;
            }
            (Space::Sphere, None) => {
                let [xs, ys, zs] = self.directions();
                program.sample_batch(&[&xs, &ys, &zs], time, &mut numbers);
            }
            (_, Some(on_gpu)) => on_gpu.fill_slice(columns, rows, z, time, &mut numbers)?,
            (_, None) => program.fill_grid(columns, rows, z, time, &mut numbers),
        }
        Ok(numbers)
    }

    /// The picture is a map of the sphere, 2 wide and 1 high.
    fn directions(self) -> [Vec<f32>; 3] {
        let across: Vec<f64> = self.columns.iter().map(|&x| f64::from(x) - 1.0).collect();
        let down: Vec<f64> = self.rows.iter().map(|&y| 2.0 * f64::from(y) - 1.0).collect();
        equirect_directions(&across, &down)
    }
}
