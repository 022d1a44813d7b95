//! A graph's values as a table: a row per output, as the graph is set and then tiling and looping.

use graph_eval::internal::Value;
use graph_eval::{Error, Graph};

/// x, y, z and time, away from the edges of cells and pixels. The frozen tables depend on these.
const POINTS: [[f32; 4]; 6] = [
    [0.5371, 0.4513, 0.0, 0.0],
    [0.2213, 0.7791, 0.1371, 0.377],
    [0.7937, 0.3119, 0.6143, 1.713],
    [0.4129, 0.1867, 0.0, 2.941],
    [0.9713, 0.9377, 0.8819, 7.119],
    [-1.3171, 2.6353, -0.4217, -0.613],
];
/// The agreement between back ends, which leaves the compiler room to regroup floats.
const TOLERANCE: f32 = 1e-5;

pub fn table(graph: &Graph) -> Result<String, Error> {
    let mut tiling = graph.clone();
    tiling.edit(|document| {
        document.set_setting("tile", &Value::Word("true".to_owned()))?;
        document.set_setting("loop_seconds", &Value::number(3.0))
    })?;
    let mut table = String::new();
    for (setting, graph) in [("plain", graph), ("tiling", &tiling)] {
        for output in graph.outputs() {
            let program = graph.compile(output)?;
            let ty = program.value_type();
            table += &format!("{output} {setting} {ty:?}");
            for [x, y, z, time] in POINTS {
                let values = program.sample([x, y, z], time);
                table.extend(values[..ty.components()].iter().map(|value| format!(",{value:?}")));
            }
            table.push('\n');
        }
    }
    Ok(table)
}

pub fn agree(row: &str, other: &str) -> bool {
    row.split(',').count() == other.split(',').count() && row.split(',').zip(other.split(',')).all(is_close)
}

/// A frozen row, with only the values replaced that no longer hold.
pub fn corrected(then: &str, now: &str) -> String {
    let cells = then.split(',').zip(now.split(','));
    cells.map(|(then, now)| if is_close((then, now)) { then } else { now }).collect::<Vec<_>>().join(",")
}

fn is_close((then, now): (&str, &str)) -> bool {
    match (then.parse::<f32>(), now.parse::<f32>()) {
        (Ok(then), Ok(now)) => (then - now).abs() <= TOLERANCE * then.abs().max(1.0),
        _ => then == now,
    }
}
