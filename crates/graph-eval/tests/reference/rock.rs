// Exported by Noiseloom. Position (0, 0) is the top left corner, y runs down, and the image's
// shorter side spans 1. Time is in seconds.
// It needs the crate `graph-eval`, for which `default-features = false` is enough.

/// The graph's seed and Params, as in its exported shaders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RockParams {
    /// Each seed gives an unrelated picture.
    pub seed: u32,
    /// Usually from 0 to 1.
    pub detail: f32,
}

#[allow(clippy::approx_constant, clippy::derivable_impls)]
impl Default for RockParams {
    fn default() -> Self {
        Self {
            seed: 0,
            detail: 0.3,
        }
    }
}

#[allow(dead_code)]
impl RockParams {
    /// The contents of a uniform buffer that holds the shader's `RockParams`.
    pub fn to_uniform(self) -> [u32; 4] {
        let mut words = [0; 4];
        words[0] = self.seed;
        words[1] = self.detail.to_bits();
        words
    }
}

/// Every output, compiled for one set of parameters. Threads can share it.
#[derive(Clone, Debug)]
pub struct RockSampler {
    /// For batches, grids and images of `color`.
    pub color: graph_eval::Program,
    /// For batches, grids and images of `height`.
    pub height: graph_eval::Program,
}

#[allow(dead_code)]
impl RockSampler {
    /// Compiles the graph, so keep the result. It fails on a parameter that is not finite.
    pub fn new(params: &RockParams) -> Result<Self, graph_eval::Error> {
        let mut graph = graph_eval::Graph::parse(ROCK_GRAPH)?;
        graph.set_seed(params.seed)?;
        graph.set_param("detail", &[params.detail])?;
        Ok(Self {
            color: graph.compile("color")?,
            height: graph.compile("height")?,
        })
    }

    /// What `rock_color` gives in a shader: linear RGB, with straight alpha.
    pub fn color(&self, position: [f32; 3], time: f32) -> [f32; 4] {
        self.color.sample(position, time)
    }

    /// What `rock_height` gives in a shader.
    pub fn height(&self, position: [f32; 3], time: f32) -> f32 {
        self.height.sample(position, time)[0]
    }
}

/// The graph as RON, with its subgraphs inline.
pub const ROCK_GRAPH: &str = r##"// The graph that the code in docs/shaders.md is run with. Its parameters take 8 bytes without padding.
(
    settings: (size: 32),
    nodes: {
        "detail": Param(value: 0.3),
        "noise": ValueNoise(animate: true),
        "layers": Octaves(source: Link("noise"), gain: Link("detail")),
        "tint": Colorize(value: Link("layers"), stops: [(0, "#102040"), (1, "#ffe0a0")]),
        "color": Output(value: Link("tint")),
        "height": Output(value: Link("layers")),
    },
)
"##;
