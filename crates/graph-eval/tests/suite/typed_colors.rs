//! Colours as people type them, in `--set` and in files.

use graph_eval::Graph;

use crate::support::{Sandbox, graph, program};

/// Each place that takes a colour: what to set, and nodes in which "it" shows that colour.
const TARGETS: [(&str, &str); 5] = [
    ("it", r##""it": Param(value: "#ffffff")"##),
    ("it.value", r##""it": Constant(value: "#ffffff")"##),
    ("it.value", r##""white": Constant(value: "#ffffff"), "it": Reroute(value: Link("white"))"##),
    ("it.color", r#""it": HueSaturation(color: 0.5)"#),
    (
        "it.tint",
        r##""it": Subgraph(graph: (nodes: {"tint": Param(value: "#fff"), "c": Output(value: Link("tint"))}))"##,
    ),
];

fn color(graph: &Graph) -> [f32; 4] {
    graph.compile("out").unwrap().sample([0.0; 3], 0.0)
}

#[test]
fn a_colour_is_set_by_any_usual_spelling() {
    for (target, nodes) in TARGETS {
        let set = |value: &str| {
            let mut graph = graph("", nodes);
            graph.set(target, value).unwrap_or_else(|error| panic!("{target}={value}: {error}"));
            color(&graph)
        };
        for (typed, meant) in [
            ("336699", "#336699"),
            ("ff8000", "#ff8000"),
            ("FF8000", "#ff8000"),
            ("33aa99", "#33aa99"),
            ("0x336699", "#336699"),
            ("0XFF8000", "#ff8000"),
            ("000000", "#000000"),
            ("000001", "#000001"),
            ("001122", "#001122"),
            ("1e5000", "#1e5000"),
            ("0b1010", "#0b1010"),
            ("100f32", "#100f32"),
            ("33669980", "#33669980"),
            ("0x336699C0", "#336699c0"),
            ("\"336699\"", "#336699"),
            ("f80", "#ff8800"),
            ("f808", "#ff880088"),
            ("rgb(255,128,0)", "#ff8000"),
            ("RGBA(255, 128, 0, 0.2)", "#ff800033"),
        ] {
            assert_eq!(set(typed), set(meant), "{target}={typed}");
        }
    }
}

#[test]
fn the_command_line_sets_that_blue() {
    let sandbox = Sandbox::new();
    sandbox.write("g.ron", r##"(nodes: {"tint": Param(value: "#fff"), "c": Output(value: Link("tint"))})"##);
    sandbox.ok("render g.ron --size 1 --set tint=336699 -o blue.png");
    assert_eq!(sandbox.png("blue.png").samples[..3], [0x33, 0x66, 0x99]);
}

#[test]
fn what_could_be_bytes_or_linear_is_refused_with_both_spellings() {
    for (target, nodes) in TARGETS {
        for (typed, spellings) in [
            ("255,128,0", ["#ff8000", "Color(255, 128, 0)"]),
            ("(10, 20, 30)", ["#0a141e", "Color(10, 20, 30)"]),
            ("255,128,0,0.2", ["#ff800033", "Color(255, 128, 0, 0.2)"]),
            ("255,128,0,128", ["#ff800080", "Color(255, 128, 0, 128)"]),
            ("100", ["#100", "Color(100, 100, 100)"]),
            ("64", ["#404040", "Color(64, 64, 64)"]),
            ("33669", ["six digits", "Color(33669, 33669, 33669)"]),
            ("rgb(1,0,0)", ["#ff8000", "Color("]),
            ("rgb(1,0.5,0)", ["#ff8000", "Color("]),
            ("orange", ["#ff8000", "Color("]),
        ] {
            let message = graph("", nodes).set(target, typed).unwrap_err().to_string();
            assert!(spellings.iter().all(|spelling| message.contains(spelling)), "{typed}: {message}");
        }
    }
}

#[test]
fn linear_numbers_stay_linear_and_other_params_stay_numbers() {
    let mut tinted = graph("", TARGETS[0].1);
    for (typed, linear) in [
        ("0.5", [0.5, 0.5, 0.5, 1.0]),
        ("1,0.5,0", [1.0, 0.5, 0.0, 1.0]),
        ("1,0,0", [1.0, 0.0, 0.0, 1.0]),
        ("4.0,2,0", [4.0, 2.0, 0.0, 1.0]),
        ("Color(255, 128, 0)", [255.0, 128.0, 0.0, 1.0]),
    ] {
        tinted.set("it", typed).unwrap();
        assert_eq!(color(&tinted), linear, "{typed}");
    }
    tinted.set_param("it", &[255.0, 64.0, 0.0]).unwrap();
    assert_eq!(color(&tinted), [255.0, 64.0, 0.0, 1.0]);
    tinted.set_param("it", &[336_699.0]).unwrap();
    assert_eq!(color(&tinted)[0], 336_699.0);

    let mut counted = graph("seed: 336699", r#""it": Param(value: 100000), "n": Perlin(seed: 0x336699)"#);
    counted.set("it", "336699").unwrap();
    assert_eq!((color(&counted)[0], counted.problems()), (336_699.0, &[][..]));
}

#[test]
fn a_file_may_give_a_bare_hex_code_where_only_a_colour_fits() {
    for nodes in [r#""it": HueSaturation(color: CODE)"#, r#""it": Colorize(stops: [(0, CODE)])"#] {
        let with = |code: &str| program("", &nodes.replace("CODE", code)).sample([0.0; 3], 0.0);
        for code in ["336699", "000080", "ff8000", "1e5000", "0x0000ff", "33669980"] {
            assert_eq!(with(code), with(&format!("\"#{}\"", code.trim_start_matches("0x"))), "{code}");
        }
        assert_eq!(with("(4, 2, 0)"), with("Color(4, 2, 0)"));
        assert_eq!(with("100"), with("Color(100, 100, 100)"));

        let bytes = graph("", &nodes.replace("CODE", "(255, 128, 0)"));
        let message = &bytes.problems()[0].message;
        assert!(message.contains("\"#ff8000\"") && message.contains("Color(255, 128, 0)"), "{message}");
    }
}
