//! Conversions between linear RGB and other ways to describe a colour.

use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Port, choices};
use crate::{Type, color};

choices!(Space { Hsv, Oklab, Srgb });
choices!(Grey { Brightness, Luminance });

const SPACE: Field = Field::new(
    "space",
    Space::KIND,
    "Hsv",
    "Hsv is a colour picker's hue, saturation and value, each in 0..1. Oklab is lightness and two signed tints. Srgb is as in a hex code.",
);

pub(super) const TO_COLOR_SPACE: Descriptor = Descriptor {
    kind: "ToColorSpace",
    aliases: &["rgb to hsv", "rgb to oklab", "encode"],
    category: Category::Color,
    help: "Describes a colour as three other numbers, to Split or to do maths on.",
    fields: &[Field::color("color", "\"#c8643c\"", "The colour."), SPACE],
    outputs: &[Port::fixed("value", Type::Vec4, "The three numbers, then alpha.")],
    lower: |node| {
        let (color, linear) = (node.input("color"), node.input("color").first(3));
        vec![color.with_first(match node.choice("space", Space::ALL) {
            Space::Hsv => to_hsv(to_srgb(linear)),
            Space::Oklab => to_oklab(linear),
            Space::Srgb => to_srgb(linear),
        })]
    },
    ..Descriptor::PLAIN
};

pub(super) const FROM_COLOR_SPACE: Descriptor = Descriptor {
    kind: "FromColorSpace",
    aliases: &["hsv to rgb", "oklab to rgb", "decode"],
    help: "Makes a colour from three numbers, such as hue, saturation and value.",
    fields: &[Field::any("value", "(0.05, 0.7, 0.8)", "The three numbers. A fourth is alpha."), SPACE],
    outputs: &[Port::fixed("color", Type::Color, "The colour.")],
    lower: |node| {
        let value = node.input_as("value", Type::Color);
        vec![value.with_first(match node.choice("space", Space::ALL) {
            Space::Hsv => from_srgb(from_hsv(value.first(3))),
            Space::Oklab => from_oklab(value.first(3)).max(0.0),
            Space::Srgb => from_srgb(value.first(3)),
        })]
    },
    ..TO_COLOR_SPACE
};

pub(super) const GRAYSCALE: Descriptor = Descriptor {
    kind: "Grayscale",
    aliases: &["greyscale", "gray", "grey", "luminance", "black and white", "photo to height"],
    category: Category::Color,
    help: "Turns a colour into one number, to use a photo as a height, a mask or a roughness.",
    fields: &[
        Field::color("color", "\"#c8643c\"", "The colour."),
        Field::new(
            "method",
            Grey::KIND,
            "Brightness",
            "Brightness is the grey that a paint program shows, with mid grey near 0.5. Luminance is the amount of light, which is darker.",
        ),
    ],
    outputs: &[Port::float("value", "0 for black, and 1 for white.")],
    lower: |node| {
        let luminance = node.input("color").first(3).dot(node.constant(&color::LUMINANCE));
        vec![match node.choice("method", Grey::ALL) {
            Grey::Brightness => to_srgb(luminance),
            Grey::Luminance => luminance,
        }]
    },
    ..Descriptor::PLAIN
};

fn multiply(rows: [[f32; 3]; 3], vector: Expr) -> Expr {
    vector.builder.join(&rows.map(|row| vector.dot(vector.builder.constant(&row))))
}

pub(super) fn from_cone_roots(roots: Expr) -> Expr {
    let comment = "From cube roots of cone responses, which blend as Oklab does, to linear RGB.";
    roots.builder.helper("oklab_blend_to_linear", comment, [("roots", roots)], |[roots]| {
        let cones = (roots * roots * roots).named("cones");
        let [red, green, blue] = color::CONES_TO_LINEAR.map(|row| cones.dot(roots.builder.constant(&row)));
        roots.builder.join(&[red.named("red"), green.named("green"), blue.named("blue")])
    })
}

pub(super) fn from_oklab(lab: Expr) -> Expr {
    from_cone_roots(multiply(color::OKLAB_TO_ROOTS, lab.named("lab")).named("roots"))
}

pub(super) fn to_oklab(linear: Expr) -> Expr {
    linear.builder.helper("linear_to_oklab", "", [("rgb", linear)], |[rgb]| {
        let cones =
            multiply(color::LINEAR_TO_CONES.map(|row| row.map(|entry| entry as f32)), rgb).named("cones");
        let roots = cones.sign() * (cones.abs().log2() * (1.0 / 3.0)).exp2_in_range();
        multiply(color::ROOTS_TO_OKLAB, roots.named("roots"))
    })
}

pub(super) fn from_srgb(encoded: Expr) -> Expr {
    encoded.builder.helper("srgb_to_linear", "", [("encoded", encoded)], |[encoded]| {
        let base = (encoded.max(0.0) + 0.055).divide(1.055).named("base");
        let curve = (base.log2_of_positive() * 2.4).exp2().named("curve");
        encoded.if_less(0.04045, encoded.divide(12.92), curve)
    })
}

pub(super) fn to_srgb(linear: Expr) -> Expr {
    linear.builder.helper("linear_to_srgb", "", [("rgb", linear)], |[rgb]| {
        let curve = (rgb.log2() * (1.0 / 2.4)).exp2_in_range().mul_add(1.055, -0.055).named("curve");
        rgb.if_less(0.003_130_8, rgb * 12.92, curve)
    })
}

fn to_hsv(rgb: Expr) -> Expr {
    rgb.builder.helper("rgb_to_hsv", "Hue is in turns.", [("rgb", rgb)], |[rgb]| {
        let (most, least) = (rgb.fold(Expr::max).named("most"), rgb.fold(Expr::min));
        let chroma = (most - least).named("chroma");
        // The hue in sixths of a turn, were each channel the largest.
        let lean = (rgb.swizzle(&[1, 2, 0]) - rgb.swizzle(&[2, 0, 1])).divide(chroma);
        let sixths = (lean + rgb.builder.constant(&[0.0, 2.0, 4.0])).named("sixths");
        let if_largest = |channel: usize, otherwise| {
            rgb.component(channel).if_equal(most, sixths.component(channel), otherwise)
        };
        let hue = (if_largest(0, if_largest(1, sixths.component(2))) * (1.0 / 6.0)).fract().named("hue");
        rgb.builder.join(&[hue, chroma.divide(most), most])
    })
}

fn from_hsv(hsv: Expr) -> Expr {
    hsv.builder.helper("hsv_to_rgb", "Hue is in turns.", [("hsv", hsv)], |[hsv]| {
        let turns = (hsv.component(0) - hsv.builder.constant(&[0.0, 1.0 / 3.0, 2.0 / 3.0])).fract();
        let pure = (turns.mul_add(6.0, -3.0).abs() - 1.0).saturate().named("pure_hue");
        (pure - 1.0).mul_add(hsv.component(1).saturate(), 1.0) * hsv.component(2)
    })
}
