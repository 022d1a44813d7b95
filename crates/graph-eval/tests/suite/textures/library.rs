//! `graph_eval::texture`, as the editor and other programs use it.

use std::ops::ControlFlow;
use std::sync::Mutex;

use graph_eval::texture::{Format, Options, Plan};
use graph_eval::{Error, Graph};

use super::EVERY_TYPE;
use crate::support::Sandbox;

fn plan(sandbox: &Sandbox, pattern: &str, change: impl FnOnce(&mut Options)) -> Result<Plan, Error> {
    let mut options = Options::default();
    (options.size, options.outputs) = (Some([8, 40, 1]), vec!["float".to_owned()]);
    change(&mut options);
    Plan::new(&Graph::parse(EVERY_TYPE).unwrap(), "g", &sandbox.path().join(pattern), &options)
}

#[test]
fn a_plan_names_its_files_and_then_writes_them_on_any_thread_with_steady_progress() {
    let sandbox = Sandbox::new();
    let plan = plan(&sandbox, "{graph}-{seed}.png", |options| {
        (options.seeds, options.supersample) = (Some(1..=2), 2);
        (options.frames, options.duration, options.sheet) = (Some(3), Some(1.0), Some([2, 2]));
    })
    .unwrap();
    assert!(plan.paths().eq(["g-1.png", "g-2.png"].map(|name| sandbox.path().join(name))));
    assert_eq!(sandbox.files(), [""; 0]);

    let worker = std::thread::spawn(move || {
        let shares = Mutex::new(Vec::new());
        let report = plan.run(|share| {
            shares.lock().unwrap().push(share);
            ControlFlow::Continue(())
        });
        (report.unwrap(), shares.into_inner().unwrap())
    });
    let (report, shares) = worker.join().unwrap();
    assert_eq!((report.written, report.skipped, report.clipped), (2, 0, false));
    assert_eq!(sandbox.files(), ["g-1.png", "g-2.png"]);
    assert_eq!([shares[0], shares[shares.len() - 1]], [0.0, 1.0]);
    assert!(shares.windows(2).all(|pair| (0.0..0.1).contains(&(pair[1] - pair[0]))), "{shares:?}");
}

#[test]
fn cancelling_leaves_the_earlier_file_and_nothing_else_in_every_format() {
    for format in Format::ALL {
        let (sandbox, name) = (Sandbox::new(), format!("a.{}", format.extension()));
        sandbox.write(&name, "earlier");
        let stop = |share| if share > 0.5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let outcome = plan(&sandbox, &name, |_| {}).unwrap().run(stop);
        assert!(matches!(outcome, Err(Error::Cancelled)), "{name}: {outcome:?}");
        assert_eq!((sandbox.read(&name), sandbox.files()), (b"earlier".to_vec(), vec![name]));
    }
}

#[test]
fn a_file_that_fails_is_the_error_after_the_others_are_written() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path().join("1.png")).unwrap();
    let plan = plan(&sandbox, "{seed}.png", |options| options.seeds = Some(1..=2)).unwrap();
    assert!(
        matches!(plan.run(|_| ControlFlow::Continue(())), Err(Error::Write(path, _)) if path.ends_with("1.png"))
    );
    assert_eq!(sandbox.png("2.png").size, [8, 40]);
}

#[test]
fn planning_billions_of_files_lists_none_of_them_ahead() {
    let plan = plan(&Sandbox::new(), "{seed}-{frame}.png", |options| {
        (options.seeds, options.frames, options.duration) = (Some(0..=u32::MAX), Some(1_000_000), Some(1.0));
    });
    assert!(plan.unwrap().paths().nth(1).unwrap().ends_with("0-000001.png"));
}

#[test]
fn options_that_the_command_line_cannot_spell_are_refused_too() {
    let changes: [fn(&mut Options); 12] = [
        |options| options.tiles = Some([0, 1]),
        |options| options.tile = Some([0, 0]),
        |options| options.size = Some([4, 4, 0]),
        |options| options.region = Some([4, 0, 0, 4]),
        |options| options.depth = Some(12),
        |options| options.time = f32::NAN,
        |options| options.frames = Some(0),
        |options| options.duration = Some(1.0),
        |options| (options.frames, options.duration) = (Some(2), Some(f32::NAN)),
        |options| (options.size, options.sheet) = (Some([4; 3]), Some([0, 9])),
        |options| options.supersample = 0,
        |options| options.seeds = Some(std::ops::RangeInclusive::new(2, 1)),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert!(matches!(plan(&Sandbox::new(), "a.dds", change), Err(Error::Request(_))), "change {index}");
    }
}
