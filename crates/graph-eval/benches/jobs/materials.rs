//! All maps of an earlier commit's materials on one thread, by this build and by that commit's.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use graph_eval::Graph;
use rayon::ThreadPoolBuilder;

use crate::timing::best_seconds;
use crate::{Outcome, PROGRAM, run_program};

const SIDE: u32 = 1024;
const TURNS: usize = 4;

pub fn run(file: &Path) -> Outcome {
    let Some(earlier) = std::env::var_os("EARLIER_CHECKOUT").map(PathBuf::from) else {
        println!("materials: run scripts/bench-materials to race an earlier commit");
        return Ok(());
    };
    let entries = earlier.join("graphs/materials").read_dir()?.map(|entry| Ok(entry?.path()));
    let mut graphs = entries.collect::<std::io::Result<Vec<_>>>()?;
    graphs.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    graphs.sort();

    let (built, mut products) = (earlier.join("target/release"), [1.0; 2]);
    for graph in &graphs {
        let [ours, earlier] = in_memory(graph, &built)?;
        let programs = [PathBuf::from(PROGRAM), built.join("noiseloom")];
        let flags = format!("--size {SIDE} --threads 1");
        let to_files =
            best_seconds(2, |runner| run_program(&programs[runner], file, graph, "render", &flags));
        let ratios = [earlier / ours, to_files[1] / to_files[0]];
        println!(
            "materials {}: ours={:.0}ms earlier={:.0}ms ratio={:.2} to_files={:.2}",
            graph.file_stem().unwrap_or_default().display(),
            ours * 1e3,
            earlier * 1e3,
            ratios[0],
            ratios[1]
        );
        products = [products[0] * ratios[0], products[1] * ratios[1]];
    }
    let [ratio, to_files] = products.map(|product| product.powf(1.0 / graphs.len() as f64));
    println!("materials, geometric mean: ratio={ratio:.2} to_files={to_files:.2}");
    Ok(())
}

/// The best seconds of each side from the file to floats, with all baking.
fn in_memory(file: &Path, built: &Path) -> Result<[f64; 2], Box<dyn Error>> {
    let compile = || {
        let graph = Graph::load(file)?;
        graph.compile_set(&Vec::from_iter(graph.outputs()), [SIDE; 2])
    };
    let buffer = |ty: &graph_eval::Type| vec![0.0; SIDE.pow(2) as usize * ty.components()];
    let mut values = Vec::from_iter(compile()?.value_types().iter().map(buffer));
    let mut out = Vec::from_iter(values.iter_mut().map(Vec::as_mut_slice));
    let (pool, mut best) = (ThreadPoolBuilder::new().num_threads(1).build()?, [f64::MAX; 2]);
    for _ in 0..TURNS {
        for _ in 0..2 {
            let start = Instant::now();
            pool.install(|| compile().map(|set| set.fill(0.0, black_box(&mut out))))?;
            best[0] = best[0].min(start.elapsed().as_secs_f64());
        }
        let mut earlier = Command::new(built.join("examples/time-outputs"));
        let printed = earlier.arg(file).env("RAYON_NUM_THREADS", "1").output()?.stdout;
        best[1] = best[1].min(str::from_utf8(&printed)?.trim().parse()?);
    }
    Ok(best)
}
