/// Pixels that an exported shader reads. Give it these very floats, in a texture with no sRGB and no compression.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// That of its node, with its port and a number where the node has several. It is safe in a file's name.
    pub name: String,
    /// The width and height.
    pub size: [u32; 2],
    /// From 1 to 4. A shader takes a missing alpha to be 1.
    pub channels: usize,
    /// Row by row from the top, with each pixel's channels side by side. A colour is multiplied by its alpha.
    pub values: Vec<f32>,
}

impl Texture {
    /// A pixel as red, green, blue and alpha. A single channel is grey.
    pub(crate) fn rgba(&self, pixel: usize) -> [f32; 4] {
        match self.values[pixel * self.channels..][..self.channels] {
            [grey] => [grey, grey, grey, 1.0],
            [red, green] => [red, green, 0.0, 1.0],
            [red, green, blue] => [red, green, blue, 1.0],
            ref all => [all[0], all[1], all[2], all[3]],
        }
    }
}
