//! The files of all the outputs are drawn at once, and are those that each would be alone.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use graph_eval::Graph;
use graph_eval::texture::{Options, Plan};

use super::{EVERY_TYPE, sandbox_of};
use crate::support::{Sandbox, tapped_chain, with_nodes};

/// With a colour that has wholly clear pixels, and a normal map.
fn material() -> String {
    let nodes = r##""cut": Colorize(value: Link("b"), stops: [(0.5, "#c0401000"), (0.52, "#2080e0ff")]),
        "decal": Output(value: Link("cut")), "slope": NormalMap(height: Link("a")), "normal": Output(value: Link("slope")),"##;
    with_nodes(&Graph::parse(EVERY_TYPE).unwrap(), nodes).text().to_owned()
}

fn assert_same_files_alone(sandbox: &Sandbox, outputs: &[&str], extension: &str, flags: &str) {
    let all: String = outputs.iter().map(|output| format!(" --output {output}")).collect();
    sandbox.ok(&format!("render g.ron -o {{output}}.{extension} {flags}{all}"));
    for output in outputs {
        sandbox.ok(&format!("render g.ron -o alone.{extension} {flags} --output {output}"));
        let [together, alone] = [output, "alone"].map(|name| sandbox.read(&format!("{name}.{extension}")));
        assert!(together == alone, "{output}.{extension} with {flags}");
    }
}

#[test]
fn a_file_has_the_same_bytes_whichever_others_are_rendered() {
    let (sandbox, outputs) = (sandbox_of(&material()), ["decal", "float", "normal", "opaque", "vec2"]);
    for (extension, flags) in [
        // A Float's bands are taller than a colour's.
        ("png", "--size 4096x1030"),
        ("png", "--size 40x50 --frames 3 --duration 1 --depth 8 --dither"),
        ("tif", "--size 37x70 --supersample 2 --region=-5,-3,30,40"),
        ("exr", "--size 20x20x3 --sheet 2x2"),
        ("dds", "--size 16 --projection cube --mips"),
        ("ktx2", "--size 12x20x5 --mips"),
        ("tga", "--size 48x24 --projection equirect"),
        ("webp", "--size 33x47"),
        ("gif", "--size 24 --frames 3 --duration 1"),
    ] {
        assert_same_files_alone(&sandbox, &outputs, extension, flags);
    }
}

#[test]
fn the_gpu_gives_every_output_of_a_dispatch_its_own_picture() {
    let sandbox = sandbox_of(&material());
    // Wider than a tile, and on a grid and scattered.
    for flags in ["--size 700x500", "--size 64x32 --projection equirect"] {
        for backend in ["cpu", "gpu"] {
            sandbox.ok(&format!(
                "render g.ron -o {backend}-{{output}}.png --depth 8 --backend {backend} {flags}"
            ));
        }
        for output in ["float", "vec2", "vec3", "vec4", "opaque", "clear", "normal"] {
            let [cpu, gpu] =
                ["cpu", "gpu"].map(|backend| sandbox.png(&format!("{backend}-{output}.png")).samples);
            assert!(
                cpu.len() == gpu.len() && cpu.iter().zip(gpu).all(|(cpu, gpu)| cpu.abs_diff(gpu) <= 1),
                "{output}"
            );
        }
    }
}

#[test]
fn a_band_is_evaluated_once_for_all_the_outputs() {
    let sandbox = Sandbox::new();
    // The listener hears of every evaluation.
    let evaluations = |outputs: &[&str]| {
        let (mut options, count) = (Options::default(), AtomicUsize::new(0));
        (options.size, options.outputs) =
            (Some([256, 256, 1]), outputs.iter().map(|&name| name.to_owned()).collect());
        let plan = Plan::new(
            &Graph::parse(EVERY_TYPE).unwrap(),
            "g",
            &sandbox.path().join("{output}.png"),
            &options,
        );
        let listen = |_| {
            count.fetch_add(1, Ordering::Relaxed);
            ControlFlow::Continue(())
        };
        assert_eq!(plan.unwrap().run(listen).unwrap().written as usize, outputs.len());
        count.into_inner()
    };
    assert_eq!(evaluations(&["float", "vec2", "vec3", "vec4", "opaque", "clear"]), evaluations(&["float"]));
}

#[test]
fn a_file_that_fails_or_is_skipped_leaves_the_others_whole() {
    let sandbox = sandbox_of(EVERY_TYPE);
    sandbox.ok("render g.ron -o all/{output}.png --size 40");
    std::fs::create_dir(sandbox.path().join("vec2.png")).unwrap();
    sandbox.write("vec3.png", "earlier");
    assert!(sandbox.refused("render g.ron -o {output}.png --size 40 --skip-existing").contains("vec2.png"));
    assert_eq!(sandbox.read("vec3.png"), b"earlier");
    for name in ["float.png", "vec4.png", "opaque.png", "clear.png"] {
        assert!(sandbox.read(name) == sandbox.read(&format!("all/{name}")), "{name}");
    }
    assert!(sandbox.files().iter().all(|name| !name.starts_with('.')));
}

#[cfg(unix)]
#[test]
fn more_outputs_are_written_at_once_than_files_can_be_open() {
    let graph = Graph::parse(&tapped_chain("size: (70, 300)", 200)).unwrap();
    let decal = r##""cut": Colorize(value: Link("m9"), stops: [(0.5, "#c0401000"), (0.52, "#2080e0ff")]), "decal": Output(value: Link("cut")),"##;
    let sandbox = sandbox_of(with_nodes(&graph, decal).text());
    for target in ["png", "exr", "ktx2 --mips"] {
        let run = sandbox.shell(&format!(
            "ulimit -n 16; noiseloom render g.ron -o all/{{output}}.{target}
            noiseloom render g.ron $(seq -f '--output o%g' 20) -o some/{{output}}.{target}
            noiseloom render g.ron --output o200 --output decal -o two/{{output}}.{target}
            for file in two/*; do cmp $file all/${{file#two/}}; done"
        ));
        assert_eq!(run.status, 0, "{}", run.stderr);
    }
}

/// Allocations stand in for time, which a shared machine cannot measure.
#[test]
fn rendering_takes_work_in_proportion_to_the_outputs() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let [few, many] = [100, 1000].map(|links| {
        let (sandbox, graph) = (Sandbox::new(), Graph::parse(&tapped_chain("size: 16", links)).unwrap());
        let render = || {
            let plan =
                Plan::new(&graph, "g", &sandbox.path().join("{output}.r16"), &Options::default()).unwrap();
            assert_eq!(plan.run(|_| ControlFlow::Continue(())).unwrap().written, links as u64);
        };
        pool.install(|| allocation_counter::measure(render).count_total)
    });
    assert!(many < 12 * few, "{few} and {many}");
}
