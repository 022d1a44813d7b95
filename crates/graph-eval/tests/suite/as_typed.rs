//! Files as people save and type them.

use graph_eval::Graph;
use graph_eval::internal::{Value, write_text};

use crate::support::{Sandbox, image};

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
        commented,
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
