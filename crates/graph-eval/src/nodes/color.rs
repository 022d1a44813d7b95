use super::alpha::fade;
use super::color_space::{from_cone_roots, from_oklab, from_srgb, to_oklab};
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, FieldKind, Lowering, Port, choices};
use crate::{Type, color};

choices!(Space { Oklab, Linear, Srgb });

pub(super) const COLORIZE: Descriptor = Descriptor {
    kind: "Colorize",
    aliases: &["ramp", "gradient map", "color ramp", "palette", "tint", "colourise"],
    category: Category::Color,
    help: "Turns a value into a colour along a ramp.",
    fields: &[
        Field::float("value", "0.5", "Where on the ramp to look. Past either end, the colour is that end's."),
        Field::new(
            "stops",
            FieldKind::Stops,
            r##"[(0, "#000000"), (1, "#ffffff")]"##,
            "Positions and their colours. Two at one position make a hard edge.",
        ),
        Field::new(
            "space",
            Space::KIND,
            "Oklab",
            "How colours blend. Oklab looks even, Linear mixes like light, and Srgb matches paint programs.",
        ),
    ],
    outputs: &[Port::fixed("color", Type::Color, "The colour.")],
    lower: colorize,
    ..Descriptor::PLAIN
};

fn colorize<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (builder, stops, space) = (node.builder, node.stops("stops"), node.choice("space", Space::ALL));
    let positions = node.table("positions", stops.iter().map(|stop| [stop.position]));
    let colors = node.table("colors", stops.iter().map(|stop| to_space(space, stop.color)));
    let segments = stops.len() as u32 - 1;
    let alphas_differ = stops.iter().any(|stop| stop.color[3] != stops[0].color[3]);
    let needs_no_weights = node.number(&[f32::from(alphas_differ)]).is_always(|differ| differ == 0.0);
    let mixed_as = if needs_no_weights { Type::Vec4 } else { Type::Color };

    // Each segment blends over the result so far: fully if the value is past it, and not at all if before.
    let counter = ("stop", node.number(&[segments as f32]), segments);
    let [blended] = builder.repeat(counter, [("blended", colors(builder.uint(0)))], |stop, [blended]| {
        let next = (stop + builder.uint(1)).named("next");
        let progress = node.input("value").unmix(positions(stop), positions(next)).saturate();
        [fade(mixed_as, blended, colors(next), progress.named("progress"))]
    });

    let linear = match space {
        Space::Linear => return vec![blended],
        Space::Srgb => from_srgb(blended.first(3)),
        Space::Oklab => {
            // A straight line in Oklab can leave the gamut between two colours that are inside it.
            let brightest = stops.iter().flat_map(|stop| &stop.color[..3]).copied().fold(1.0, f32::max);
            from_cone_roots(blended.first(3)).named("rgb").max(0.0).min(node.number(&[brightest]))
        }
    };
    vec![blended.with_first(linear)]
}

fn to_space(space: Space, [r, g, b, alpha]: [f32; 4]) -> [f32; 4] {
    let [x, y, z] = match space {
        Space::Oklab => color::to_cone_roots([r, g, b]),
        Space::Linear => [r, g, b],
        Space::Srgb => [r, g, b].map(color::encode_srgb),
    };
    [x, y, z, alpha]
}

pub(super) const COSINE_PALETTE: Descriptor = Descriptor {
    kind: "CosinePalette",
    aliases: &["rainbow", "spectrum", "iridescent"],
    help: "Turns a value into colours that cycle for ever: a cosine wave for each of red, green and blue, in sRGB.",
    fields: &[
        Field::float("value", "0.5", "Where in the cycle to look."),
        Field::vec3("middle", "0.5", "What each channel swings around."),
        Field::vec3("amplitude", "0.45", "How far each channel swings."),
        Field::vec3("frequency", "1", "Swings as the value goes from 0 to 1.").range(0.0, 4.0),
        Field::vec3("phase", "(0, 0.15, 0.3)", "Where each channel starts, in swings."),
    ],
    lower: |node| {
        let turns = node.input("value").mul_add(node.input("frequency"), node.input("phase"));
        let encoded = (turns * 360.0).cos().mul_add(node.input("amplitude"), node.input("middle")).saturate();
        vec![node.join(&[from_srgb(encoded), node.constant(&[1.0])])]
    },
    ..COLORIZE
};

pub(super) const HUE_SATURATION: Descriptor = Descriptor {
    kind: "HueSaturation",
    aliases: &["hsv adjust", "desaturate", "recolor", "hue shift"],
    help: "Turns the hue, and changes the saturation and lightness. It works in Oklab, so a new hue looks as bright as the old.",
    fields: &[
        Field::color("color", "\"#c8643c\"", "What to adjust."),
        Field::angle("hue", "0", "Degrees round the colour wheel, from red towards yellow."),
        Field::float("saturation", "1", "0 is grey, and 1 no change.").range(0.0, 2.0),
        Field::float("lightness", "1", "0 is black, and 1 no change.").range(0.0, 2.0),
    ],
    lower: |node| {
        let (color, lab) = (node.input("color"), to_oklab(node.input("color").first(3)));
        let tint = lab.swizzle(&[1, 2]).rotate(node.input("hue")) * node.input("saturation");
        let adjusted = from_oklab(node.join(&[lab.component(0), tint]) * node.input("lightness"));
        vec![color.with_first(adjusted.max(0.0).min(color.first(3).fold(Expr::max).max(1.0)))]
    },
    ..COLORIZE
};
