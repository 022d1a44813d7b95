use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use editor::document::OpenGraph;
use graph_eval::authoring::files::Place;

use crate::driver::pictures;

fn link_of(contents: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(contents, 1))
}

fn refusal(link: &str, folder: &Path) -> String {
    OpenGraph::from_link(link, folder).err().unwrap().to_string()
}

#[test]
fn a_link_brings_every_example_whole() {
    let folder = tempfile::tempdir().unwrap();
    for example in graph_eval::examples() {
        let sent = OpenGraph::open(Place::Example(example)).unwrap();
        let received = OpenGraph::from_link(&sent.to_link().unwrap(), folder.path()).unwrap();
        assert_eq!(received.name(), example.name);
        assert_eq!(received.graph().text(), sent.graph().moved_to(None).unwrap().text());
        assert_eq!(received.graph().known_problems().len(), sent.graph().known_problems().len());
        assert!(!received.has_changes());
    }
}

#[test]
fn a_link_has_its_subgraphs_and_no_path_of_the_sender() {
    let (home, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let grain = r#"(nodes: {"noise": Perlin(), "photo": Image(file: "../secret/photo.png"), "out": Output(value: Link("noise"))})"#;
    let rock = r#"(nodes: {"grain": Subgraph(file: "grain.ron"), "height": Output(value: Link("grain"))})"#;
    std::fs::write(home.path().join("grain.ron"), grain).unwrap();
    std::fs::write(home.path().join("rock.ron"), rock).unwrap();
    let sent = OpenGraph::open(Place::File(home.path().join("rock.ron"))).unwrap();

    let received = OpenGraph::from_link(&sent.to_link().unwrap(), elsewhere.path()).unwrap();
    let text = received.graph().text();
    assert!(text.contains("Perlin()") && text.contains(r#""photo.png""#), "{text}");
    assert!(!text.contains("secret") && !text.contains("grain.ron"), "{text}");
}

#[test]
fn no_link_is_made_that_would_mix_up_two_images() {
    let text = r#"(nodes: {"a": Image(file: "wet/map.png"), "b": Image(file: "dry/map.png")})"#;
    let document = OpenGraph::recovered(text, "rock", Some("rock.ron".into())).unwrap();
    assert!(document.to_link().unwrap_err().to_string().contains("called map.png"));
}

#[test]
fn a_link_keeps_the_picture() {
    let (folder, sent) = (tempfile::tempdir().unwrap(), graph_eval::Graph::example("marble").unwrap());
    let link = OpenGraph::open(sent.place().clone()).unwrap().to_link().unwrap();
    assert_eq!(pictures(OpenGraph::from_link(&link, folder.path()).unwrap().graph()), pictures(&sent));
}

#[test]
fn a_link_that_would_read_a_file_is_refused() {
    let root = tempfile::tempdir().unwrap();
    let (folder, secret) = (root.path().join("new"), root.path().join("secret.ron"));
    std::fs::write(&secret, r#"(nodes: {"out": Output()})"#).unwrap();
    for file in [secret.to_str().unwrap(), "../secret.ron", r"..\secret.ron", "a/../../secret.ron", ".."] {
        let nested = format!(r#"Subgraph(graph: (nodes: {{"inner": image(FILE: {file:?})}}))"#);
        for node in [format!("Subgraph(file: {file:?})"), format!("Image(file: {file:?})"), nested] {
            let link = link_of(format!("x\n(nodes: {{\"node\": {node}}})").as_bytes());
            assert!(refusal(&link, &folder).contains("would read"), "{node}");
        }
    }
}

#[test]
fn a_links_name_is_no_path() {
    let folder = tempfile::tempdir().unwrap();
    let received = OpenGraph::from_link(&link_of(b"../../home/editor\n(nodes: {})"), folder.path()).unwrap();
    assert_eq!(received.path().unwrap(), folder.path().join(".._.._home_editor.ron"));
}

#[test]
fn a_link_that_is_cut_short_or_swells_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let whole = OpenGraph::empty().to_link().unwrap();
    for link in (0..whole.len()).map(|length| &whole[..length]).chain(["%%%", &link_of(&[0xff, b'\n'])]) {
        assert!(refusal(link, folder.path()).contains("damaged"), "{link}");
    }
    assert!(refusal(&link_of(&vec![b' '; 17 << 20]), folder.path()).contains("limit of 16 MiB"));
}
