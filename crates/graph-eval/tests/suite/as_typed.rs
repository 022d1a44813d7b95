//! Files as people save and type them.

use graph_eval::Graph;
use graph_eval::internal::{Value, write_text};

use crate::support::{Sandbox, graph, image, program};

pub const CLEAN: &str = r##"(
    version: 1,
    settings: (size: (64, 32), tile: true),
    nodes: {
        "höhe": ValueNoise(frequency: (3.0, 3.0, 3.0), hash: Murmur2, animate: true),
        "tint": Colorize(value: Link("höhe", "value"), stops: [(0.0, "#a0b0c0"), (1.0, "#ffffff")]),
        "out": Output(value: Link("tint")),
    },
)
"##;

/// [`CLEAN`], as a program with optional fields would write it.
const WITH_OPTIONS: &str = r##"(
    version: Some(1),
    settings: Some((size: Some((64, 32)), tile: Some(true), loop_seconds: None)),
    nodes: Some({
        "höhe": ValueNoise(frequency: Some((3.0, Some(3.0), 3.0)), hash: Some(Murmur2), animate: true, seed: None),
        "gone": None,
        "tint": Some(Colorize(
            value: Some(Link("höhe", Some("value"))),
            stops: Some([(0.0, Some("#a0b0c0")), Some((1.0, "#ffffff"))]),
            bypass: None
        )),
        "out": Output(value: Some ( Some(Link("tint", None),) ), name: None),
    }),
    notes: {"Title": Note(at: Some((0, 0)), text: None)},
    layout: None
)
"##;

fn variants() -> Vec<Vec<u8>> {
    let words = "version settings tile true nodes ValueNoise frequency Murmur2 Link value a0b0c0";
    let commented = CLEAN.replace('(', " /* ( */ ( // a, b)\n").replace(',', " /* , */ ,");
    let commented = commented.replace(": ", " /**/ : /* c */ ") + "// the end";
    let notepad = format!("\u{feff}{}", commented.replace('\n', "\r\n"));
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace("    ", "\t").replace('\n', "\n\n"),
        CLEAN.replace(",\n    }", "}").replace(",\n)", ")"),
        CLEAN.replace("(3.0, 3.0, 3.0)", "3").replace(".0", ""),
        CLEAN.replace("höhe", "高さ ऊँचाई"),
        CLEAN.replace("höhe", "גובה").replace(',', "\u{200e},\u{200f}"),
        words.split(' ').fold(CLEAN.to_owned(), |text, word| text.replace(word, &word.to_uppercase())),
        commented.replace('\n', "\r"),
        commented,
        format!("#![enable(implicit_some, explicit_struct_names)]\nGraph{CLEAN}")
            .replace("s: (", "s: Settings("),
        CLEAN
            .replace(".0", ".0f32")
            .replace("64", "64u32")
            .replace(" 32)", " 0x20_i64)")
            .replace(": 1,", ": 1u8,"),
        ["nodes", "hash", "Murmur2", "Colorize", "Link", "tile"]
            .iter()
            .fold(CLEAN.to_owned(), |text, word| text.replace(word, &format!("r#{word}"))),
        WITH_OPTIONS.to_owned(),
        format!("#![enable(unwrap_variant_newtypes)]{CLEAN}")
            .replace("(3.0, 3.0, 3.0)", "Some(3.0, 3.0, 3.0)")
            .replace("(size", "Some(size"),
    ];
    let wide =
        [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| notepad.encode_utf16().flat_map(bytes).collect());
    texts.map(String::into_bytes).into_iter().chain(wide).collect()
}

