//! A graph's files may come from memory, and are then found, read, watched and relocated there.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use graph_eval::internal::Watcher;
use graph_eval::shader::{Options, Target};
use graph_eval::{Error, Files, Graph};

use crate::support::{Sandbox, image, program, text};

#[derive(Default)]
struct Memory(Mutex<HashMap<PathBuf, Vec<u8>>>);

impl Memory {
    fn put(&self, path: &str, contents: impl Into<Vec<u8>>) {
        self.0.lock().unwrap().insert(path.into(), contents.into());
    }
}

impl Files for Memory {
    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}

fn naming(file: &str) -> String {
    text("size: 8", &format!(r#""it": Subgraph(file: {file:?})"#))
}

fn rock() -> Arc<Memory> {
    let files = Arc::<Memory>::default();
    files.put("materials/rock.ron", naming(r"..\parts\.\grain.ron"));
    files.put("parts/grain.ron", naming("noise.ron"));
    files.put("parts/noise.ron", format!("\u{feff}{}", text("", r#""it": Perlin()"#)));
    files
}

fn assert_is_the_noise(graph: &Graph) {
    assert_eq!(
        image(&graph.compile("out").unwrap(), 0.0),
        image(&program("size: 8", r#""it": Perlin()"#), 0.0)
    );
}

#[test]
fn subgraphs_are_found_from_the_file_that_names_them() {
    let graph = Graph::load_from(rock(), "./materials/rock.ron").unwrap();
    assert_is_the_noise(&graph);
    let expected = ["materials/rock.ron", "parts/grain.ron", "parts/noise.ron"];
    assert!(
        expected
            .iter()
            .all(|&file| graph.files().iter().any(|named| rock().canonical_path(named) == Path::new(file)))
    );
}

#[test]
fn a_graph_moves_among_them_or_takes_them_along() {
    let graph = Graph::load_from(rock(), "materials/rock.ron").unwrap();
    let moved = graph.moved_to(Some(Path::new("parts/old/rock.ron"))).unwrap();
    assert!(moved.text().contains(r#"file: "../grain.ron""#), "{}", moved.text());
    assert_is_the_noise(&moved);
    assert_is_the_noise(&Graph::parse(graph.moved_to(None).unwrap().text()).unwrap());
    assert!(graph.export(Target::Rust, &Options::new("rock")).unwrap().contains("Perlin"));
}

#[test]
fn nothing_is_read_from_the_disk() {
    let (sandbox, files) = (Sandbox::new(), rock());
    sandbox.write("real.ron", text("", r#""it": Perlin()"#));
    let real = sandbox.path().join("real.ron");
    files.put("g.ron", naming(real.to_str().unwrap()));
    assert!(Graph::load_from(files.clone(), "g.ron").unwrap().problems()[0].message.contains("cannot read"));
    assert!(matches!(Graph::load_from(files, &real), Err(Error::Read(path, _)) if path == real));
}

#[test]
fn cycles_and_the_limit_of_size_hold_there_too() {
    let files = rock();
    files.put("a/loop.ron", naming("../a/loop.ron"));
    files.put("large.ron", vec![b' '; (16 << 20) + 1]);
    files.put("g.ron", naming("large.ron"));
    for (file, cause) in [("a/loop.ron", "cycle"), ("g.ron", "past the limit of 16 MiB")] {
        let graph = Graph::load_from(files.clone(), file).unwrap();
        assert!(graph.problems()[0].message.contains(cause), "{:?}", graph.problems());
    }
}

#[test]
fn a_change_to_one_is_noticed() {
    let (files, (sender, changes)) = (rock(), mpsc::channel());
    let watcher = Watcher::of(files.clone(), move |changed| drop(sender.send(changed)));
    watcher.follow(Graph::load_from(files.clone(), "materials/rock.ron").unwrap().files());
    files.put("parts/noise.ron", text("", r#""it": Simplex()"#));
    assert_eq!(changes.recv_timeout(Duration::from_secs(60)), Ok(BTreeSet::from(["parts/noise.ron".into()])));
}

#[test]
fn a_graph_can_still_cross_threads_and_panics() {
    fn crosses<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(_: &T) {}
    let graph = Graph::load_from(rock(), "materials/rock.ron").unwrap();
    crosses(&graph);
    std::thread::spawn(move || assert_is_the_noise(&graph)).join().unwrap();
}
