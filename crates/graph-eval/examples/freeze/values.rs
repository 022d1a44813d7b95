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
#[cfg(test)]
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

#[cfg(test)]
pub fn agree(row: &str, other: &str) -> bool {
    let is_close = |(a, b): (&str, &str)| match (a.parse::<f32>(), b.parse::<f32>()) {
        (Ok(a), Ok(b)) => (a - b).abs() <= TOLERANCE * a.abs().max(1.0),
        _ => a == b,
    };
    row.split(',').count() == other.split(',').count() && row.split(',').zip(other.split(',')).all(is_close)
}
