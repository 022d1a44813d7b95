//! Prints the seconds from a graph's file to all its outputs at 1024 x 1024, one at a time.
//!
//! It uses only what the first release has, so that `scripts/bench-materials` can build it in any commit.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use graph_eval::Graph;

const SIDE: u32 = 1024;
const PIXELS: usize = SIDE.pow(2) as usize;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).ok_or("name a graph")?;
    let (mut values, mut seconds) = (vec![0.0; 4 * PIXELS], f64::MAX);
    // The first turn pays for touching the memory.
    for _ in 0..2 {
        let (start, graph) = (Instant::now(), Graph::load(&file)?);
        for output in graph.outputs() {
            let program = graph.compile_for_size(output, [SIDE; 2])?;
            program.fill(0.0, black_box(&mut values[..program.value_type().components() * PIXELS]));
        }
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    println!("{seconds}");
    Ok(())
}