#[test]
fn each_gives_the_clean_result() {
    let sandbox = Sandbox::new();
    let sample = |bytes: &[u8]| {
        sandbox.write("g.ron", bytes);
        sandbox.ok("check g.ron");
        sandbox.ok("sample g.ron --at 0.3,0.7,0,1.5")
    };
    let expected = sample(CLEAN.as_bytes());
    for variant in variants() {
        assert_eq!(sample(&variant), expected, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn each_keeps_its_comments_and_nodes_through_an_edit_and_a_save() {
    let sandbox = Sandbox::new();
    let path = sandbox.path().join("g.ron");
    let saved = |bytes: &[u8]| {
        sandbox.write("g.ron", bytes);
        let mut graph = Graph::load(&path).unwrap();
        let (before, name) = (graph.text().to_owned(), graph.document().nodes()[0].name.clone());
        graph.set(&format!("{name}.frequency"), "5").unwrap();
        graph.set("tint.stops", r##"[(0, "#123"), (1, "#abc")]"##).unwrap();
        graph.edit(|document| document.rename_node(1, "tinted")).unwrap();
        graph.edit(|document| document.set_field(0, "seed", &Value::number(7.0))).unwrap();
        write_text(&path, graph.text()).unwrap();

        let after = Graph::load(&path).unwrap();
        for comment in ["/* ( */", "// a, b)", "/* , */", "/**/", "/* c */", "// the end"] {
            assert_eq!(
                after.text().matches(comment).count(),
                before.matches(comment).count(),
                "{}",
                after.text()
            );
        }
        assert!(after.document().nodes().iter().map(|node| &*node.name).eq([&*name, "tinted", "out"]));
        image(&after.compile("out").unwrap(), 1.5)
    };
    let expected = saved(CLEAN.as_bytes());
    for variant in variants() {
        assert_eq!(saved(&variant), expected, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn paths_may_have_spaces_accents_and_capitals() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path().join("mes pièces")).unwrap();
    sandbox.write("clean.ron", CLEAN);
    sandbox.write("mes pièces/Écorce 1.RON", CLEAN);
    let host = r#"(settings: (size: (64, 32), tile: true), nodes: {
        "part": Subgraph(file: "Écorce 1.RON"), "out": Output(value: Link("part"))})"#;
    sandbox.write("mes pièces/hôte.Ron", host);
    sandbox.ok("render clean.ron -o clean.png");
    for name in ["Écorce 1.RON", "hôte.Ron"] {
        let mut command = sandbox.command();
        command.args(["render", &format!("mes pièces/{name}"), "-o", "mes pièces/été 2.PNG"]);
        assert!(command.output().unwrap().status.success());
        assert_eq!(sandbox.read("mes pièces/été 2.PNG"), sandbox.read("clean.png"));
    }
}

#[test]
fn what_is_none_can_be_given_a_value_and_lose_it_again() {
    let text = "(settings: None, nodes: {\"out\": Output(r#value: None)},\nlayout: None\n)";
    let mut graph = Graph::parse(text).unwrap();
    graph.set_seed(3).and_then(|()| graph.set_seed(4)).unwrap();
    graph.set("out.value", "Some(0.5f32)").unwrap();
    graph.edit(|document| document.place_nodes(&[("out".to_owned(), [1.0, 2.0])])).unwrap();
    assert!(graph.text().contains("Output(r#value: 0.5)"), "{}", graph.text());
    let document = graph.document();
    assert_eq!((document.settings().seed, document.position("out")), (4, Some([1.0, 2.0])));
    graph.set("out.value", "None").unwrap();
    assert!(graph.text().contains("Output()") && graph.problems().is_empty(), "{}", graph.text());
}

#[test]
fn careless_spacing_is_read_where_no_decimal_comma_can_be_meant() {
    for (written, meant) in [
        ("(4, 8, 1, 0)", [4.0, 8.0, 1.0, 0.0]),
        ("(4,8,1,0)", [4.0, 8.0, 1.0, 0.0]),
        ("(4,8, )", [4.0, 8.0, 0.0, 0.0]),
        ("(4,8,1, 2)", [4.0, 8.0, 1.0, 2.0]),
        ("(4.0,8, 1)", [4.0, 8.0, 1.0, 0.0]),
        ("(4,-8, 1,2)", [4.0, -8.0, 1.0, 2.0]),
        ("(4,0, 0)", [4.0, 0.0, 0.0, 0.0]),
        ("Color(1,1, 0)", [1.0, 1.0, 0.0, 1.0]),
    ] {
        let nodes = format!(r#""it": Constant(value: {written})"#);
        assert_eq!(program("", &nodes).sample([0.0; 3], 0.0), meant, "{written}");
    }
    let nodes = r#""it": Curve(points: [(0,0), (1, 1)]), "ramp": Colorize(stops: [(0,(1,1, 0)), (1,1)])"#;
    assert_eq!(graph("size: (64,32), seed: 1", nodes).problems(), []);
}

#[test]
fn brackets_and_commas_in_quotes_and_comments_end_nothing() {
    let odd = r##"Future(a: ')', b: '"', c: '\'', d: ''', e: "\"),", f: r#""),"#, g: b")", /* /* , */ ) */ h: br"\")"##;
    let graph = graph("", &format!(r#""odd": {odd}, "it": Mix()"#));
    let nodes = graph.document().nodes();
    assert_eq!((nodes.len(), nodes[0].fields.len()), (3, 8));
}
