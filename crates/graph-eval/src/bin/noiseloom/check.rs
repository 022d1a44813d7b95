use std::path::Path;

use graph_eval::internal::{
    CheckedNode, Depth, Encoding, Gpu, Jump, Place, Raster, Repetition, Source, Space, Verdict,
    equirect_directions, pixel_centers,
};
use graph_eval::{Error, Graph, Program};
use serde_json::{Value, json};

use crate::arguments::{Check, Extent};
use crate::loaded::fail;
use crate::report::{self, Outcome, Reported};

/// The share of pixels that must be within one 8-bit level on both back ends.
const AGREEMENT: f64 = 0.999;
const COMPARED_SIDE: u32 = 512;
/// Not 0, where every animation is at a lattice point.
const COMPARED_TIME: f32 = 0.8125;

#[derive(Default)]
struct Findings {
    text: String,
    errors: Vec<Error>,
    /// A line for people and an object for programs.
    outputs: Vec<(String, Value)>,
}

pub fn run(arguments: &Check) -> Outcome {
    let mut gpu = arguments.compare.then(Gpu::new).transpose().map_err(report::error)?;
    if let Some(gpu) = &gpu {
        report::note(format!("comparing with {}", gpu.description()));
    }
    let mut objects = Vec::new();
    let mut outcome = Ok(());
    for argument in &arguments.graphs {
        let origin = argument.display().to_string();
        let mut findings = Findings::default();
        if let Err(error) = examine(argument, &arguments.extent, gpu.as_mut(), &mut findings) {
            findings.errors.push(error);
        }
        for error in &findings.errors {
            outcome = Err(if arguments.json { Reported } else { fail(&origin, &findings.text, error) });
        }
        if arguments.json {
            let problems: Vec<Value> = findings.errors.iter().flat_map(problems_as_json).collect();
            let outputs: Vec<Value> = findings.outputs.into_iter().map(|(_, object)| object).collect();
            objects.push(
                json!({"graph": origin, "ok": problems.is_empty(), "problems": problems, "outputs": outputs}),
            );
        } else {
            let lines: String = findings.outputs.iter().map(|(line, _)| format!("  {line}\n")).collect();
            report::print(&format!(
                "{origin}: {}\n{lines}",
                if findings.errors.is_empty() { "ok" } else { "failed" }
            ))?;
        }
    }
    if arguments.json {
        report::print(&format!("{:#}\n", Value::Array(objects)))?;
    }
    outcome
}

fn problems_as_json(error: &Error) -> Vec<Value> {
    match error {
        Error::Invalid(problems) => (problems.iter())
            .map(|problem| json!({"message": problem.message, "line": problem.line, "column": problem.column, "node": problem.node}))
            .collect(),
        _ => vec![json!({"message": error.to_string(), "line": null, "column": null, "node": null})],
    }
}

fn examine(
    argument: &Path,
    extent: &Extent,
    mut gpu: Option<&mut Gpu>,
    findings: &mut Findings,
) -> Result<(), Error> {
    let place = Place::of_argument(argument)?;
    findings.text = place.read()?;
    let mut graph = Graph::parse_at(&findings.text, place)?;
    let raster = extent.apply(&mut graph)?;
    graph.text().clone_into(&mut findings.text);
    graph.all_outputs()?;
    let source_of = |node: &CheckedNode| Source { node: node.index, port: 0 };
    let sound = graph
        .checked()
        .outputs()
        .filter(|node| graph.checked().require(graph.document(), [node.index]).is_ok());
    let measured: Vec<_> = sound.map(|node| (node, graph.verdicts(source_of(node), raster))).collect();
    let problems = graph.problems_given(
        measured.iter().filter_map(|(node, verdicts)| Some((source_of(node), *verdicts.as_ref().ok()?))),
    );
    if !problems.is_empty() {
        findings.errors.push(Error::Invalid(problems));
    }
    for (node, verdicts) in measured {
        let source = source_of(node);
        let compiled = verdicts.and_then(|verdicts| Ok((graph.compile_source(source, raster)?, verdicts)));
        let (program, verdicts) = match compiled {
            Ok(compiled) => compiled,
            Err(error) => {
                findings.errors.push(error);
                continue;
            }
        };
        let agreement =
            gpu.as_deref_mut().map(|gpu| compare(&graph, source, &program, raster, gpu)).transpose()?;
        if agreement.is_some_and(|share| share < AGREEMENT) {
            let message = format!(
                "output {:?} differs between the CPU and the GPU in more than 0.1% of pixels",
                node.public_name()
            );
            findings.errors.push(Error::Request(message));
        }
        findings.outputs.push(describe(&graph, node, &program, verdicts, agreement));
    }
    Ok(())
}

