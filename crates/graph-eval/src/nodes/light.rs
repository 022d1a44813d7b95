use super::normals::{CONVENTION, GREENS, green_per_rise};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Lowering, Port, Tangents};

pub(super) const LIGHT: Descriptor = Descriptor {
    kind: "Light",
    aliases: &["shading", "lighting", "hillshade", "emboss"],
    category: Category::Surface,
    help: "Lights a normal map with one sun, for a preview or a picture with its shading painted in.",
    fields: &[
        Field::vec3("normal", "(0.5, 0.5, 1)", "From a NormalMap."),
        Field::color("color", "\"#d0d0d0\"", "The surface's own colour."),
        Field::angle("angle", "-45", "Where the sun is, in degrees clockwise from the top, or from north."),
        Field::float("elevation", "40", "The sun's height in degrees.").range(0.0, 90.0),
        Field::float("ambient", "0.2", "The share of the light that comes from all sides."),
        Field::float("shine", "0.1", "How bright the highlights are."),
        Field::float("roughness", "0.5", "How wide and faint the highlights are."),
        Field::new("convention", CONVENTION, "OpenGL", "That of the normal map."),
    ],
    outputs: &[Port::fixed("color", Type::Color, "The lit surface.")],
    lower: light,
    ..Descriptor::PLAIN
};

fn light<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (angle, elevation, color) = (node.input("angle"), node.input("elevation"), node.input("color"));
    let green = green_per_rise(node.choice("convention", &GREENS));
    let mut normal = node.input("normal") - 0.5;
    if let Some(tangents) = node.tangents() {
        let to_downhill = node.constant(&[1.0, -green]);
        normal = normal.with_first(by_compass(normal.first(2) * to_downhill, tangents) * to_downhill);
    }
    let normal = normal.normalized().named("normal");
    let bearing = node.join(&[angle.sin(), angle.cos() * green]);
    let sun = node.join(&[bearing * elevation.cos(), elevation.sin()]).named("sun");
    let diffuse = normal.dot(sun).max(0.0).named("diffuse");

    // The GGX distribution, scaled to a peak of 1.
    let astray = (normal - (sun + node.constant(&[0.0, 0.0, 1.0])).normalized()).named("astray");
    let roughness = node.input("roughness").clamp(0.1, 1.0).named("roughness");
    let width = (roughness * roughness * roughness * roughness).named("width");
    let lobe = width.divide_by_nonzero(astray.dot(astray) + width).named("lobe");
    let highlight = (lobe * lobe * diffuse * node.input("shine") * (1.0 - roughness * roughness))
        .saturate()
        .named("highlight");
    vec![color.with_first((color.first(3) * diffuse.mix(1.0, node.input("ambient"))).mix(1.0, highlight))]
}

/// From slopes along the image's right and down to those along east and south, so that the shading runs on from
/// one face of a cube to the next.
fn by_compass<'b>(slopes: Expr<'b>, tangents: Tangents<'b>) -> Expr<'b> {
    let [[right_east, right_south], [down_east, down_south]] =
        [tangents.right, tangents.down].map(|way| tangents.compass().map(|point| way.dot(point)));
    let [right, down] = slopes.xy();
    let (east, south) = (right * down_south - down * right_south, down * right_east - right * down_east);
    slopes.builder.join(&[east, south]).divide(right_east * down_south - right_south * down_east)
}
