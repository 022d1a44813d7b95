//! The flags that give a graph another size or space.

use clap::{Args, ValueEnum};
use graph_eval::internal::{Raster, Space, Value};
use graph_eval::{Error, Graph};

use super::size;

#[derive(Args)]
pub struct Extent {
    /// Replaces the graph's size, which sets its pixel and where it tiles. A depth makes it a volume
    #[arg(long, value_name = "W[xH[xD]]", value_parser = size)]
    size: Option<[u32; 3]>,
    /// Replaces the graph's space
    #[arg(long, ignore_case = true)]
    space: Option<SpaceName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SpaceName {
    /// A plane
    Flat,
    /// A solid, in which noise is 3D
    Volume,
    /// Unit directions, along which slopes are measured
    Sphere,
}

impl Extent {
    /// Changes the graph's settings, and gives the pixels to compile it for.
    pub fn apply(&self, graph: &mut Graph) -> Result<Raster, Error> {
        let slices = self.size.map(|[.., depth]| depth).filter(|&depth| depth > 1);
        let raster =
            Raster { slices, ..self.size.map_or(graph.size(), |[width, height, _]| [width, height]).into() };
        raster.check()?;
        let implied = slices.filter(|_| graph.document().settings().space.is_none()).map(|_| Space::Volume);
        let space = self.space.map(|name| match name {
            SpaceName::Flat => Space::Flat,
            SpaceName::Volume => Space::Volume,
            SpaceName::Sphere => Space::Sphere,
        });
        let settings = [
            self.size.map(|_| ("size", Value::vector(&raster.size.map(|side| side as f32)))),
            space.or(implied).map(|space| ("space", Value::Word(space.name().to_owned()))),
        ];
        for (name, value) in settings.into_iter().flatten() {
            graph.edit(|document| document.set_setting(name, &value))?;
        }
        Ok(raster)
    }
}
