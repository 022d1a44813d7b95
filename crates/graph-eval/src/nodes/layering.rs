//! Nodes that lay one material over another, or over itself.

use super::alpha::{fade, premultiplied, straightened};
use super::filtered;
use super::lattice::{Lattice, SEED};
use super::normals::{encoded, lean_of, resample_turned};
use super::patterns::SQRT_3;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, CheckedNode, Descriptor, Field, Green, Lowering, Port, Wiring};

pub(super) const HEIGHT_BLEND: Descriptor = Descriptor {
    kind: "HeightBlend",
    aliases: &["material blend", "height lerp", "bury", "fill cracks"],
    category: Category::Color,
    help: "Lays one material over another so that the higher shows, as sand fills the joints between stones.",
    fields: &[
        Field::float("base", "0.5", "The height of the material below."),
        Field::float("layer", "0.5", "The height of the material on top."),
        Field::float("amount", "0.5", "Raises the layer: none of it shows at 0, and all at 1."),
        Field::float("softness", "0.05", "The difference in height over which the two fade.").range(0.0, 0.5),
        Field::any("base_color", "0", "What the base looks like: a colour, a roughness or any other map."),
        Field::any("layer_color", "1", "What the layer looks like."),
    ],
    outputs: &[
        Port::float("value", "The height of the two together."),
        Port::float("mask", "1 where the layer shows, and 0 where the base does."),
        Port {
            name: "color",
            ..Port::like(&["base_color", "layer_color"], "The two looks, mixed by that mask.")
        },
    ],
    normal_map: |node| node.normal_map_in(&["base_color", "layer_color"]),
    lower: |node| {
        let half = node.input("softness").abs() * 0.5;
        let rise = (node.input("amount").mul_add(2.0, -1.0) * (half + 1.0)).named("rise");
        // Whichever loses is lowered, so the result stays in the range of the two.
        let (base, layer) = (node.input("base") - rise.max(0.0), node.input("layer") + rise.min(0.0));
        let (mask, ty) = ((layer - base).smoothstep(-half, half), node.output_type(2));
        let overlap = (half - (layer - base).abs()).max(0.0).named("overlap");
        let [below, above] = ["base_color", "layer_color"].map(|field| node.input_as(field, ty));
        vec![base.max(layer) + (overlap * overlap).divide(half * 4.0), mask, fade(ty, below, above, mask)]
    },
    ..Descriptor::PLAIN
};

const FLAT: &str = "(0.5, 0.5, 1)";

pub(super) const BLEND_NORMALS: Descriptor = Descriptor {
    kind: "BlendNormals",
    aliases: &["normal combine", "detail normal", "reoriented normal"],
    category: Category::Surface,
    help: "Bends a normal map of fine detail to follow another, so that neither is flattened.",
    fields: &[
        Field::vec3("base", FLAT, "The normal map of the large shapes."),
        Field::vec3("layer", FLAT, "The normal map of the detail."),
        Field::float("strength", "1", "Multiplies the detail's slopes. It takes a mask too.").range(0.0, 2.0),
    ],
    outputs: &[Port::fixed("value", Type::Vec3, "The two together, in the base's convention.")],
    normal_map: |node| Some(blended_green(node)),
    lower: |node| {
        let is_flipped = node.normal_map_in("layer").is_some_and(|green| green != blended_green(node.node));
        let flip = node.constant(&[1.0, if is_flipped { -1.0 } else { 1.0 }]);
        let detail = encoded(lean_of(node.input("layer")) * flip * node.input("strength")).mul_add(2.0, -1.0);
        // A half turn about the vector half way from straight up to the base takes the one to the other.
        let halfway = (node.input("base") - 0.5).normalized() + node.constant(&[0.0, 0.0, 1.0]);
        let mirrored = (detail * node.constant(&[-1.0, -1.0, 1.0])).named("mirrored");
        let turned = halfway.named("halfway") * halfway.dot(mirrored).divide(halfway.component(2)) - mirrored;
        vec![turned.normalized().mul_add(0.5, 0.5)]
    },
    ..Descriptor::PLAIN
};

