use graph_eval::internal::catalogue;
use serde_json::{Value, json};

use crate::support::{Sandbox, text};

#[test]
fn render_alone_writes_every_output_of_the_default_example() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("render"), "");
    assert_eq!(
        sandbox.files(),
        ["color", "height", "normal", "roughness"].map(|output| format!("marble-{output}.png"))
    );
    assert_eq!(sandbox.png("marble-color.png").size, [1024, 1024]);
}

#[test]
fn every_flag_changes_the_render() {
    let sandbox = Sandbox::new();
    let render = |flags: &str| {
        sandbox.ok(&format!("render embers -o out.PNG {flags}"));
        sandbox.png("out.PNG")
    };
    let plain = render("--size 16");
    assert_eq!(plain, render("--size 16x16x1 --time 0 --seed 2 --set heat=0.5"));
    assert_eq!(render("--size 24x8").size, [24, 8]);
    for flags in [
        "--time -0.5",
        "--seed 3",
        "--set heat=0.9",
        "--set coals.hash=xx",
        "--set coals.frequency=2,9",
        "--depth 16",
        "--region 1,0,17,16",
    ] {
        assert_ne!(plain, render(&format!("--size 16 {flags}")), "{flags}");
    }
}

#[test]
fn paths_take_placeholders_and_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("{output}.ron", r#"(nodes: {"../up": Output(), "{graph}": Output()})"#);
    sandbox.ok("render {output}.ron rey --size 4 -o {output}_{graph}.png");
    assert_eq!(
        sandbox.files(),
        [".._up_{output}.png", "value_rey.png", "{graph}_{output}.png", "{output}.ron"]
    );
}

#[test]
fn what_cannot_be_written_is_refused_before_anything_is() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("render marble -o one.png", "would both be written to one.png"),
        ("render rey murmur-2d -o {output}.png", "would both be written to value.png"),
        ("render rey --depth 32", "cannot hold 32 bits"),
        ("render rey --size 8x8x8 -o rey.png", "cannot hold a volume"),
        ("render rey -o rey.bmp", "must end in one of .png"),
        ("render rey -o {name}.png", "no placeholder {name}"),
        ("render rey --size 65537x1", "limit of 65536 pixels"),
        ("render rey --region -2000000000,0,2000000000,1", "limit of 65536 pixels"),
        ("render marbel", "did you mean `marble`"),
        ("render missing.ron", "cannot read missing.ron"),
        ("render marble --output colour", "did you mean `color`"),
        ("render marble --set swril=1", "did you mean `swirl`"),
        ("render marble --set swirl=1,5", "must be a Float"),
        ("render marble --set swirl=NaN", "NaN"),
        ("render marble --set flow.gian=1", "did you mean `gain`"),
        ("render marble --set flow.count=25", "limit of 24"),
        ("export rey -o .", "cannot write ."),
        ("export rey -o rey.ron", "must not replace a graph"),
        ("nodes fbm", "did you mean `Octaves`"),
    ] {
        let message = sandbox.refused(arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
        assert_eq!(sandbox.files(), [""; 0], "{arguments}");
    }
}

