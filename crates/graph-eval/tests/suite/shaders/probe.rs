//! Calls exported GLSL and HLSL as a game's shader would, beside the CPU at the same points.

use graph_eval::Graph;
use graph_eval::shader::Target;

use super::{export, tools};
use crate::agreement::TIME;

const COLUMNS: usize = 37;
const ROWS: usize = 9;

/// Outputs of a graph, exported under the prefix `rock`.
pub struct Probe {
    pub exported: Graph,
    pub outputs: Vec<String>,
    /// Statements that change `params`.
    pub changes: String,
    /// The graph with the same changes.
    pub expected: Graph,
}

pub struct Comparison {
    pub label: String,
    pub cpu: Vec<f32>,
    pub shader: Vec<f32>,
}

/// Both sides of the origin, on no cell's edge. Sums of whole numbers give every language the same bits.
const POSITION: &str = "column * 3089 - 28318, row * 11231 - 18829, column * 1021 - row * 4099 + 77";

fn position(column: i32, row: i32) -> [f32; 3] {
    [column * 3089 - 28318, row * 11231 - 18829, column * 1021 - row * 4099 + 77]
        .map(|steps| steps as f32 / 65536.0)
}

impl Probe {
    pub fn new(graph: Graph, outputs: Vec<String>) -> Self {
        Self { exported: graph.clone(), outputs, changes: String::new(), expected: graph }
    }

    /// Each output has a band of rows.
    fn fragment_shader(&self, target: Target) -> String {
        let library = export(&self.exported, target, "rock");
        let vector = if target == Target::Hlsl { "float" } else { "vec" };
        let calls = self.outputs.iter().enumerate().map(|(band, output)| {
            let padding =
                ", 0.0".repeat(4 - self.expected.type_of(self.expected.output(output).unwrap()).components());
            format!(
                "if (band == {band}) result = {vector}4(rock_{output}(position, {TIME}, params){padding});\n"
            )
        });
        let body = format!(
            "int column = int(pixel.x), row = int(pixel.y) % {ROWS}, band = int(pixel.y) / {ROWS};
            {vector}3 position = {vector}3({POSITION}) / 65536.0;
            RockParams params = rock_defaults();
            {}
            {}",
            self.changes,
            calls.collect::<String>()
        );
        match target {
            Target::Hlsl => tools::compile_hlsl(&format!(
                "{library}\nfloat4 main(float4 pixel : SV_Position) : SV_Target {{ float4 result = 0.0; {body} return result; }}"
            )),
            _ => format!(
                "#version 300 es\n{library}\nout vec4 result;\nvoid main() {{ vec4 pixel = gl_FragCoord; {body} }}"
            ),
        }
    }

    fn compare(&self, target: Target, image: &[[f32; 4]]) -> Vec<Comparison> {
        assert_eq!(image.len(), self.outputs.len() * COLUMNS * ROWS);
        let comparisons = self.outputs.iter().zip(image.chunks(COLUMNS * ROWS)).map(|(output, band)| {
            let program = self.expected.as_exported().compile(output).unwrap();
            let components = program.value_type().components();
            let points =
                (0..band.len()).map(|index| position((index % COLUMNS) as i32, (index / COLUMNS) as i32));
            let shader: Vec<f32> = band.iter().flat_map(|value| &value[..components]).copied().collect();
            let label = format!("{}: {output} of\n{}", target.name(), self.expected.text());
            assert!(shader.iter().all(|value| value.is_finite()), "{label}");
            let cpu = points.flat_map(|point| program.sample(point, TIME).into_iter().take(components));
            Comparison { label, cpu: cpu.collect(), shader }
        });
        comparisons.collect()
    }
}

/// Every output of every probe, in both languages.
pub fn run(probes: &[Probe]) -> Vec<Comparison> {
    let runs = || probes.iter().flat_map(|probe| [(probe, Target::Glsl), (probe, Target::Hlsl)]);
    let shaders =
        runs().map(|(probe, target)| (probe.fragment_shader(target), [COLUMNS, ROWS * probe.outputs.len()]));
    let images = tools::shade(shaders, TIME);
    assert_eq!(images.len(), runs().count());
    runs().zip(images).flat_map(|((probe, target), image)| probe.compare(target, &image)).collect()
}
