use std::path::{Path, PathBuf};

/// The ways round `graph_eval::authoring`, which lead to nodes that are bare numbers.
const FORBIDDEN: [&str; 4] = ["internal::", "::internal", ".checked()", ".document()"];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn the_editor_does_not_reach_past_the_authoring_api() {
    let mut files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    assert!(!files.is_empty());
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        for words in FORBIDDEN {
            assert!(!text.contains(words), "{} has `{words}`: use graph_eval::authoring", file.display());
        }
    }
}
