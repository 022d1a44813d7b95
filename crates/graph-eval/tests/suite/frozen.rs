//! Runs what released versions promised. `examples/freeze` checks the values of their graphs.

use crate::support::Sandbox;

#[rustfmt::skip]
#[allow(clippy::all, deprecated)]
#[path = "../frozen/v1/api.rs"]
mod api;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rock.ron", include_str!("../frozen/v1/rock.ron"));
    sandbox.write("part.ron", include_str!("../frozen/v1/part.ron"));
    sandbox
}

fn without_comments(code: &str) -> String {
    code.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn command_lines_keep_working() {
    let run = sandbox().shell(concat!("set -x\n", include_str!("../frozen/v1/commands.sh")));
    assert_eq!(run.status, 0, "{}", run.stderr);
}

#[test]
fn exports_keep_their_signatures() {
    let (sandbox, mut export) = (sandbox(), String::new());
    for paragraph in include_str!("../frozen/v1/signatures.txt").trim_end().split("\n\n") {
        match paragraph.strip_prefix("$ ") {
            Some(arguments) => export = without_comments(&sandbox.ok(arguments)),
            None => assert!(export.contains(paragraph), "{paragraph} is not in {export}"),
        }
    }
}
