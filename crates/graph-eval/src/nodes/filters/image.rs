//! The node that shows a file.

use super::{LOCAL_FILTER, OUTSIDE, SPANNING, read};
use crate::Type;
use crate::color::decode_srgb;
use crate::filters::shrunk;
use crate::node_api::{
    Baking, CheckedNode, Cover, Descriptor, Field, FieldKind, Filter, Fit, Interpolation, Port, choices,
};
use crate::picture::{Picture, Samples};
use crate::plane::{Plane, Rect};

choices!(Encoding { Auto, Color, Data });

const ALPHA_PORT: usize = 1;

pub(crate) const IMAGE: Descriptor = Descriptor {
    kind: "Image",
    aliases: &["bitmap", "picture", "photo", "file", "import", "png", "logo"],
    help: "Shows an image file: PNG, JPEG, EXR, TIFF, TGA, WebP, HDR or a square R16 or RAW.",
    fields: &[
        Field::new(
            "file",
            FieldKind::Text,
            "\"\"",
            "Its path, from the graph's folder. With none, the node is mid grey.",
        ),
        Field::new(
            "encoding",
            Encoding::KIND,
            "Auto",
            "Color takes integers as sRGB, and Data takes all numbers as they are, as a normal map needs. Auto is Data for a grey file, and otherwise Color.",
        ),
        Field::new(
            "fit",
            Fit::KIND,
            "Stretch",
            "For a file of another shape than the graph. Contain leaves clear margins, and Cover crops it.",
        ),
        OUTSIDE,
        Field::new(
            "filter",
            Interpolation::KIND,
            "Linear",
            "Nearest keeps pixel art blocky, and Cubic is smoothest.",
        ),
    ],
    outputs: &[
        Port::chosen(
            "value",
            value_type,
            "A Float for a grey file. As Data, any other is a Vec3, or with alpha a Vec4.",
        ),
        Port::float("alpha", "The file's alpha, or 1 if it has none."),
    ],
    seams: |node, seams| {
        (SPANNING.seams)(node, seams);
        if node.picture.is_some() {
            seams.repeat_a_file(node);
        }
    },
    filter: Some(Filter { cover: Cover::File, run: planes, ..LOCAL_FILTER }),
    lower: |node| {
        [0, ALPHA_PORT].map(|port| read(node, port, node.choice("filter", Interpolation::ALL))).into()
    },
    ..SPANNING
};

fn value_type(node: &CheckedNode) -> Type {
    let picture = node.picture.as_ref();
    match (node.choice("encoding", Encoding::ALL), picture.is_none_or(Picture::is_grey)) {
        (Encoding::Color, _) | (Encoding::Auto, false) => Type::Color,
        (_, true) => Type::Float,
        (Encoding::Data, false) if picture.is_some_and(Picture::has_alpha) => Type::Vec4,
        (Encoding::Data, false) => Type::Vec3,
    }
}

fn planes(baking: &Baking, _: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let ty = baking.node.outgoing[baking.port].ty;
    let Some((picture, Ok(samples))) =
        baking.node.picture.as_ref().map(|picture| (picture, picture.samples()))
    else {
        let value = |channel| if baking.port == ALPHA_PORT || channel == 3 { 1.0 } else { 0.5 };
        return (0..ty.components()).map(|channel| Plane::from_pixels(area, |_, _| value(channel))).collect();
    };
    let (size, channels) = (picture.size().map(|side| side as i32), picture.channels());
    let alpha = picture.has_alpha().then_some(channels - 1);
    let (as_data, as_light) = (Decoder::new(samples, false), Decoder::new(samples, ty == Type::Color));
    let plane = |value: &(dyn Fn(usize) -> f32 + Sync)| {
        shrunk(size, baking.size, area, |x, y| value((y as usize * size[0] as usize + x as usize) * channels))
    };
    let opacity = |first: usize| alpha.map_or(1.0, |alpha| as_data.value(first + alpha));
    let component = |component: usize| {
        let channel = if picture.is_grey() { 0 } else { component };
        match (ty, component) {
            _ if baking.port == ALPHA_PORT => plane(&opacity),
            (_, 3) => plane(&opacity),
            (Type::Color, _) => {
                plane(&|first| as_light.value(first + channel) * opacity(first).clamp(0.0, 1.0))
            }
            _ => plane(&|first| as_data.value(first + channel)),
        }
    };
    (0..ty.components()).map(component).collect()
}

/// Samples as floats.
struct Decoder<'a> {
    samples: &'a Samples,
    /// What each integer stands for.
    levels: Vec<f32>,
}

impl<'a> Decoder<'a> {
    fn new(samples: &'a Samples, is_srgb: bool) -> Self {
        let brightest = match samples {
            Samples::U8(_) => u8::MAX.into(),
            Samples::U16(_) => u16::MAX,
            Samples::F32(_) => 1,
        };
        let levels = (0..=brightest).map(|level| f32::from(level) / f32::from(brightest));
        Self {
            samples,
            levels: levels.map(|level| if is_srgb { decode_srgb(level) } else { level }).collect(),
        }
    }

    fn value(&self, index: usize) -> f32 {
        match self.samples {
            Samples::U8(bytes) => self.levels[usize::from(bytes[index])],
            Samples::U16(words) => self.levels[usize::from(words[index])],
            Samples::F32(floats) => crate::ir::finite(floats[index]),
        }
    }
}