fn describe(
    graph: &Graph,
    node: &CheckedNode,
    program: &Program,
    [tiling, looping]: [Verdict; 2],
    agreement: Option<f64>,
) -> (String, Value) {
    let (source, cost) = (Source { node: node.index, port: 0 }, program.cost());
    let tiling = repeats(graph, source, program, Repetition::Tiling, tiling);
    let looping = repeats(graph, source, program, Repetition::Looping, looping);
    let extruded: Vec<&str> =
        graph.checked().extruded(node.index).into_iter().map(|node| name_of(graph, node)).collect();

    let mut remarks = vec![
        format!("{:?}", program.value_type()),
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
        "name": node.public_name(),
        "type": format!("{:?}", program.value_type()),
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
    (format!("{}: {}", node.public_name().escape_debug(), remarks.join("; ")), object)
}

/// What there is to say of an output's tiling, or of its loop.
struct Repeats<'g> {
    words: String,
    holds: bool,
    broken_by: Option<&'g str>,
    /// Its size, if it had to be measured.
    seam: Option<f32>,
}

fn repeats<'g>(
    graph: &'g Graph,
    source: Source,
    program: &Program,
    repetition: Repetition,
    verdict: Verdict,
) -> Repeats<'g> {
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
        (Verdict::Off, _) if let Some(seam) = graph.unproved(source, repetition) => {
            broken_by(name_of(graph, seam.node))
        }
        (Verdict::Off, Repetition::Tiling) => failing("does not tile (`tile` is off)".to_owned()),
        (Verdict::Off, Repetition::Looping) if !program.is_animated() => failing("is still".to_owned()),
        (Verdict::Off, Repetition::Looping) => failing("does not loop (`loop_seconds` is off)".to_owned()),
    }
}

fn name_of(graph: &Graph, node: usize) -> &str {
    &graph.document().nodes()[graph.checked().owner(node)].name
}

/// The share of pixels, spread evenly over the image, that are within one 8-bit level.
fn compare(
    graph: &Graph,
    source: Source,
    program: &Program,
    raster: Raster,
    gpu: &mut Gpu,
) -> Result<f64, Error> {
    let ([xs, ys, zs], ty) = (compared_points(graph.space(), raster), program.value_type());
    let (pixels, mut on_cpu) = (xs.len(), vec![0.0; xs.len() * ty.components()]);
    program.sample_batch(&[&xs, &ys, &zs], COMPARED_TIME, &mut on_cpu);
    let points: Vec<[f32; 4]> = (0..pixels).map(|at| [xs[at], ys[at], zs[at], COMPARED_TIME]).collect();
    let values = [on_cpu, gpu.compile(graph, source, raster)?.sample(&points)?];

    let [cpu, gpu] = values
        .map(|values| Encoding { ty, channels: ty.components(), depth: Depth::Eight }.encode(&values).0);
    let agrees = |(cpu, gpu): &(&[u8], &[u8])| cpu.iter().zip(*gpu).all(|(a, &b)| a.abs_diff(b) <= 1);
    Ok(cpu.chunks(ty.components()).zip(gpu.chunks(ty.components())).filter(agrees).count() as f64
        / pixels as f64)
}

/// Their x, y and z. Each row of a volume lies in another slice.
fn compared_points(space: Space, Raster { size, slices, resolution, .. }: Raster) -> [Vec<f32>; 3] {
    let [columns, rows] = size.map(|side| -> Vec<f32> {
        pixel_centers(size, 0..side as i32)
            .into_iter()
            .step_by(side.div_ceil(COMPARED_SIDE) as usize)
            .collect()
    });
    if space == Space::Sphere {
        let signed = |centers: &[f32], side: u32| -> Vec<f64> {
            centers
                .iter()
                .map(|&center| 2.0 * f64::from(center) * f64::from(resolution) / f64::from(side) - 1.0)
                .collect()
        };
        return equirect_directions(&signed(&columns, size[0]), &signed(&rows, size[1]));
    }
    let depths = if space == Space::Volume {
        pixel_centers(size, 0..slices.unwrap_or(resolution) as i32)
    } else {
        vec![0.0]
    };
    let along_rows =
        |values: Vec<f32>| values.into_iter().flat_map(|value| vec![value; columns.len()]).collect();
    let zs = (0..rows.len()).map(|row| depths[row * depths.len() / rows.len()]).collect();
    [columns.repeat(rows.len()), along_rows(rows), along_rows(zs)]
}
