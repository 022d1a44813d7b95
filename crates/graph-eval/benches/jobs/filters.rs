//! The memory and growth of a long chain of filters.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use graph_eval::Graph;
use graph_eval::texture::{Options, Plan};

use crate::timing::best_seconds;
use crate::{Outcome, SIDE, TENTH_SIDE, report_peak};

/// Four rounds of five filters, each of which reads the one before.
fn chain_text(tile: bool) -> String {
    let round = [
        "Blur(source: @)",
        "Sharpen(source: @)",
        r#"SlopeBlur(source: @, slope: Link("f0"))"#,
        "Bevel(source: @)",
        "HighPass(source: @)",
    ];
    let filters = round.iter().cycle().take(20).enumerate().map(|(index, filter)| {
        format!(r#""f{}": {},"#, index + 1, filter.replace('@', &format!(r#"Link("f{index}")"#)))
    });
    format!(
        r#"(settings: (tile: {tile}), nodes: {{"f0": Perlin(frequency: 12), {} "value": Output(value: Link("f20"))}})"#,
        filters.collect::<String>()
    )
}

pub fn chain(file: &Path) -> Outcome {
    for (name, tile) in [("tiling", true), ("endless", false)] {
        let render = |side: u32| {
            let mut options = Options::default();
            options.size = Some([side, side, 1]);
            let plan =
                Graph::parse(&chain_text(tile)).and_then(|graph| Plan::new(&graph, name, file, &options));
            plan.and_then(|plan| plan.run(|_| ControlFlow::Continue(()))).expect("it renders");
        };
        let start = Instant::now();
        report_peak(&format!("chain {name}"), || render(SIDE));
        let (large, small) = (start.elapsed().as_secs_f64(), best_seconds(1, |_| render(TENTH_SIDE))[0]);
        println!("chain {name}: large={large:.1}s ratio={:.2}", 10.0 * small / large);
    }
    Ok(())
}
