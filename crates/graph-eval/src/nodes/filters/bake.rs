//! Nodes that keep a picture as pixels.

use super::{KEEPS_NORMALS, LOCAL_FILTER, OUTSIDE, RESOLUTION, SPANNING, WHOLE_FILTER, setting};
use crate::filters::make_tile;
use crate::node_api::{Cover, Descriptor, Field, Filter, Port};

pub(in crate::nodes) const BAKE: Descriptor = Descriptor {
    kind: "Bake",
    aliases: &["buffer", "cache", "rasterize", "texture"],
    help: "Works out its source once, and keeps the pixels. An exported shader then reads a texture in place of all that is upstream.",
    fields: &[Field::source("What to keep."), RESOLUTION, OUTSIDE],
    outputs: &[Port::like(&["source"], "The same picture, blended between its pixels.")],
    normal_map: KEEPS_NORMALS.normal_map,
    filter: Some(Filter { cover: Cover::Span, ..LOCAL_FILTER }),
    ..SPANNING
};

pub(in crate::nodes) const MAKE_TILE: Descriptor = Descriptor {
    kind: "MakeTile",
    aliases: &["seamless", "make it tile", "tileable"],
    help: "Makes any picture tile, such as a photograph. Its edges are replaced by parts of its middle, joined where the two look most alike, so nothing is faded out.",
    fields: &[
        Field::source("What to make seamless."),
        setting(
            "width",
            "0.2",
            "How much of each side may be replaced, as a share of the picture, up to 0.3.",
        )
        .range(0.02, 0.3),
        RESOLUTION,
    ],
    outputs: &[Port::like(&["source"], "The seamless picture.")],
    normal_map: KEEPS_NORMALS.normal_map,
    seams: |node, seams| seams.mend_source(&[0, 1], node),
    filter: Some(Filter {
        run: |baking, source, _| make_tile(source, baking.float("width")),
        ..WHOLE_FILTER
    }),
    ..SPANNING
};
