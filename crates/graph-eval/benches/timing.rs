//! What the benchmarks share: taking turns, and choosing what to run.

use std::time::{Duration, Instant};

const TIME_PER_RACE: Duration = Duration::from_secs(3);
const FEWEST_TURNS: usize = 3;

/// Whether the arguments name this benchmark, or name none.
pub fn is_wanted(name: &str) -> bool {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    wanted.is_empty() || wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(name))
}

/// Calls `run` with each index below `runners` in turn, again and again, and gives each one's best seconds.
pub fn best_seconds(runners: usize, mut run: impl FnMut(usize)) -> Vec<f64> {
    let (mut best, start, mut turns) = (vec![f64::MAX; runners], Instant::now(), 0);
    while start.elapsed() < TIME_PER_RACE || turns < FEWEST_TURNS {
        for (runner, best) in best.iter_mut().enumerate() {
            // Once untimed, so that none pays for what the one before it evicted.
            run(runner);
            let start = Instant::now();
            run(runner);
            *best = best.min(start.elapsed().as_secs_f64());
        }
        turns += 1;
    }
    best
}
