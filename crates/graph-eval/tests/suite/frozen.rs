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

#[test]
fn a_frozen_value_is_replaced_only_with_a_changelog_entry_and_a_frozen_graph_never() {
    let prepare = "git init --quiet; mkdir -p scripts crates/graph-eval/tests/frozen; mv check-frozen scripts
        f=crates/graph-eval/tests/frozen
        commit() { git add --all; git -c user.name=test -c user.email=test@example.com commit --quiet --message step; }
        echo Start > CHANGELOG.md; commit; echo 1 | tee $f/a.csv $f/a.ron $f/signatures.txt; commit";
    for (change, is_allowed) in [
        ("echo 2 > $f/b.csv; commit", true),
        ("echo 2 | tee $f/a.csv $f/signatures.txt; echo Mended >> CHANGELOG.md; commit", true),
        ("echo 2 > $f/a.csv; echo Mended >> CHANGELOG.md", true),
        ("echo 2 > $f/a.csv", false),
        ("echo 2 > $f/signatures.txt; echo >> CHANGELOG.md; commit", false),
        ("echo 2 > $f/a.csv; commit; echo Later >> CHANGELOG.md; commit", false),
        ("echo 2 > $f/a.ron; echo Mended >> CHANGELOG.md; commit", false),
        ("rm $f/a.csv; echo Mended >> CHANGELOG.md; commit", false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("check-frozen", include_str!("../../../../scripts/check-frozen"));
        let run = sandbox.shell(&format!("{prepare}\n{change}\nbash scripts/check-frozen"));
        let is_refused = run.stderr.contains("docs/promises.md");
        assert_eq!((run.status == 0, is_refused), (is_allowed, !is_allowed), "{change}: {}", run.stderr);
    }
}
