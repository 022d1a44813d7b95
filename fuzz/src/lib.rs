//! What must hold for every graph that loads.

use graph_eval::Graph;
use graph_eval::shader::{Options, Target};
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// Dearer graphs are allowed, but would stall the search.
const MOST_WORK: u64 = 3000;

pub fn exercise(graph: &Graph) {
    let saved = Graph::parse(graph.text()).expect("what loads survives a save");
    assert_eq!((saved.text(), saved.problems()), (graph.text(), graph.problems()));

    graph.fitted_fields(graph.size().into());

    let mut all_compile = graph.outputs().next().is_some();
    for output in graph.outputs() {
        let Ok(program) = graph.compile(output) else {
            all_compile = false;
            continue;
        };
        if program.cost().node_evaluations + program.cost().loop_iterations > MOST_WORK {
            return;
        }
        let (columns, rows) = ([0.3, 0.31, -7.5, 3e30], [0.6, -1e9]);
        let components = program.value_type().components();
        let mut grid = vec![f32::NAN; columns.len() * rows.len() * components];
        program.fill_grid(&columns, &rows, 0.2, 1.5, &mut grid);
        assert!(grid.iter().all(|value| value.is_finite()), "{grid:?} from {}", graph.text());
        let point = program.sample([columns[0], rows[0], 0.2], 1.5);
        assert_eq!(point[..components], grid[..components], "{}", graph.text());
    }
    if all_compile {
        exports(graph);
    }
}

fn exports(graph: &Graph) {
    let export = |target| {
        let exported = graph.export(target, &Options::new("fuzz"));
        exported.unwrap_or_else(|error| panic!("{target:?}: {error} from {}", graph.text()))
    };
    let wgsl = export(Target::Wgsl);
    let refuse = |error: String| -> ! { panic!("{error} from {}", graph.text()) };
    let module = naga::front::wgsl::parse_str(&wgsl).unwrap_or_else(|error| refuse(error.emit_to_string(&wgsl)));
    if let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module) {
        refuse(error.emit_to_string(&wgsl));
    }
    export(Target::ALL[graph.text().len() % Target::ALL.len()]);
}
