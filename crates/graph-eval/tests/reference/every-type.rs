// Exported by Noiseloom. Position (0, 0) is the top left corner, y runs down, and the image's
// shorter side spans 1. Time is in seconds.
// It needs the crate `graph-eval`, for which `default-features = false` is enough.

/// The graph's seed and Params, as in its exported shaders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EveryTypeParams {
    /// Each seed gives an unrelated picture.
    pub seed: u32,
    /// Usually from 1 to 6.
    pub layers: f32,
    /// Usually from 1 to 8.
    pub stretch: [f32; 2],
    /// Usually from 0 to 1.
    pub slide: [f32; 3],
    /// Linear RGB, with straight alpha.
    pub tint: [f32; 4],
    /// Usually from 0 to 1.
    pub pack: [f32; 4],
}

#[allow(clippy::approx_constant, clippy::derivable_impls)]
impl Default for EveryTypeParams {
    fn default() -> Self {
        Self {
            seed: 3,
            layers: 3.0,
            stretch: [2.0, 3.0],
            slide: [0.1, 0.2, 0.3],
            tint: [1.0, 0.21586053, 0.0, 0.5019608],
            pack: [0.9, 0.2, 0.4, 0.1],
        }
    }
}

#[allow(dead_code)]
impl EveryTypeParams {
    /// The contents of a uniform buffer that holds the shader's `EveryTypeParams`.
    pub fn to_uniform(self) -> [u32; 16] {
        let mut words = [0; 16];
        words[0] = self.seed;
        words[1] = self.layers.to_bits();
        words[2..4].copy_from_slice(&self.stretch.map(f32::to_bits));
        words[4..7].copy_from_slice(&self.slide.map(f32::to_bits));
        words[8..12].copy_from_slice(&self.tint.map(f32::to_bits));
        words[12..16].copy_from_slice(&self.pack.map(f32::to_bits));
        words
    }
}

/// Every output, compiled for one set of parameters. Threads can share it.
#[derive(Clone, Debug)]
pub struct EveryTypeSampler {
    /// For batches, grids and images of `color`.
    pub color: graph_eval::Program,
    /// For batches, grids and images of `height`.
    pub height: graph_eval::Program,
    /// For batches, grids and images of `flow`.
    pub flow: graph_eval::Program,
    /// For batches, grids and images of `normal`.
    pub normal: graph_eval::Program,
    /// For batches, grids and images of `packed`.
    pub packed: graph_eval::Program,
    /// For batches, grids and images of `still`.
    pub still: graph_eval::Program,
}

#[allow(dead_code)]
impl EveryTypeSampler {
    /// Compiles the graph, so keep the result. It fails on a parameter that is not finite.
    pub fn new(params: &EveryTypeParams) -> Result<Self, graph_eval::Error> {
        let mut graph = graph_eval::Graph::parse(EVERY_TYPE_GRAPH)?;
        graph.set_seed(params.seed)?;
        graph.set_param("layers", &[params.layers])?;
        graph.set_param("stretch", &params.stretch)?;
        graph.set_param("slide", &params.slide)?;
        graph.set_param("tint", &params.tint)?;
        graph.set_param("pack", &params.pack)?;
        Ok(Self {
            color: graph.compile("color")?,
            height: graph.compile("height")?,
            flow: graph.compile("flow")?,
            normal: graph.compile("normal")?,
            packed: graph.compile("packed")?,
            still: graph.compile("still")?,
        })
    }

    /// What `every_type_color` gives in a shader: linear RGB, with straight alpha.
    pub fn color(&self, position: [f32; 3], time: f32) -> [f32; 4] {
        self.color.sample(position, time)
    }

    /// What `every_type_height` gives in a shader.
    pub fn height(&self, position: [f32; 3], time: f32) -> f32 {
        self.height.sample(position, time)[0]
    }

    /// What `every_type_flow` gives in a shader.
    pub fn flow(&self, position: [f32; 3], time: f32) -> [f32; 2] {
        let [x, y, ..] = self.flow.sample(position, time);
        [x, y]
    }

    /// What `every_type_normal` gives in a shader.
    pub fn normal(&self, position: [f32; 3], time: f32) -> [f32; 3] {
        let [x, y, z, _] = self.normal.sample(position, time);
        [x, y, z]
    }

    /// What `every_type_packed` gives in a shader.
    pub fn packed(&self, position: [f32; 3], time: f32) -> [f32; 4] {
        self.packed.sample(position, time)
    }

    /// What `every_type_still` gives in a shader.
    pub fn still(&self, position: [f32; 3], time: f32) -> [f32; 3] {
        let [x, y, z, _] = self.still.sample(position, time);
        [x, y, z]
    }
}

/// The graph as RON, with its subgraphs inline.
pub const EVERY_TYPE_GRAPH: &str = r##"// A Param and an output of every type, for the tests of exports.
(
    version: 1,
    settings: (size: (96, 64), seed: 3, tile: true, loop_seconds: 4),
    nodes: {
        "layers": Param(value: 3, min: 1, max: 6),
        "stretch": Param(value: (2, 3), min: 1, max: 8),
        "slide": Param(value: (0.1, 0.2, 0.3)),
        "tint": Param(value: "#ff800080"),
        "pack": Param(value: (0.9, 0.2, 0.4, 0.1)),

        "noise": ValueNoise(frequency: Link("stretch"), animate: true),
        "sum": Octaves(source: Link("noise"), count: Link("layers")),
        "moved": Transform(source: Link("sum"), offset: Link("slide")),
        "inverse": Subgraph(source: Link("moved"), graph: (
    nodes: {
        "source": Input(),
        "inverse": Math(operation: Subtract, a: 1, b: Link("source")),
        "value": Output(value: Link("inverse")),
    },
)),
        "painted": Mix(a: Link("tint"), b: "#103060", factor: Link("moved")),
        "pair": Combine(type: Vec2, x: Link("moved"), y: Link("inverse")),
        "triple": Mix(a: Link("slide"), b: 1, factor: Link("inverse")),
        "four": Mix(a: Link("pack"), b: 0.5, factor: Link("moved")),

        "color": Output(value: Link("painted")),
        "height": Output(value: Link("moved")),
        "flow": Output(value: Link("pair")),
        "normal": Output(value: Link("triple")),
        "packed": Output(value: Link("four")),
        "still": Output(value: Link("slide")),
    },
)
"##;
