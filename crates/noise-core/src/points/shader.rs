//! Spells out the WGSL twins for one kernel's choices.
//!
//! In the `.wgsl` files of this folder a `$word` is replaced as listed here, `$[a|b]` is `a` in 2D
//! and `b` in 3D, and the lines from `$each` to `$end` run for each cellular point within `reach`.

use crate::kernel::{Animation, Aspect, Kernel, Metric, Pattern};
use crate::wgsl::{Twin, float_type, integer_type, motion_name, parse_functions};

const INDENT: &str = "    ";

pub(crate) fn twin(kernel: Kernel) -> Twin {
    let (template, draw, name) = match kernel.pattern {
        Pattern::Cellular(_, feature) => {
            (include_str!("cellular.wgsl"), "Offset", format!("$MetricCellular{feature:?}"))
        }
        Pattern::Perlin(_) => (include_str!("perlin.wgsl"), "Gradient", "Perlin$Aspect".to_owned()),
        _ => (include_str!("simplex.wgsl"), "Gradient", "Simplex$Aspect".to_owned()),
    };
    let source =
        format!("{}\n\n{}", vector_function(kernel, draw), expand_loops(template, kernel.dimensions));
    let name = fill_in(&format!("lib_$Variant{name}$D"), kernel);
    Twin { name, functions: parse_functions(&fill_in(&source, kernel)) }
}

/// The twin of `Field::vector`.
fn vector_function(kernel: Kernel, draw: &str) -> String {
    let signature = format!("fn lib_$Variant{draw}$D(point: $ivec, $parameters) -> $vec");
    if kernel.animation == Animation::Still {
        let mix = if draw == "Gradient" { "$[Once|Twice]" } else { "Twice" };
        return format!(
            "{signature} {{\n    return lib_Decode{draw}$D(lib_FastMix{mix}(lib_FastState$D($wrapped, seed)));\n}}"
        );
    }
    let lead = match kernel.animation {
        Animation::Staggered => " + 0.5 * f32(lib_FastMixTwice(lib_FastState$D(cell, seed)) >> 31u)",
        _ => "",
    };
    let at = |tick: &str| {
        let tick = if kernel.loops { format!("lib_Wrap1({tick}, clock_period)") } else { tick.to_owned() };
        format!("lib_Decode{draw}$D(lib_FastMixTwice(lib_FastState$[3|4](vec$[3|4]i(cell, {tick}), seed)))")
    };
    format!(
        "{signature} {{
    let cell = $wrapped;
    let ticks = clock{lead};
    let now = {};
    let next = {};
    let t = fract(ticks);
    return mix(now, next, t * t * (3.0 - 2.0 * t));
}}",
        at("i32(floor(ticks))"),
        at("i32(floor(ticks)) + 1"),
    )
}

fn expand_loops(template: &str, dimensions: usize) -> String {
    let (mut text, mut extra_depth) = (String::new(), 0);
    for line in template.lines() {
        let indent = &line[..line.len() - line.trim_start().len()];
        let mut write = |depth: usize, line: &str| text += &format!("{}{line}\n", INDENT.repeat(depth));
        match line.trim() {
            "$each" => {
                for (depth, axis) in ["x", "y", "z"][..dimensions].iter().rev().enumerate() {
                    write(depth, &format!("{indent}for (var {axis} = -reach; {axis} <= reach; {axis}++) {{"));
                }
                write(dimensions, &format!("{indent}let hop = $ivec(x, y$[|, z]);"));
                write(
                    dimensions,
                    &format!(
                        "{indent}let offset = lib_$VariantCellPoint$D(position, hop, controls.x, $arguments);"
                    ),
                );
                extra_depth = dimensions - 1;
            }
            "$end" => {
                (0..dimensions).rev().for_each(|depth| write(depth, &format!("{indent}}}")));
                extra_depth = 0;
            }
            _ => write(extra_depth, line),
        }
    }
    text
}

fn fill_in(template: &str, kernel: Kernel) -> String {
    let Kernel { pattern, dimensions, tiles, .. } = kernel;
    let is_slope = matches!(pattern, Pattern::Perlin(Aspect::Slope) | Pattern::Simplex(Aspect::Slope));
    let metric = if let Pattern::Cellular(metric, _) = pattern { metric } else { Metric::Euclidean };
    let is_euclidean = metric == Metric::Euclidean;
    let (clock_parameters, clock_arguments) = kernel.wgsl_clock();
    let if_tiles = |text: &'static str| if tiles { text } else { "" };
    let words: [(&str, &str); 15] = [
        ("$Variant", &format!("{}{}", if_tiles("Tiling"), motion_name(kernel))),
        ("$parameters", &format!("seed: u32{}{clock_parameters}", if_tiles(", period: $vec"))),
        ("$arguments", &format!("seed{}{clock_arguments}", if_tiles(", period"))),
        ("$halved", &format!("seed{}{clock_arguments}", if_tiles(", 2.0 * period"))),
        ("$wrapped", if tiles { "lib_Wrap$D(point, period)" } else { "point" }),
        ("$Aspect", if is_slope { "Slope" } else { "" }),
        ("$result", if is_slope { "$vec" } else { "f32" }),
        ("$middle", if is_slope { "" } else { " + 0.5" }),
        ("$rank", if is_euclidean { "dot(offset, offset)" } else { "lib_$Metric$D(offset)" }),
        ("$Metric", &if is_euclidean { String::new() } else { format!("{metric:?}") }),
        ("$root", if is_euclidean { "sqrt" } else { "" }),
        ("$scale", &metric.scale(dimensions).to_string()),
        ("$vec", float_type(dimensions)),
        ("$ivec", integer_type(dimensions)),
        ("$D", &dimensions.to_string()),
    ];
    let text = words.iter().fold(template.to_owned(), |text, (word, meaning)| text.replace(word, meaning));
    let choose = |part: &str| {
        let (choices, rest) = part.split_once(']')?;
        Some(format!("{}{rest}", choices.split('|').nth(dimensions - 2)?))
    };
    let mut parts = text.split("$[");
    parts.next().map(str::to_owned).into_iter().chain(parts.filter_map(choose)).collect()
}