#[test]
fn bad_usage_is_status_2() {
    for arguments in [
        "render --size 0",
        "render --time nan",
        "render --region 4,0,4,9",
        "render --threads 0",
        "sample rey",
        "sample rey --at 1",
        "paint",
    ] {
        assert_eq!(Sandbox::new().run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn asking_for_a_gpu_that_is_not_there_is_an_error_and_the_cpu_needs_none() {
    let sandbox = Sandbox::new();
    let no_gpu = [("WGPU_BACKEND", "noop")];
    for arguments in ["render rey --backend gpu", "sample rey --at 0,0 --backend gpu", "check rey --compare"]
    {
        let run = sandbox.run_with(arguments, &no_gpu);
        assert!(run.status == 1 && run.stderr.contains("no usable GPU"), "{arguments}: {}", run.stderr);
    }
    assert_eq!(sandbox.files(), [""; 0]);
    assert_eq!(sandbox.run_with("render rey --size 8", &no_gpu).status, 0);
}

#[test]
fn sample_prints_a_line_per_point() {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", text("", r##""it": Position(), "t": Time(), "when": Output(value: Link("t")), "tint": Param(value: "#000"), "c": Output(value: Link("tint"))"##));
    assert_eq!(sandbox.ok("sample g.ron --at -1,0.1,0,2.5 --at 0,0"), "2.5\n0\n");
    assert_eq!(sandbox.ok("sample g.ron --output out --at -1.2345678,-0.1,3"), "-1.2345678,-0.1,3\n");
    assert_eq!(sandbox.ok("sample g.ron --output c --at 0,0 --set tint=#ff0000"), "1,0,0,1\n");
    assert_eq!(sandbox.ok("sample g.ron --output c --at 0,0 --set tint=0.1,0.2,0.3"), "0.1,0.2,0.3,1\n");
}

#[test]
fn export_prints_or_writes() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok("export animated-value");
    assert!(printed.contains(
        "fn animated_value_color(position: vec3f, time: f32, params: AnimatedValueParams) -> vec4f"
    ));
    assert_eq!(sandbox.ok("export animated-value --target wgsl -o {graph}.wgsl"), "");
    assert_eq!(sandbox.read("animated-value.wgsl"), printed.as_bytes());

    let changed = sandbox.ok("export marble --prefix rock --seed 8 --set swirl=0.75 --entry fragment");
    assert!(
        ["fn rock_defaults() -> RockParams", "params.seed = 8u;", "params.swirl = 0.75;", "@fragment"]
            .iter()
            .all(|part| changed.contains(part))
    );
    assert!(sandbox.ok("export marble --entry compute").contains("@compute"));
}

#[test]
fn check_reports_cost_and_seams_and_fails_only_on_those_asked_for() {
    let sandbox = Sandbox::new();
    let nodes = r#""noise": ValueNoise(), "sum": Octaves(source: Link("noise")), "it": Transform(source: Link("sum"), rotation: 10)"#;
    sandbox.write("free.ron", text("loop_seconds: 2", nodes));
    sandbox.write("tiling.ron", text("tile: true", nodes));
    assert_eq!(
        sandbox.ok("check free.ron"),
        "free.ron: ok\n  out: Float; 8 node evaluations and 5 loop iterations per sample; does not tile, because of \"it\"; loops\n"
    );
    assert!(
        sandbox.refused("check free.ron tiling.ron").contains(r#"node "it": output "out" does not tile"#)
    );

    let run = sandbox.run("check --json embers tiling.ron");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (run.status, &report[0]["ok"], &report[0]["outputs"][0]["tiles"]),
        (1, &json!(true), &json!(true))
    );
    assert_eq!(
        (&report[1]["outputs"][0]["tiling_broken_by"], &report[1]["problems"][0]["line"]),
        (&json!("it"), &json!(2))
    );
}

#[test]
fn nodes_and_examples_are_listed() {
    let sandbox = Sandbox::new();
    let kinds: Vec<Value> = serde_json::from_str(&sandbox.ok("nodes --json")).unwrap();
    assert!(
        kinds
            .iter()
            .map(|kind| kind["kind"].as_str().unwrap())
            .eq(catalogue().iter().map(|descriptor| descriptor.kind))
    );
    assert!(sandbox.ok("nodes").contains("Smoothstep"));
    assert!(sandbox.ok("nodes octaves").contains("lacunarity = 2 (Float)"));

    let listed = sandbox.ok("examples");
    for example in graph_eval::examples() {
        assert!(example.text.starts_with("// ") && listed.contains(example.summary()), "{}", example.name);
    }
}

#[test]
fn a_file_wins_over_an_example_of_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("marble", text("", r#""it": Param(value: 0.25)"#));
    assert_eq!(sandbox.ok("sample marble --at 0,0"), "0.25\n");
}

#[test]
fn there_is_a_version_help_with_examples_and_completions() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("--version"), concat!("noiseloom ", env!("CARGO_PKG_VERSION"), "\n"));
    for verb in ["render", "export", "sample", "check", "nodes", "completions"] {
        assert!(sandbox.ok(&format!("{verb} --help")).contains(&format!("Examples:\n  noiseloom {verb}")));
    }
    let completed = sandbox.shell(
        "source <(noiseloom completions bash); COMP_WORDS=(noiseloom render --supe) COMP_CWORD=2
        _noiseloom noiseloom --supe render; echo $COMPREPLY",
    );
    assert_eq!(completed.stdout, "--supersample\n");
    for shell in ["zsh", "fish", "PowerShell"] {
        assert!(sandbox.ok(&format!("completions {shell}")).contains("supersample"));
    }
}

#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", "(nodes: {");
    for arguments in ["check g.ron", "--help"] {
        let is_coloured = |setting: &str| {
            let script = format!(
                "env -i PATH=\"$PATH\" TERM=xterm {setting} script -qc 'noiseloom {arguments}' /dev/null"
            );
            sandbox.shell(&script).stdout.contains('\x1b')
        };
        assert!(is_coloured("") && !is_coloured("NO_COLOR=1"), "{arguments}");
    }
}

#[test]
fn output_into_a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    for arguments in [
        "nodes",
        "examples",
        "export rey --target rust",
        "sample rey --at 0,0",
        "check rey",
        "completions zsh",
        "-h",
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = sandbox.command().args(arguments.split(' ')).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
}

#[test]
fn help_warns_of_perlins_lattice_and_the_permutation_hashs_stripes() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("nodes perlin").contains("0.5 at every point of its lattice"));
    assert!(sandbox.ok("nodes valuenoise").contains("Permutation has diagonal stripes"));
}
