//! Measures what a filtered picture needs: the means that its nodes fade to, and where fading would go wrong.
//!
//! The mean of a threshold or a maximum is not that of its inputs' means, and a spread makes up for only some of that.
//! So the filtered picture is tried against a supersampled one. Where it does worse than a plain sample, the first
//! port at fault is left unfiltered.

mod places;
mod ports;
mod statistics;
mod trial;

use std::collections::{BTreeMap, BTreeSet};

use self::places::FOOTPRINTS;
pub(crate) use self::ports::varying_ports;
use self::ports::{first_at_fault, node};
use self::statistics::statistics;
use self::trial::Trial;
use crate::Error;
use crate::check::Checked;
use crate::lower::{Footprint, Measurements, Numbers, Request};
use crate::node_api::Source;
use crate::space::{Raster, Space};

/// After so many rounds of mending, an output that is still at fault is left unfiltered as a whole.
const ROUNDS: usize = 4;

/// The x, y and z of some places in a space.
pub(crate) type Places<'a> = &'a dyn Fn(Space) -> [Vec<f32>; 3];
/// The values of each port at some places, or why it has none.
pub(crate) type Samples = BTreeMap<Source, Result<Vec<f32>, Error>>;

/// `sample` evaluates the targets' [`varying_ports`] at time 0.
pub(crate) fn measure(
    graph: &Checked,
    targets: &[Source],
    raster: Raster,
    sample: impl Fn(Request, Places) -> Samples,
) -> Result<Measurements, Error> {
    let request = Request { estimates: true, ..Request::new(raster, Numbers::Folded) };
    let plain = sample(request, &|space| places::for_trials(space, raster));
    let plain: BTreeMap<Source, Vec<f32>> =
        plain.into_iter().map(|(port, values)| Ok((port, values?))).collect::<Result<_, Error>>()?;
    let mut measured: Measurements =
        plain.keys().map(|&port| (port, statistics(graph, port, &plain))).collect();

    let mut trials = BTreeMap::new();
    for (port, values) in plain {
        let node = node(graph, port.node);
        if !node.port(port.port).is_place {
            trials.insert(port, Trial::new(node.outgoing[port.port].ty, &values));
        }
    }
    for round in 0..=ROUNDS {
        let faulty = faulty_ports(&trials, Request { measurements: Some(&measured), ..request }, &sample);
        let mut mended = Vec::from_iter(targets.iter().copied().filter(|target| faulty.contains(target)));
        if mended.is_empty() {
            break;
        }
        if round < ROUNDS {
            mended = first_at_fault(graph, &mended, &faulty);
        }
        // What is left unfiltered is tried no further.
        for (port, trial) in mended.into_iter().filter_map(|port| trials.remove_entry(&port)) {
            measured.entry(port).or_default().unfiltered = Some(trial.vanishing_footprint());
        }
    }
    Ok(measured)
}

/// Those that filtering takes further from the truth, or past a limit.
fn faulty_ports(
    trials: &BTreeMap<Source, Trial>,
    request: Request,
    sample: impl Fn(Request, Places) -> Samples,
) -> BTreeSet<Source> {
    let mut faulty = BTreeSet::new();
    for (level, footprint) in FOOTPRINTS.into_iter().enumerate() {
        let request = Request { footprint: Footprint::Fixed(footprint), ..request };
        for (port, filtered) in sample(request, &|space| places::centers(space, request.raster)) {
            let is_worse = |trial: &Trial| filtered.map_or(true, |filtered| trial.is_worse(level, &filtered));
            faulty.extend(trials.get(&port).is_some_and(is_worse).then_some(port));
        }
    }
    faulty
}
