// Exported by Noiseloom. Position (0, 0) is the top left corner, y runs down, and the image's
// shorter side spans 1. Time is in seconds.
// It needs the crate `graph-eval`, for which `default-features = false` is enough.

/// The graph's seed and Params, as in its exported shaders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AwkwardParams {
    /// Each seed gives an unrelated picture.
    pub seed: u32,
    /// Usually from 0 to 1.
    pub self_value: f32,
    /// Usually from 0 to 1.
    pub _3d: f32,
}

#[allow(clippy::approx_constant, clippy::derivable_impls)]
impl Default for AwkwardParams {
    fn default() -> Self {
        Self {
            seed: 0,
            self_value: 3.1415927,
            _3d: 0.5,
        }
    }
}

#[allow(dead_code)]
impl AwkwardParams {
    /// The contents of a uniform buffer that holds the shader's `AwkwardParams`.
    pub fn to_uniform(self) -> [u32; 4] {
        let mut words = [0; 4];
        words[0] = self.seed;
        words[1] = self.self_value.to_bits();
        words[2] = self._3d.to_bits();
        words
    }
}

/// Every output, compiled for one set of parameters. Threads can share it.
#[derive(Clone, Debug)]
pub struct AwkwardSampler {
    /// For batches, grids and images of `new_value`.
    pub new_value: graph_eval::Program,
    /// For batches, grids and images of `stray`.
    pub stray: graph_eval::Program,
}

#[allow(dead_code)]
impl AwkwardSampler {
    /// Compiles the graph, so keep the result. It fails on a parameter that is not finite.
    pub fn new(params: &AwkwardParams) -> Result<Self, graph_eval::Error> {
        let mut graph = graph_eval::Graph::parse(AWKWARD_GRAPH)?;
        graph.set_seed(params.seed)?;
        graph.set_param("self", &[params.self_value])?;
        graph.set_param("3d\"#\\\n", &[params._3d])?;
        Ok(Self {
            new_value: graph.compile("new")?,
            stray: graph.compile("*/ stray\n\"\\")?,
        })
    }

    /// What `awkward_new_value` gives in a shader.
    pub fn new_value(&self, position: [f32; 3], time: f32) -> f32 {
        self.new_value.sample(position, time)[0]
    }

    /// What `awkward_stray` gives in a shader.
    pub fn stray(&self, position: [f32; 3], time: f32) -> f32 {
        self.stray.sample(position, time)[0]
    }
}

/// The graph as RON, with its subgraphs inline.
pub const AWKWARD_GRAPH: &str = r###"// Names and comments that would break out of Rust: "# "## */ {braces} höhe \
(
    nodes: {
        "self": Param(value: 3.1415927),
        "3d": Param(name: "3d\"#\\\n"),
        "new": Output(value: Link("self")),
        "*/ stray\n\"\\": Output(value: Link("3d")),
    },
)
"###;