fn blended_green(node: &CheckedNode) -> Green {
    node.normal_map_in(&["base", "layer"]).unwrap_or(Green::Up)
}

/// A patch that is higher by 1 counts for 2 to this power times as much, before sharpening.
const HEIGHT_PULL: f32 = 4.0;

pub(super) const HEX_TILE: Descriptor = Descriptor {
    kind: "HexTile",
    aliases: &["hide repeats", "stochastic tiling", "anti tiling", "texture bombing"],
    category: Category::Space,
    help: "Hides the repeats of a tiling picture. Each patch of a honeycomb shows a random part of it, and blends into the next. Copies with the same fields stay in step, so use one for each map of a material.",
    fields: &[
        Field::source("What to vary. It should tile."),
        Field::float("count", "4", "Patches across the image's shorter side.").range(1.0, 32.0),
        Field::float("rotation", "180", "The most degrees that a patch turns, either way.").range(0.0, 180.0),
        Field::float("sharpness", "6", "Higher narrows the blends.").range(1.0, 16.0),
        Field::float("height", "0", "The source's height. The blends then follow its shapes.")
            .wiring(Wiring::Resampled),
        SEED,
    ],
    outputs: &[Port::like(&["source"], "The picture with no repeats.")],
    reads_position: true,
    is_extruded: true,
    flattens_source: |_| true,
    seams: |node, seams| seams.mend_source(&[0, 1], node),
    shares_bakes: |_| true,
    lower: hex_tile,
    ..Descriptor::RESAMPLING
};

/// The middles of the patches are the corners of a grid of triangles.
fn hex_tile<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (count, ty) = (node.input("count") * node.constant(&[1.0, 1.0 / SQRT_3]), node.output_type(0));
    let lattice = Lattice::of_pattern(node, count, node.constant(&[1.0])).subdivided(node.constant(&[2.0]));
    let [x, y] = lattice.position.xy();
    let skewed = node.join(&[(x - y) * 0.5, y]).named("skewed");
    let is_upper = skewed.fract().fold(|a, b| a + b).step(1.0).named("is_upper");
    let corners = [is_upper.widened(2), node.constant(&[1.0, 0.0]), node.constant(&[0.0, 1.0])];
    let [mut sum, mut shown, mut total, mut spread] = [node.constant(&[0.0]); 4];
    let patches = corners.map(|corner| {
        let [u, v] = (skewed.fract() - corner).xy();
        let nearness = (1.0 - u.abs().max(v.abs()).max((u + v).abs())).max(0.0).named("nearness");
        let [column, row] = (skewed.floor() + corner).xy();
        let home = node.join(&[column.mul_add(2.0, row), row]).named("home");
        let angle = lattice.random(home, 2).mul_add(2.0, -1.0) * node.input("rotation");
        let start = node.join(&[0, 1].map(|channel| lattice.random(home, channel)));
        let position = (lattice.position - home).divide(lattice.frequency).rotate(angle) + start;
        let inside = node.context.at(position.named("in_patch")).inexact();
        let lift = (node.resample("height", inside).saturate() * HEIGHT_PULL).exp2();
        (resample_turned(node, inside, |way| way.rotate(angle)), nearness * lift)
    });
    let greatest = patches[0].1.max(patches[1].1).max(patches[2].1).named("greatest");
    for (value, weight) in patches {
        let weight = weight.divide(greatest).power(node.input("sharpness").max(1.0)).named("weight");
        spread = value.spread().map_or(spread, |own| own.mul_add(weight, spread));
        let [value, cover] = premultiplied(ty, value);
        (sum, shown, total) = (value.mul_add(weight, sum), cover.mul_add(weight, shown), total + weight);
    }
    vec![filtered::blended(straightened(ty, sum, total, shown).divide(total), spread, total)]
}
