//! Filters: the memory and growth of a long chain, and a blur at several radii.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use graph_eval::texture::{Options, Plan};
use graph_eval::{Graph, Picture, Samples};
use image::{ImageBuffer, Luma, imageops};
use rayon::ThreadPoolBuilder;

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
        println!("chain {name}: large={large:.1}s times_as_long={:.1}", large / small);
    }
    Ok(())
}

/// From pixels in memory to pixels in memory, on one thread. The peer is the faster of `image`'s two blurs.
pub fn blur(_: &Path) -> Outcome {
    const SIDE: u32 = 2048;
    let mut pixels = vec![0.0; SIDE.pow(2) as usize];
    Graph::load(crate::graph_file("layers"))?.compile_for_size("value", [SIDE; 2])?.fill(0.0, &mut pixels);
    let peers =
        ImageBuffer::<Luma<f32>, _>::from_raw(SIDE, SIDE, pixels.clone()).ok_or("the size is wrong")?;
    let (pool, mut out) = (ThreadPoolBuilder::new().num_threads(1).build()?, pixels.clone());
    for sigma in [2.0, 20.0, 200.0] {
        let text = format!(
            r#"(settings: (size: {SIDE}, tile: true), nodes: {{
                "picture": Image(), "soft": Blur(source: Link("picture"), radius: {}), "value": Output(value: Link("soft")),
            }})"#,
            sigma / SIDE as f32
        );
        let mut ours = || -> Outcome {
            let mut graph = Graph::parse(&text)?;
            graph.set_image("picture", Picture::new([SIDE; 2], 1, Samples::F32(pixels.clone()))?);
            graph.compile("value")?.fill(0.0, black_box(&mut out));
            Ok(())
        };
        let seconds = best_seconds(3, |runner| match runner {
            0 => pool.install(|| ours().expect("it blurs")),
            1 => _ = black_box(imageops::fast_blur(&peers, sigma)),
            _ => _ = black_box(imageops::blur(&peers, sigma)),
        });
        let peer = seconds[1].min(seconds[2]);
        println!(
            "blur {sigma} pixels: ours={:.0}ms times_as_long={:.2}",
            seconds[0] * 1e3,
            seconds[0] / peer
        );
    }
    Ok(())
}
