//! Bakes through `noiseloom`, and their limits.

use std::ops::ControlFlow;
use std::sync::Mutex;

use graph_eval::Error;
use graph_eval::texture::{Options, Plan};
use serde_json::{Value, json};

use crate::support::{Sandbox, graph, text};

const WALL: &str = r#""noise": Perlin(animate: true), "soft": Blur(source: Link("noise"), radius: 0.03),
    "fill": FloodFill(source: Link("soft")), "layers": Octaves(source: Link("soft"), count: 2),
    "it": Mix(a: Link("layers"), b: Link("fill", "area"))"#;

fn sandbox(settings: &str, nodes: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", text(settings, nodes));
    sandbox
}

/// So many filters, each of the one before.
fn chain(filter: &str, length: usize) -> String {
    let link = |index: usize| format!(r#""n{}": {filter}source: Link("n{index}")),"#, index + 1);
    format!(
        r#""n0": Perlin(), {} "it": Reroute(value: Link("n{length}"))"#,
        (0..length).map(link).collect::<String>()
    )
}

#[test]
fn regions_frames_seeds_threads_and_back_ends_give_the_same_pixels() {
    let sandbox = sandbox("size: 150, loop_seconds: 2", WALL);
    sandbox.ok("render g.ron --frames 3 --seeds 4..5 --threads 3 -o {seed}-{frame}.png");
    sandbox.ok("render g.ron --time 0 --seed 5 --threads 1 -o alone.png");
    sandbox.ok("render g.ron --seed 5 --region 70,100,90,101 -o part.png");
    sandbox.ok("render g.ron --seed 5 --backend gpu -o gpu.png");
    let whole = sandbox.png("alone.png").samples;
    let frames = Vec::from_iter(
        sandbox.files().iter().filter(|name| name.contains('-')).map(|name| sandbox.png(name).samples),
    );
    assert!(frames.len() == 6 && frames.iter().filter(|&frame| *frame == whole).count() == 1);
    assert_eq!(sandbox.png("part.png").samples, whole[100 * 150 + 70..][..20]);
    assert!(sandbox.png("gpu.png").samples.iter().zip(whole).all(|(&gpu, cpu)| gpu.abs_diff(cpu) <= 1));
}

#[test]
fn check_gives_each_bakes_size_and_memory_and_says_what_is_shared() {
    let sandbox = sandbox("size: (1024, 512), tile: true", WALL);
    let report = sandbox.ok("check g.ron");
    for line in [
        r#"bake "soft": 1024 x 512, 2.00 MiB; made anew for each frame; the layers, stamps or variants of "layers" share"#,
        r#"bake "fill" (area): 1024 x 512, 2.00 MiB"#,
        "the bakes take about ",
    ] {
        assert!(report.contains(line), "{report}");
    }
    let report: Value = serde_json::from_str(&sandbox.ok("check g.ron --json --size 64")).unwrap();
    let expected = json!({
        "node": "fill", "port": "area", "size": [64, 64], "bytes": 16_384, "endless": false, "animated": true, "shared_by": null
    });
    assert_eq!(report[0]["bakes"][1], expected);
}

#[test]
fn what_is_past_a_limit_is_refused_before_any_work() {
    for (settings, nodes, reason) in [
        (
            "size: 20000",
            chain("FloodFill(", 1),
            r#""n1": its 20000 x 20000 pixels are past the limit of 16384"#,
        ),
        ("", chain("Bake(resolution: 20000, ", 1), "past the limit of 16384"),
        ("size: 40000", chain("Blur(radius: 0.001, ", 1), r#""n1": the bakes are past the limit of 4 GiB"#),
        ("size: 4096", chain("Distance(", 20), "the bakes are past the limit of 4 GiB"),
        ("", chain("Distance(limit: 100, ", 1), r#""n1": it reaches past the limit of 16384 pixels"#),
        ("size: 8, tile: true", chain("Bake(", 5000), "past the limit of 100 filters in a chain"),
        ("size: 8", chain("AutoLevels(", 5000), "past the limit of 100 measured curves"),
    ] {
        let sandbox = sandbox(settings, &nodes);
        for verb in ["check", "render --threads 2"] {
            let run = sandbox.shell(&format!("ulimit -d {}; exec noiseloom {verb} g.ron", 512 << 10));
            assert!(run.status == 1 && run.stderr.contains(reason), "{verb}, {settings}: {}", run.stderr);
        }
        assert_eq!(sandbox.files(), ["g.ron"]);
    }
    sandbox("size: 40000", &chain("Blur(radius: 0.001, ", 1)).ok("render g.ron --region 30000,0,30100,100");
    sandbox("size: 8, tile: true", &chain("Bake(", 100)).ok("render g.ron");
}

#[test]
fn a_chain_of_20_filters_frees_each_bake_after_its_last_use() {
    // To keep them all would take 1.25 GiB.
    let sandbox = sandbox("size: 4096, tile: true", &chain("Blur(radius: 0.0002, ", 20));
    let run = sandbox.shell("exec /usr/bin/time -f %M noiseloom render g.ron --threads 2 -o g.r16");
    let peak_kib: u32 = run.stderr.lines().last().unwrap().parse().unwrap();
    assert!(run.status == 0 && peak_kib < 512 << 10, "{}", run.stderr);
}

#[test]
fn a_long_bake_tells_its_progress_and_can_be_cancelled() {
    let (sandbox, graph) = (Sandbox::new(), graph("size: 256, tile: true", &chain("Blur(", 10)));
    let plan = Plan::new(&graph, "g", &sandbox.path().join("g.png"), &Options::default()).unwrap();
    let outcome =
        plan.run(|share| if share > 0.3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
    assert!(matches!(outcome, Err(Error::Cancelled)) && sandbox.files().is_empty());
    assert!((1..=5 * 16).contains(&graph.tiles_baked()), "{}", graph.tiles_baked());

    let shares = Mutex::new(Vec::new());
    plan.run(|share| {
        shares.lock().unwrap().push(share);
        ControlFlow::Continue(())
    })
    .unwrap();
    let shares = shares.into_inner().unwrap();
    assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
    assert!(shares.windows(2).all(|pair| pair[1] - pair[0] < 0.2), "{shares:?}");
}
