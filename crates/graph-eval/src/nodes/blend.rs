use super::color_space::{from_srgb, to_srgb};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Lowering, Port, choices};

choices!(Mode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    SoftLight,
    HardLight,
    Darken,
    Lighten,
    Add,
    Subtract,
    Difference,
    Dodge,
    Burn
});
choices!(Space { Linear, Srgb });

pub(super) const BLEND: Descriptor = Descriptor {
    kind: "Blend",
    aliases: &["layer", "composite", "overlay", "screen", "over"],
    category: Category::Color,
    help: "Lays one picture over another with a paint program's blend modes. It takes heights as well as colours.",
    fields: &[
        Field::any("base", "0.5", "The picture below."),
        Field::any("layer", "0.5", "The picture on top. A colour's alpha counts."),
        Field::new(
            "mode",
            Mode::KIND,
            "Normal",
            "How the two combine. Subtract stops at black, and Add may pass white.",
        ),
        Field::float("opacity", "1", "How much the layer shows."),
        Field::float("mask", "1", "Where the layer shows."),
        Field::new(
            "space",
            Space::KIND,
            "Linear",
            "For colours. Linear mixes like light, and Srgb matches paint programs.",
        ),
    ],
    outputs: &[Port::like(&["base", "layer"], "The two together.")],
    normal_map: |node| {
        let keeps_vectors = matches!(
            node.choice("mode", Mode::ALL),
            Mode::Normal | Mode::Overlay | Mode::SoftLight | Mode::HardLight
        );
        node.normal_map_in(&["base", "layer"]).filter(|_| keeps_vectors)
    },
    lower: blend,
    ..Descriptor::PLAIN
};

fn blend<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (ty, mode) = (node.output_type(0), node.choice("mode", Mode::ALL));
    let [base, layer] = ["base", "layer"].map(|field| node.input_as(field, ty));
    let amount = (node.input("opacity") * node.input("mask")).saturate().named("amount");
    if ty != Type::Color {
        return vec![base.mix(combine(mode, base, layer), amount)];
    }

    let is_encoded = node.choice("space", Space::ALL) == Space::Srgb;
    // Data is taken as it is, so that a noise's 0.5 is neutral in either space.
    let [below, above] = [("base", base), ("layer", layer)].map(|(field, color)| {
        if is_encoded && node.type_of(field) == ty { to_srgb(color.first(3)) } else { color.first(3) }
    });
    let (base_alpha, cover) =
        (base.component(3).saturate(), (layer.component(3).saturate() * amount).named("cover"));
    let alpha = base_alpha.mix(1.0, cover).named("alpha");
    let mixed = below.mix(above.mix(combine(mode, below, above), base_alpha), cover.divide(alpha));
    vec![node.join(&[if is_encoded { from_srgb(mixed) } else { mixed }, alpha])]
}

fn combine<'b>(mode: Mode, base: Expr<'b>, layer: Expr<'b>) -> Expr<'b> {
    let (darker, lighter) = (base * layer, 1.0 - (1.0 - base) * (1.0 - layer));
    let by_tone_of = |tone: Expr<'b>| tone.if_less(0.5, darker * 2.0, lighter.mul_add(2.0, -1.0));
    let dodge =
        |base: Expr<'b>, rest: Expr<'b>| base.if_less(rest, base.divide(rest), base.sign()).saturate();
    match mode {
        Mode::Normal => layer,
        Mode::Multiply => darker,
        Mode::Screen => lighter,
        Mode::Overlay => by_tone_of(base),
        Mode::SoftLight => darker.mix(lighter, base),
        Mode::HardLight => by_tone_of(layer),
        Mode::Darken => base.min(layer),
        Mode::Lighten => base.max(layer),
        Mode::Add => base + layer,
        Mode::Subtract => (base - layer).max(0.0),
        Mode::Difference => (base - layer).abs(),
        Mode::Dodge => dodge(base, 1.0 - layer),
        Mode::Burn => 1.0 - dodge(1.0 - base, layer),
    }
}
