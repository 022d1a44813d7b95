//! Nodes that simulate what weather does to a height.

use super::simulated::{Channel, HIGHEST, Ports, drained_reach};
use super::{LOCAL_FILTER, OUTSIDE, RESOLUTION, SPANNING, grey, pictures, read, setting};
use crate::ir::{Expr, finite};
use crate::node_api::{
    Baking, Cover, Descriptor, Field, Filter, Interpolation, Lowering, Port, Simulation, Wiring,
};
use crate::nodes::lattice::SEED;
use crate::plane::{Plane, Rect};
use crate::terrain::{self, Crumbling, DRY, Erosion, Land, Map, Margin, Pace, Snowfall, Stopped, saturated};

const MOST_RAIN: f32 = 100.0;
/// How far Thermal takes a cliff back at a strength of 1.
const RETREAT: f32 = 0.04;
/// Thermal's masks are a half at this thickness, in units of space.
const THIN_SCREE: f32 = 3e-4;
/// Snow's is a half at this share of what falls.
const THIN_SNOW: f32 = 0.08;

const HEIGHT: Field = grey("height", "0.5", "The land, where 1 is high.");
const DEPTH: Field = setting(
    "depth",
    "0.2",
    "How far a height of 1 stands above 0, as a share of the image's shorter side. Give a NormalMap the same.",
)
.range(0.05, 0.6);
const REST_ANGLE: Field =
    setting("rest_angle", "35", "The steepest that scree lies, in degrees.").range(15.0, 60.0);
const OWN_RESOLUTION: Field = Field {
    default: "1024",
    help: "Pixels on the shorter side that are simulated. A larger image gets the height's finer detail back. 0 is the graph's size.",
    ..RESOLUTION
};

/// Each port is made at the graph's size, and some of them from the height again.
const REFINING: Filter =
    Filter { cover: Cover::Span, inputs: |node| vec![node.resample("height", node.context)], ..LOCAL_FILTER };
const SIMULATING: Descriptor = Descriptor { lower: every_port, ..SPANNING };

pub(in crate::nodes) const ERODE: Descriptor = Descriptor {
    kind: "Erode",
    aliases: &["erosion", "hydraulic", "rivers", "valleys", "lakes", "terrain"],
    help: "Lets rain shape a height. Rivers cut valleys between sharp ridges, leave fans and flat floors, and run through lakes to the sea or the edge.",
    fields: &[
        HEIGHT,
        setting("strength", "0.5", "How long the water works. At 0 the height stays as it is."),
        setting(
            "scale",
            "0.125",
            "The width of the largest valleys, as a share of the image's shorter side.",
        )
        .range(0.02, 0.25),
        setting("sediment", "0.5", "How much settles as valley floors and fans."),
        REST_ANGLE,
        setting(
            "sea_level",
            "0",
            "The height of the sea. Land that tiles has no edge to drain to, so its lowest 2% is always sea.",
        ),
        setting("lakes", "0.3", "How much the height's basins fill as lakes. At 0 they drain."),
        setting(
            "uplift",
            "1",
            "How much of what is worn away rises again. At 1 mountains keep their height, and at 0 plateaus stay flat.",
        ),
        grey("rain", "1", "How much falls on each place."),
        grey("hardness", "0.5", "Rock near 0 washes away, and rock near 1 stands as cliffs."),
        DEPTH,
        OWN_RESOLUTION,
        OUTSIDE,
        SEED,
    ],
    outputs: &[
        Port::float("value", "The eroded height, with the beds of the lakes and the sea."),
        Port::float(
            "flow",
            "How much water passes: 0 on ridges, about a half in streams, and near 1 in rivers.",
        ),
        Port::float("wear", "A mask of the gullies and valleys that the water has cut in the rock."),
        Port::float("deposit", "A mask of sediment and scree."),
        Port::float("water", "A mask of the lakes and the sea."),
        Port::float(
            "surface",
            "As `value`, but with the lakes and the sea filled flat. The difference is their depth.",
        ),
    ],
    filter: Some(Filter {
        reach: Some(drained_reach),
        run: eroded_port,
        simulation: Some(&Simulation {
            inputs: pictures,
            run: erode,
            channels: 6,
            planes: 23,
            detailed_ports: &[0, 4, 5],
        }),
        ..REFINING
    }),
    ..SIMULATING
};

