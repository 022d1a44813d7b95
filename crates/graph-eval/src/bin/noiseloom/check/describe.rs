//! What `check` says of one output.

use graph_eval::Graph;
use graph_eval::internal::{Inspection, Jump, Repetition, Source, Space, Verdict};
use serde_json::{Value, json};

pub struct Output<'g> {
    pub name: &'g str,
    pub source: Source,
    pub inspection: Inspection,
    /// On its tiling and its loop.
    pub verdicts: [Verdict; 2],
    /// The nodes that have no 3D form.
    pub extruded: Vec<usize>,
    /// The share of pixels on which the GPU agrees.
    pub agreement: Option<f64>,
}

/// A line for people and an object for programs.
pub fn describe(graph: &Graph, output: &Output) -> (String, Value) {
    let Output {
        name,
        source,
        inspection: Inspection { cost, .. },
        verdicts: [tiling, looping],
        agreement,
        ..
    } = *output;
    let tiling = repeats(graph, output, Repetition::Tiling, tiling);
    let looping = repeats(graph, output, Repetition::Looping, looping);
    let extruded: Vec<&str> = output.extruded.iter().map(|&node| name_of(graph, node)).collect();
    let ty = format!("{:?}", graph.type_of(source));

    let mut remarks = vec![
        ty.clone(),
        format!(
            "{} node evaluations and {} loop iterations per sample",
            cost.node_evaluations, cost.loop_iterations
        ),
        tiling.words,
        looping.words,
    ];
    remarks.extend(extruded.iter().map(|name| format!("{name:?} has no 3D form, and is extruded along z")));
    remarks.extend(agreement.map(|share| format!("the GPU agrees on {:.3}% of pixels", share * 100.0)));
    let object = json!({
        "name": name,
        "type": ty,
        "node_evaluations": cost.node_evaluations,
        "loop_iterations": cost.loop_iterations,
        "tiles": tiling.holds,
        "tiling_broken_by": tiling.broken_by,
        "tiling_seam": tiling.seam,
        "loops": looping.holds,
        "looping_broken_by": looping.broken_by,
        "looping_seam": looping.seam,
        "extruded": extruded,
        "gpu_agreement": agreement,
    });
    (format!("{}: {}", name.escape_debug(), remarks.join("; ")), object)
}

/// What there is to say of an output's tiling, or of its loop.
struct Repeats<'g> {
    words: String,
    holds: bool,
    broken_by: Option<&'g str>,
    /// Its size, if it had to be measured.
    seam: Option<f32>,
}

fn repeats<'g>(graph: &'g Graph, output: &Output, repetition: Repetition, verdict: Verdict) -> Repeats<'g> {
    let verb = repetition.verb();
    let failing = |words: String| Repeats { words, holds: false, broken_by: None, seam: None };
    let broken_by = |name: &'g str| Repeats {
        broken_by: Some(name),
        ..failing(format!("does not {verb}, because of {name:?}"))
    };
    match (verdict, repetition) {
        (Verdict::Proved, _) => Repeats { holds: true, ..failing(format!("{verb}s")) },
        (Verdict::Measured { seam, jump: Jump { size, shows } }, _) => {
            let name = name_of(graph, seam.node);
            let words = match shows {
                true => format!("{}, with a measured seam of {size:.3}", broken_by(name).words),
                false => format!("{verb}s as measured, but {name:?} stands in the way of a proof"),
            };
            Repeats { words, holds: !shows, broken_by: shows.then_some(name), seam: Some(size) }
        }
        (Verdict::Off, Repetition::Tiling) if graph.space() == Space::Sphere => {
            failing("covers a sphere".to_owned())
        }
        (Verdict::Off, _) if let Some(seam) = graph.unproved(output.source, repetition) => {
            broken_by(name_of(graph, seam.node))
        }
        (Verdict::Off, Repetition::Tiling) => failing("does not tile (`tile` is off)".to_owned()),
        (Verdict::Off, Repetition::Looping) if !output.inspection.is_animated => {
            failing("is still".to_owned())
        }
        (Verdict::Off, Repetition::Looping) => failing("does not loop (`loop_seconds` is off)".to_owned()),
    }
}

fn name_of(graph: &Graph, node: usize) -> &str {
    &graph.document().nodes()[graph.checked().owner(node)].name
}
