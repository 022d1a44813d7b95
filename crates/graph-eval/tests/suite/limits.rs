//! Graphs at and past the limits, in 2 GiB of address space.

use crate::support::{Run, Sandbox, image, program, spread, text};

fn confined(sandbox: &Sandbox, arguments: &str) -> Run {
    sandbox.shell(&format!("ulimit -v {}; exec noiseloom {arguments}", 2 << 20))
}

/// `link` is a node that reads the one called "before".
fn chain(first: &str, link: &str, length: usize) -> String {
    let node =
        |index: usize| format!("\"n{}\": {},\n", index + 1, link.replace("before", &format!("n{index}")));
    let nodes: String = (0..length).map(node).collect();
    text("size: 16", &format!(r#""n0": {first}, {nodes} "it": Reroute(value: Link("n{length}"))"#))
}

/// 24 x 24 x 24 layers of a noise with so many changes of hue.
fn deep_layers(hues: usize) -> String {
    let hue = |index: usize| format!(r#""h{}": HueSaturation(color: Link("h{index}"), hue: 10),"#, index + 1);
    let layers = [format!("h{hues}"), "a".to_owned(), "b".to_owned()].into_iter().zip(["a", "b", "it"]);
    let layers =
        layers.map(|(source, name)| format!(r#""{name}": Octaves(source: Link("{source}"), count: 24)"#));
    let hues: String = (0..hues).map(hue).collect();
    text("size: 16", &format!(r#""h0": Perlin(), {hues} {}"#, layers.collect::<Vec<_>>().join(", ")))
}

fn far_nodes(noise: &str, offset: f32) -> String {
    format!(
        r#""noise": {noise}, "layers": Octaves(source: Link("noise"), count: 12),
        "it": Transform(source: Link("layers"), offset: ({offset:e}, 0, 1e9))"#
    )
}

fn far(noise: &str, offset: f32) -> String {
    text("", &far_nodes(noise, offset))
}

#[test]
fn an_offset_is_not_refused_while_the_coarsest_layer_makes_a_picture() {
    for noise in ["Perlin()", "Perlin(dimensions: 3)", "WhiteNoise()"] {
        assert!(spread(&image(&program("size: 256", &far_nodes(noise, 40_000.0)), 0.0)) > 0.03, "{noise}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_graph_compiles_or_is_refused_in_256_mib() {
    let sandbox = Sandbox::new();
    let warps = |count| chain("Perlin()", r#"Warp(source: Link("before"), by: Link("before"))"#, count);
    let lookups = chain("Perlin()", r#"SampleAt(source: Link("before"), position: Link("here"))"#, 9990)
        .replacen(
            r#""n9990":"#,
            r#""here": Position(), "n9990": NormalMap(height: Link("last")), "last":"#,
            1,
        );
    let beside_layers = lookups.replacen(
        r#""it": Reroute(value:"#,
        r#""hue": HueSaturation(color: Link("n0"), hue: 10), "a": Octaves(source: Link("hue"), count: 24),
        "b": Octaves(source: Link("a"), count: 24), "c": Octaves(source: Link("b"), count: 24),
        "it": Mix(a: Link("c"), b:"#,
        1,
    );
    let graphs = [
        (beside_layers, 1),
        (deep_layers(1), 0),
        (deep_layers(20), 1),
        (warps(10), 0),
        (warps(12), 1),
        (lookups, 0),
    ];
    for (file, status) in graphs {
        sandbox.write("g.ron", &file);
        let run = sandbox.shell("/usr/bin/time --quiet --format=%M noiseloom render g.ron --threads 2");
        let peak_kib: u32 = run.stderr.lines().last().unwrap().parse().unwrap();
        assert!(run.status == status && peak_kib < 256 << 10, "{}", run.stderr);
    }
}

#[test]
fn what_is_past_a_limit_is_refused_with_the_limit_and_the_node() {
    let sandbox = Sandbox::new();
    let octaves = |count: u32| format!(r#"Octaves(source: Link("before"), count: {count})"#);
    let twice = |level: usize| {
        let part = format!(r#"Subgraph(file: "{level}.ron")"#);
        text("", &format!(r#""a": {part}, "b": {part}, "it": Mix(a: Link("a"), b: Link("b"))"#))
    };
    sandbox.write("0.ron", text("", r#""it": ValueNoise()"#));
    (1..30).for_each(|level| sandbox.write(&format!("{level}.ron"), twice(level - 1)));
    for (file, cause) in [
        (text("", &format!(r#""it": {}"#, "[".repeat(100_000))), "nested past the limit"),
        (chain("Position()", &octaves(1), 20_000), r#"node "n10000": past the limit of 10000 nodes"#),
        (chain("Position()", &octaves(5), 40), "limit of 32768 loop iterations"),
        (chain("Position()", &octaves(24), 7), r#"node "n4": past the limit"#),
        (
            chain("ValueNoise()", r#"Warp(source: Link("before"), by: Link("before"))"#, 30),
            "limit of 1048576 node evaluations",
        ),
        (twice(29), "limit of 10000 nodes"),
        (deep_layers(20), r#"node "it": past the limit of 1300000 operations"#),
        (
            chain("Position()", r#"Gullies(height: 0.5, strength: Link("before"), count: 1)"#, 9000),
            "instructions",
        ),
        (far("Perlin()", 3e6), r#"node "noise": an offset takes it past the limit of 8388608 cells"#),
        (far("CubicNoise()", -1e30), "limit of 8388608 cells"),
        (
            text(
                "",
                r#""noise": Perlin(), "far": Transform(source: Link("noise"), offset: 1e7),
                "it": Mix(a: Link("noise"), b: Link("far"))"#,
            ),
            "limit of 8388608 cells",
        ),
    ] {
        sandbox.write("g.ron", &file);
        for verb in ["render g.ron -o out.png", "export g.ron -o out.wgsl", "check g.ron"] {
            let run = confined(&sandbox, verb);
            let is_explained = run.stderr.contains(cause) && run.stderr.contains("g.ron:");
            assert!(run.status == 1 && is_explained, "{verb}: wanted {cause}, got {}", run.stderr);
        }
    }
    assert!(!sandbox.files().iter().any(|name| name.starts_with("out")));
}

#[test]
fn what_would_crash_a_shader_compiler_is_refused_on_the_gpu() {
    let sandbox = Sandbox::new();
    for (file, cause) in [
        (chain("Perlin()", r#"Reseed(source: Link("before"))"#, 9000), "limit of 256 nested calls"),
        (
            chain("Perlin()", r#"Warp(source: Link("before"), by: Link("before"))"#, 9),
            "limit of 200000 instructions",
        ),
    ] {
        sandbox.write("g.ron", &file);
        assert!(sandbox.refused("render g.ron --backend gpu").contains(cause));
        sandbox.ok("render g.ron");
    }
}

#[test]
fn a_chain_of_9000_nodes_renders_and_exports() {
    let sandbox = Sandbox::new();
    sandbox.write("short.ron", chain("Checker()", "", 0));
    sandbox.write("long.ron", chain("Checker()", r#"Invert(value: Link("before"))"#, 9000));
    for arguments in ["render short.ron long.ron --threads 2", "export long.ron -o long.wgsl"] {
        let run = confined(&sandbox, arguments);
        assert_eq!(run.status, 0, "{}", run.stderr);
    }
    assert_eq!(sandbox.png("long-out.png"), sandbox.png("short-out.png"));
    crate::tint::assert_naga_accepts(&String::from_utf8(sandbox.read("long.wgsl")).unwrap());
}