pub(in crate::nodes) const THERMAL: Descriptor = Descriptor {
    kind: "Thermal",
    aliases: &["thermal erosion", "talus", "scree", "crumble"],
    help: "Crumbles what is steeper than the angle of rest, and heaps it at the foot as scree. None of it is lost.",
    fields: &[
        HEIGHT,
        setting("strength", "0.5", "How far the cliffs fall back."),
        REST_ANGLE,
        grey("hardness", "0.5", "Rock above 0.5 crumbles less, and at 1 not at all."),
        DEPTH,
        OWN_RESOLUTION,
        OUTSIDE,
    ],
    outputs: &[
        Port::float("value", "The crumbled height."),
        Port::float("wear", "A mask of the bare rock that has crumbled."),
        Port::float("deposit", "A mask of the scree."),
    ],
    filter: Some(Filter {
        run: crumbled_port,
        simulation: Some(&Simulation {
            inputs: pictures,
            run: crumble,
            channels: 4,
            planes: 20,
            detailed_ports: &[0],
        }),
        ..REFINING
    }),
    ..SIMULATING
};

pub(in crate::nodes) const SNOW: Descriptor = Descriptor {
    kind: "Snow",
    aliases: &["snowfall", "drifts", "dust"],
    help: "Lets snow fall on a height. It slides off steep rock, gathers in the gullies, and melts low down and in the sun.",
    fields: &[
        HEIGHT,
        setting("thickness", "0.005", "How much falls, as a height.").range(0.0, 0.03),
        setting("line", "0.5", "The height below which it melts."),
        Field { default: "40", help: "The steepest that snow lies, in degrees.", ..REST_ANGLE },
        setting("melt", "0.3", "How much more melts on the slopes that face the sun."),
        Field::angle("sun", "180", "Where the sun stands, in degrees clockwise from the top.")
            .wiring(Wiring::Uniform),
        grey("amount", "1", "How much falls on each place, as a share of `thickness`."),
        DEPTH,
        OWN_RESOLUTION,
        OUTSIDE,
    ],
    outputs: &[
        Port::float("value", "The height with its snow."),
        Port::float("cover", "A mask of the snow."),
    ],
    filter: Some(Filter {
        run: snowed_port,
        simulation: Some(&Simulation {
            inputs: pictures,
            run: snow,
            channels: 3,
            planes: 20,
            detailed_ports: &[0, 1],
        }),
        ..REFINING
    }),
    ..SIMULATING
};

fn every_port<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    (0..node.node.descriptor.outputs.len()).map(|port| read(node, port, Interpolation::Linear)).collect()
}

fn crumbled_port(baking: &Baking, height: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let ports = Ports::new(baking);
    vec![match baking.node.port(baking.port).name {
        "value" => ports.ground(&height[0], depth(baking), area),
        "wear" => ports.mask(Channel::Wear, area),
        _ => ports.mask(Channel::Cover, area),
    }]
}

fn snowed_port(baking: &Baking, height: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let ports = Ports::new(baking);
    vec![match baking.node.port(baking.port).name {
        "value" => ports.ground(&height[0], depth(baking), area),
        _ => ports.cover(&height[0], thin_snow(baking), area),
    }]
}

fn eroded_port(baking: &Baking, height: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let (ports, depth) = (Ports::new(baking), depth(baking));
    vec![match baking.node.port(baking.port).name {
        "value" => ports.drained_ground(&height[0], depth, area),
        "surface" => ports.surface(&ports.drained_ground(&height[0], depth, area)),
        "water" => ports.water(&ports.ground(&height[0], depth, area.grown([1; 2])), area),
        "flow" => ports.mask(Channel::Flow, area),
        "wear" => ports.mask(Channel::Wear, area),
        _ => ports.mask(Channel::Cover, area),
    }]
}

fn erode(baking: &Baking, inputs: Vec<Plane>, pace: Pace) -> Result<Vec<Plane>, Stopped> {
    let site = Site::new(baking, &inputs[0]);
    let land = Land {
        height: site.height(&inputs[0]),
        rain: site.map(&inputs[1], MOST_RAIN),
        hardness: site.map(&inputs[2], 1.0),
    };
    drop(inputs);
    let erosion = Erosion {
        strength: bounded(baking, "strength", 0.0, 4.0),
        scale: bounded(baking, "scale", 0.004, 1.0),
        sediment: bounded(baking, "sediment", 0.0, 4.0),
        rest: rest_slope(baking),
        sea_level: bounded(baking, "sea_level", -HIGHEST, HIGHEST) * site.depth,
        lakes: bounded(baking, "lakes", 0.0, 4.0),
        uplift: bounded(baking, "uplift", 0.0, 1.0),
        bounds: [0.0, site.depth],
        seed: baking.seed.wrapping_add(baking.node.whole("seed")),
    };
    let eroded = terrain::erode(&land, &erosion, pace)?;
    let level = eroded.level.map(|level| if level == DRY { DRY } else { level / site.depth });
    Ok(site.channels(&eroded.ground, &land.height, [eroded.deposit, eroded.wear, eroded.flow, level]))
}

