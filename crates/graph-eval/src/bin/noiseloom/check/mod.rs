//! `noiseloom check`.

mod bakes;
mod describe;
mod fitted;

use std::path::Path;

use graph_eval::internal::{Gpu, Place, Raster, Source, compare};
use graph_eval::{Error, Graph};
use serde_json::{Value, json};

use self::bakes::describe_bakes;
use self::describe::{Output, describe};
use self::fitted::describe_fitted;
use crate::arguments::Check;
use crate::loaded::fail;
use crate::report::{self, Outcome, Reported};

/// The share of pixels that must be within one 8-bit level on both back ends.
const AGREEMENT: f64 = 0.999;

#[derive(Default)]
struct Findings {
    text: String,
    errors: Vec<Error>,
    /// A line for people and an object for programs.
    outputs: Vec<(String, Value)>,
    bakes: (Vec<String>, Vec<Value>),
    fitted: Vec<(String, Value)>,
    explanation: String,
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
        if let Err(error) = examine(argument, arguments, gpu.as_mut(), &mut findings) {
            findings.errors.push(error);
        }
        for error in &findings.errors {
            outcome = Err(if arguments.json { Reported } else { fail(&origin, &findings.text, error) });
        }
        if arguments.json {
            let problems: Vec<Value> = findings.errors.iter().flat_map(problems_as_json).collect();
            let outputs: Vec<Value> = findings.outputs.into_iter().map(|(_, object)| object).collect();
            let fitted: Vec<Value> = findings.fitted.into_iter().map(|(_, object)| object).collect();
            objects.push(
                json!({"graph": origin, "ok": problems.is_empty(), "problems": problems, "outputs": outputs, "bakes": findings.bakes.1, "fitted": fitted}),
            );
        } else {
            let lines = findings.outputs.iter().map(|(line, _)| line).chain(&findings.bakes.0);
            let lines = lines.chain(findings.fitted.iter().map(|(line, _)| line));
            let lines: String = lines.map(|line| format!("  {line}\n")).collect();
            report::print(&format!(
                "{origin}: {}\n{lines}{}",
                if findings.errors.is_empty() { "ok" } else { "failed" },
                findings.explanation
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
    arguments: &Check,
    gpu: Option<&mut Gpu>,
    findings: &mut Findings,
) -> Result<(), Error> {
    let place = Place::of_argument(argument)?;
    findings.text = place.read()?;
    let mut graph = Graph::parse_at(&findings.text, place)?;
    let raster = arguments.extent.apply(&mut graph)?;
    graph.text().clone_into(&mut findings.text);
    let is_sound = |(_, output): &(&str, Source)| graph.checked().is_sound(output.node);
    let (names, outputs): (Vec<&str>, Vec<Source>) =
        graph.outputs().zip(graph.all_outputs()?).filter(is_sound).unzip();
    let verdicts = graph.verdicts(&outputs, raster);
    let measured = outputs
        .iter()
        .zip(&verdicts)
        .filter_map(|(&output, verdicts)| Some((output, *verdicts.as_ref().ok()?)));
    let problems = graph.problems_given(measured);
    if !problems.is_empty() {
        findings.errors.push(Error::Invalid(problems));
    }

    let facts =
        verdicts.into_iter().zip(graph.inspect(&outputs, raster)).zip(graph.checked().extruded(&outputs));
    let mut compiled = Vec::new();
    for ((name, &source), ((verdicts, inspection), extruded)) in names.into_iter().zip(&outputs).zip(facts) {
        match (verdicts, inspection) {
            (Ok(verdicts), Ok(inspection)) => {
                compiled.push(Output { name, source, inspection, verdicts, extruded, agreement: None });
            }
            (Err(error), _) | (_, Err(error)) => findings.errors.push(error),
        }
    }
    match graph.inspect_bakes(&sources(&compiled), raster) {
        Ok(report) => findings.bakes = describe_bakes(&graph, &report),
        Err(error) => findings.errors.push(error),
    }
    if let Some(gpu) = gpu {
        findings.errors.extend(add_agreement(&graph, &mut compiled, raster, gpu));
    }
    findings.outputs = compiled.iter().map(|output| describe(&graph, output)).collect();
    findings.fitted =
        graph.fitted_fields(raster).iter().map(|fitted| describe_fitted(&graph, fitted)).collect();
    if arguments.explain {
        findings.explanation = graph.explain(&sources(&compiled), raster);
    }
    Ok(())
}

fn sources(outputs: &[Output]) -> Vec<Source> {
    outputs.iter().map(|output| output.source).collect()
}

/// Gives an error for each output that the GPU draws otherwise than the CPU, or for the first that it cannot draw.
fn add_agreement(graph: &Graph, outputs: &mut [Output], raster: Raster, gpu: &mut Gpu) -> Vec<Error> {
    let shares = match compare(graph, &sources(outputs), raster, gpu) {
        Ok(shares) => shares,
        Err(error) => return vec![error],
    };
    let mut errors = Vec::new();
    for (Output { name, agreement, .. }, share) in outputs.iter_mut().zip(shares) {
        *agreement = Some(share);
        if share < AGREEMENT {
            let message =
                format!("output {name:?} differs between the CPU and the GPU in more than 0.1% of pixels");
            errors.push(Error::Request(message));
        }
    }
    errors
}
