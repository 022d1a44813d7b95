// Exported by Noiseloom. Position (0, 0) is the top left corner, y runs down, and the image's
// shorter side spans 1. Time is in seconds.
// It needs the crate `graph-eval`, for which `default-features = false` is enough.

/// The graph's seed and Params, as in its exported shaders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecalParams {
    /// Each seed gives an unrelated picture.
    pub seed: u32,
}

#[allow(clippy::approx_constant, clippy::derivable_impls)]
impl Default for DecalParams {
    fn default() -> Self {
        Self {
            seed: 0,
        }
    }
}

#[allow(dead_code)]
impl DecalParams {
    /// The contents of a uniform buffer that holds the shader's `DecalParams`.
    pub fn to_uniform(self) -> [u32; 4] {
        let mut words = [0; 4];
        words[0] = self.seed;
        words
    }
}

/// Every output, compiled for one set of parameters. Threads can share it.
#[derive(Clone, Debug)]
pub struct DecalSampler {
    /// For batches, grids and images of `color`.
    pub color: graph_eval::Program,
}

#[allow(dead_code)]
impl DecalSampler {
    /// Compiles the graph, so keep the result. It fails on a parameter that is not finite.
    pub fn new(params: &DecalParams) -> Result<Self, graph_eval::Error> {
        let mut graph = graph_eval::Graph::parse(DECAL_GRAPH)?;
        graph.set_seed(params.seed)?;
        let samples = graph_eval::Samples::U8(DECAL_GRAPH_IMAGE_1.to_vec());
        graph.set_image("image 1", graph_eval::Picture::new([4, 3], 4, samples)?);
        Ok(Self {
            color: graph.compile("color")?,
        })
    }

    /// What `decal_color` gives in a shader: linear RGB, with straight alpha.
    pub fn color(&self, position: [f32; 3], time: f32) -> [f32; 4] {
        self.color.sample(position, time)
    }
}

/// The graph as RON, with its subgraphs inline.
pub const DECAL_GRAPH: &str = r#"(
    version: 1,
    settings: (size: (48, 32), tile: true),
    nodes: {
        "logo": Image(file: "image 1", filter: Cubic),
        "noise": Perlin(frequency: 5),
        "soft noise": Blur(source: Link("noise"), radius: 0.04),
        "position": FloodFill(source: Link("noise")),
        "layers": Octaves(source: Link("soft noise"), count: 3, lacunarity: 1.7),
        "tinted": Mix(a: Link("logo"), b: Link("layers")),
        "bent": Warp(source: Link("tinted"), by: Link("soft noise")),
        "moving": Scroll(source: Link("bent")),
        "stones": Math(operation: Multiply, a: Link("position"), b: Link("position", "local")),
        "mixed": Mix(a: Link("moving"), b: Link("stones"), factor: 0.3),
        "color": Output(value: Link("mixed")),
    },
)
"#;

static DECAL_GRAPH_IMAGE_1: &[u8] = b"\x00\x00\xc8\xffP\x00\x8c\xff\xa0\x00P\xff\xf0\x00\x14\xff\x00x\xc8\xb9Px\x8c\xb9\xa0xP\xb9\xf0x\x14\xb9\x00\xf0\xc8sP\xf0\x8cs\xa0\xf0Ps\xf0\xf0\x14s";