fn crumble(baking: &Baking, inputs: Vec<Plane>, pace: Pace) -> Result<Vec<Plane>, Stopped> {
    let (site, strength) = (Site::new(baking, &inputs[0]), bounded(baking, "strength", 0.0, 4.0));
    let (rock, hardness) = (site.height(&inputs[0]), site.map(&inputs[1], 1.0));
    drop(inputs);
    let crumbling = Crumbling { retreat: RETREAT * strength * strength, rest: rest_slope(baking) };
    let scree = terrain::crumble(&rock, &hardness, crumbling, pace)?;
    let deposit = scree.loose.map(|loose| saturated(loose / THIN_SCREE));
    let wear = scree.worn.zip(&deposit, |worn, deposit| saturated(worn / THIN_SCREE) * (1.0 - deposit));
    Ok(site.channels(&scree.on(&rock), &rock, [deposit, wear]))
}

fn snow(baking: &Baking, inputs: Vec<Plane>, pace: Pace) -> Result<Vec<Plane>, Stopped> {
    let site = Site::new(baking, &inputs[0]);
    let (ground, amount) = (site.height(&inputs[0]), site.map(&inputs[1], MOST_RAIN));
    drop(inputs);
    let (sin, cos) = libm::sincosf(finite(baking.float("sun")).to_radians());
    let fall = Snowfall {
        thickness: bounded(baking, "thickness", 0.0, 1.0) * site.depth,
        line: bounded(baking, "line", -HIGHEST, HIGHEST) * site.depth,
        rest: rest_slope(baking),
        melt: bounded(baking, "melt", 0.0, 4.0),
        sun: [sin, -cos],
    };
    let (snow, thin) = (terrain::snow(&ground, &amount, fall, pace)?, thin_snow(baking) * site.depth);
    let cover = snow.map(|snow| saturated(snow / thin));
    // Snow on a peak of 1 must not take it out of range.
    let top = |ground: f32, snow: f32| {
        if ground <= site.depth { (ground + snow).min(site.depth) } else { ground + snow }
    };
    Ok(site.channels(&ground.zip(&snow, top), &ground, [cover]))
}

fn bounded(baking: &Baking, field: &str, least: f32, most: f32) -> f32 {
    finite(baking.float(field)).clamp(least, most)
}

fn thin_snow(baking: &Baking) -> f32 {
    THIN_SNOW * bounded(baking, "thickness", 1e-6, 1.0)
}

fn depth(baking: &Baking) -> f32 {
    bounded(baking, "depth", 0.001, 10.0)
}

fn rest_slope(baking: &Baking) -> f32 {
    libm::tanf(bounded(baking, "rest_angle", 1.0, 85.0).to_radians())
}

/// Takes a node's pictures to the maps of a simulation, where heights are in units of space, and back.
struct Site {
    margin: Margin,
    depth: f32,
}

impl Site {
    fn new(baking: &Baking, height: &Plane) -> Self {
        let wraps = baking.periods.map(|period| period.is_some());
        Self { margin: Margin::new(height.rect, wraps, baking.density), depth: depth(baking) }
    }

    fn height(&self, height: &Plane) -> Map {
        self.margin.continued(height).map(|height| finite(height).clamp(-HIGHEST, HIGHEST) * self.depth)
    }

    fn map(&self, picture: &Plane, most: f32) -> Map {
        self.margin.mirrored(picture).map(|value| finite(value).clamp(0.0, most))
    }

    /// In the order of [`Channel`].
    fn channels<const N: usize>(&self, ground: &Map, source: &Map, others: [Map; N]) -> Vec<Plane> {
        let heights = [ground, source].map(|map| map.map(|height| height / self.depth));
        heights.into_iter().chain(others).map(|map| self.margin.cropped(map)).collect()
    }
}
