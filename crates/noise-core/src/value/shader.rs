//! The WGSL twin of hash noise and value noise, spelled out for one kernel's choices.

use crate::hash::Hash;
use crate::kernel::{Animation, Kernel, Pattern};
use crate::lattice::Blend;
use crate::wgsl::{Twin, float_type, integer_type, motion_name, parse_functions, tiling_name};

const AXES: [&str; 3] = ["x", "y", "z"];

pub(crate) fn twin(kernel: Kernel) -> Twin {
    let mut source = String::new();
    let dimensions = kernel.dimensions;
    let (position, cell) = (float_type(dimensions), integer_type(dimensions));
    // The default noise brings its corners into 0..1 only once they are blended.
    let is_default = kernel.hash == Hash::Fast && !kernel.reads(3) && kernel.pattern != Pattern::Cells;
    let (corner, to_unit) = match is_default {
        true => (format!("lib_FastMagnitude{dimensions}"), " / 4294967296.0 + 0.5"),
        false => (write_corner(&mut source, kernel), ""),
    };
    let (clock_parameters, clock_arguments) = clock(kernel);
    let period = if kernel.tiles { format!(", period: {position}") } else { String::new() };
    let wrap = |point: &str| match kernel.tiles {
        true => format!("lib_Wrap{dimensions}({point}, period)"),
        false => point.to_owned(),
    };
    let value_at = |point: &str| format!("{corner}({point}, seed{clock_arguments})");

    let (title, body) = match kernel.pattern {
        Pattern::Cells => {
            let point = wrap(&format!("{cell}(floor(position))"));
            ("HashNoise".to_owned(), format!("    return {};\n", value_at(&point)))
        }
        pattern => {
            let blend = pattern.blend();
            let mut body = format!(
                "    let cell = floor(position);
    let t = position - cell;
    let weight = {};
    let low = {};
    let high = {};
",
                weight(blend, position),
                wrap(&format!("{cell}(cell)")),
                wrap(&if kernel.tiles { format!("{cell}(cell) + 1") } else { "low + 1".to_owned() }),
            );
            body += &blend_corners(dimensions, &value_at, to_unit);
            let blend = if blend == Blend::Smooth { String::new() } else { format!("{blend:?}") };
            (format!("{blend}ValueNoise"), body)
        }
    };
    let name =
        format!("lib_{}{}{title}{dimensions}{:?}", tiling_name(kernel), motion_name(kernel), kernel.hash);
    source +=
        &format!("fn {name}(position: {position}, seed: u32{period}{clock_parameters}) -> f32 {{\n{body}}}");
    Twin { name, functions: parse_functions(&source) }
}

/// The parameters that animation adds, and the arguments that pass them on.
fn clock(kernel: Kernel) -> (&'static str, &'static str) {
    match (kernel.animation, kernel.loops) {
        (Animation::Still, _) => ("", ""),
        (_, false) => (", clock: f32", ", clock"),
        (_, true) => (", clock: f32, clock_period: f32", ", clock, clock_period"),
    }
}

fn weight(blend: Blend, ty: &str) -> String {
    match blend {
        Blend::Nearest => format!("step({ty}(0.5), t)"),
        Blend::Linear => "t".to_owned(),
        Blend::Smooth => "t * t * (3.0 - 2.0 * t)".to_owned(),
        Blend::Smoother => "saturate(t * t * t * (t * (6.0 * t - 15.0) + 10.0))".to_owned(),
    }
}

fn blend_corners(dimensions: usize, value_at: &dyn Fn(&str) -> String, to_unit: &str) -> String {
    if dimensions == 1 {
        return format!("    return mix({}, {}, weight){to_unit};\n", value_at("low"), value_at("high"));
    }
    let mut text = String::new();
    for corner in 0..1 << dimensions {
        let side = |axis: usize| corner >> axis & 1;
        let label: String = (0..dimensions).map(|axis| side(axis).to_string()).collect();
        let point: Vec<String> =
            (0..dimensions).map(|axis| format!("{}.{}", ["low", "high"][side(axis)], AXES[axis])).collect();
        let point = format!("vec{dimensions}i({})", point.join(", "));
        text += &format!("    let v{label} = {};\n", value_at(&point));
    }
    let face =
        |z: &str| format!("mix(mix(v00{z}, v10{z}, weight.x), mix(v01{z}, v11{z}, weight.x), weight.y)");
    text + &match dimensions {
        2 => format!("    return {}{to_unit};\n", face("")),
        _ => format!(
            "    let near = {};\n    let far = {};\n    return mix(near, far, weight.z){to_unit};\n",
            face("0"),
            face("1")
        ),
    }
}

/// Names the function that gives a lattice point's value. An animated one is written to `source` first.
fn write_corner(source: &mut String, kernel: Kernel) -> String {
    let Kernel { hash, dimensions, .. } = kernel;
    if kernel.animation == Animation::Still {
        return format!("lib_{hash:?}Hash{dimensions}");
    }
    let coordinate_sum = match dimensions {
        1 => "cell".to_owned(),
        _ => format!("(cell.{})", AXES[..dimensions].join(" + cell.")),
    };
    let own_clock = match kernel.animation {
        Animation::Staggered => format!("clock + 0.5 * f32({coordinate_sum} & 1)"),
        _ => "clock".to_owned(),
    };
    let value_at = |tick: &str| {
        let tick = if kernel.loops { format!("lib_Wrap1({tick}, clock_period)") } else { tick.to_owned() };
        format!("lib_{hash:?}Hash{0}(vec{0}i(cell, {tick}), seed)", dimensions + 1)
    };
    let (title, result) = match kernel.pattern {
        Pattern::Cells => ("Cell", format!("    return {};\n", value_at("tick"))),
        _ => (
            "Corner",
            format!(
                "    let now = {};
    let next = {};
    let t = fract(ticks);
    return mix(now, next, {});
",
                value_at("tick"),
                value_at("tick + 1"),
                weight(Blend::Smooth, "f32"),
            ),
        ),
    };
    let name = format!("lib_{}{title}{dimensions}{hash:?}", motion_name(kernel));
    *source += &format!(
        "fn {name}(cell: {}, seed: u32{}) -> f32 {{
    let ticks = {own_clock};
    let tick = i32(floor(ticks));
{result}}}",
        integer_type(dimensions),
        clock(kernel).0,
    );
    name
}
