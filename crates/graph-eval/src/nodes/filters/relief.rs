//! Filters that take a picture as a surface.

use super::{LOCAL, LOCAL_FILTER, OUTSIDE, RESOLUTION, SPANNING, WHOLE_FILTER, grey, setting};
use crate::filters::{Gaussian, Sun, integrate_slopes};
use crate::node_api::{Baking, Descriptor, Field, Filter, Port, Wiring};
use crate::nodes::normals::{CONVENTION, GREENS, green_per_rise};

const DEPTH: Field =
    setting("depth", "0.1", "How far a height of 1 stands above 0, as a share of the image's shorter side.")
        .range(0.0, 0.5);

/// The blue of a normal counts for at least this, so that a sheer or damaged pixel raises no spike.
const LEAST_UPWARDS: f32 = 0.02;

pub(in crate::nodes) const NORMAL_TO_HEIGHT: Descriptor = Descriptor {
    kind: "NormalToHeight",
    aliases: &["height from normal", "integrate", "displacement from normal"],
    help: "Finds the height that a normal map was made from. Give its Image the encoding Data.",
    fields: &[
        Field::vec3("normal", "(0.5, 0.5, 1)", "A tangent-space normal map.").wiring(Wiring::Resampled),
        DEPTH,
        Field::new("convention", CONVENTION, "OpenGL", "OpenGL has green up, and DirectX green down."),
        RESOLUTION,
        OUTSIDE,
    ],
    outputs: &[Port::float("value", "The height, with a mean of 0.5.")],
    filter: Some(Filter {
        inputs: |node| {
            let normal = node.resample("normal", node.context) - 0.5;
            let green = green_per_rise(node.choice("convention", &GREENS));
            let upwards = normal.component(2).max(LEAST_UPWARDS) * node.input("depth");
            vec![(normal.first(2) * node.constant(&[-1.0, green])).divide(upwards)]
        },
        run: |baking, slopes, _| {
            let wraps = baking.periods.map(|period| period.is_some());
            let mut height = integrate_slopes([&slopes[0], &slopes[1]], baking.density.recip(), wraps);
            let mean = height.values.iter().copied().map(f64::from).sum::<f64>() / height.values.len() as f64;
            height.values.iter_mut().for_each(|value| *value += 0.5 - mean as f32);
            vec![height]
        },
        ..WHOLE_FILTER
    }),
    ..SPANNING
};

pub(in crate::nodes) const SHADOW: Descriptor = Descriptor {
    kind: "Shadow",
    aliases: &["cast shadows", "sun", "drop shadow"],
    help: "The shadows that a height casts on itself in the sun.",
    fields: &[
        grey("height", "0.5", "The surface, where 1 is high."),
        DEPTH,
        Field::angle("angle", "-45", "Where the sun stands, in degrees clockwise from the top.")
            .wiring(Wiring::Uniform),
        setting("elevation", "30", "The sun's degrees above the horizon.").range(5.0, 90.0),
        setting("softness", "10", "The sun's width in degrees. A wider one blurs long shadows.")
            .range(0.0, 40.0),
        setting("limit", "0.25", "The longest shadow. Less is quicker.").range(0.0, 0.5),
    ],
    outputs: &[Port::float("value", "1 in the sun, and 0 in shadow.")],
    filter: Some(Filter {
        reach: Some(|baking| [0, 1].map(|axis| sun(baking).reach()[axis] + anti_aliasing().reach()[axis])),
        run: |baking, height, area| {
            let padded = area.grown(anti_aliasing().reach().map(|pixels| pixels as i32));
            vec![anti_aliasing().apply(&sun(baking).light(&height[0], padded), area)]
        },
        ..LOCAL_FILTER
    }),
    ..LOCAL
};

/// A shadow starts at a crest all at once.
fn anti_aliasing() -> Gaussian {
    Gaussian::round(0.6, [None; 2])
}

fn sun(baking: &Baking) -> Sun {
    Sun {
        bearing: baking.float("angle"),
        elevation: baking.float("elevation"),
        width: baking.float("softness").abs(),
        depth: baking.pixels("depth"),
        longest_shadow: baking.pixels("limit").abs(),
    }
}
