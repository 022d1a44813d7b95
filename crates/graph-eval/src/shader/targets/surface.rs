//! What the whole shaders for engines share: a graph's outputs as the inputs of a lit surface.
//!
//! Each is a WGSL expression for a [`Translator`](crate::shader::translate::Translator), in terms of `outputs`.

use crate::Type;
use crate::material::{Map, USUAL_ROUGHNESS};
use crate::shader::interface::{Interface, Output};
use crate::space::Space;

pub(super) struct Surface<'a> {
    pub(super) interface: &'a Interface,
}

impl<'a> Surface<'a> {
    fn output(&self, map: Map) -> Option<&'a Output> {
        let given = Vec::from_iter(self.interface.outputs.iter().filter(|output| output.facts.is_given));
        map.among(&given, |output| &output.name).copied()
    }

    /// A graph that is no material shows its first output.
    fn shown(&self) -> &'a Output {
        self.output(Map::Color).unwrap_or(&self.interface.outputs[0])
    }

    /// Linear, where data is taken for sRGB as its file would be.
    fn as_color(&self, output: &Output) -> String {
        match output.ty {
            Type::Color => format!("outputs.{}.rgb", output.member),
            _ => format!("{}_FromSrgb(saturate({}))", self.interface.prefix, self.as_data(output)),
        }
    }

    /// A `vec3f`, where a colour gives its sRGB levels as its file would.
    fn as_data(&self, output: &Output) -> String {
        let value = format!("outputs.{}", output.member);
        match output.ty {
            Type::Float => format!("vec3f({value})"),
            Type::Vec2 => format!("vec3f({value}, 0.0)"),
            Type::Vec3 => value,
            Type::Vec4 => format!("{value}.xyz"),
            Type::Color => format!("{}_ToSrgb(saturate({value}.rgb))", self.interface.prefix),
        }
    }

    fn as_number(&self, output: &Output) -> String {
        match output.ty {
            Type::Float => format!("outputs.{}", output.member),
            _ => format!("{}.x", self.as_data(output)),
        }
    }

    pub(super) fn color(&self) -> String {
        match self.shown().ty {
            Type::Color => format!("saturate({})", self.as_color(self.shown())),
            _ => self.as_color(self.shown()),
        }
    }

    pub(super) fn emission(&self) -> Option<String> {
        self.output(Map::Emission).map(|output| format!("max({}, vec3f(0.0))", self.as_color(output)))
    }

    /// One of the maps that run from 0 to 1.
    pub(super) fn share(&self, map: Map) -> Option<String> {
        let share = self.output(map).map(|output| format!("saturate({})", self.as_number(output)));
        share.or_else(|| (map == Map::Roughness).then(|| format!("{USUAL_ROUGHNESS:?}")))
    }

    /// `None` if nothing is ever clear.
    pub(super) fn opacity(&self) -> Option<String> {
        let shown = self.shown();
        let alpha = (shown.ty == Type::Color && !shown.facts.is_opaque)
            .then(|| format!("saturate(outputs.{}.a)", shown.member));
        alpha
            .into_iter()
            .chain(self.share(Map::Opacity))
            .reduce(|alpha, opacity| format!("{alpha} * {opacity}"))
    }

    pub(super) fn height(&self) -> Option<(&'a Output, String)> {
        self.output(Map::Height).map(|output| (output, self.as_number(output)))
    }

    /// A unit vector with x to the right and y up, from the normal map.
    pub(super) fn normal(&self) -> Option<String> {
        let output = self.output(Map::Normal)?;
        let green = if output.facts.is_directx_normal { "-1.0" } else { "1.0" };
        let lean = format!("(saturate({}).xy * 2.0 - 1.0) * vec2f(1.0, {green})", self.as_data(output));
        Some(format!("{}_Upright({lean})", self.interface.prefix))
    }

    /// The height that the shading follows for lack of a normal map. A solid has no axes to lay it along.
    pub(super) fn bump(&self) -> Option<String> {
        let is_wanted = self.output(Map::Normal).is_none() && self.interface.space != Space::Volume;
        self.height().filter(|_| is_wanted).map(|(_, height)| height)
    }

    /// How many units of space the whole picture is wide and high.
    pub(super) fn extent(&self) -> String {
        let [width, height] = match self.interface.space {
            Space::Sphere => [std::f32::consts::TAU, std::f32::consts::PI],
            _ => self.interface.span,
        };
        format!("vec2f({width:?}, {height:?})")
    }

    /// The position for `place`, which is a `vec3f` in a volume, and elsewhere has a UV with v down as its x and y.
    pub(super) fn position(&self) -> String {
        match self.interface.space {
            Space::Volume => "place".to_owned(),
            Space::Sphere => format!("{}_Direction(place.xy)", self.interface.prefix),
            _ if self.interface.span == [1.0; 2] => "vec3f(place.xy, 0.0)".to_owned(),
            _ => format!("vec3f(place.xy * {}, 0.0)", self.extent()),
        }
    }

    /// The WGSL functions that these expressions and the engines' own code call, and are called in `text`.
    pub(super) fn helpers(&self, is_used: impl Fn(&str) -> bool) -> String {
        let named = include_str!("surface.wgsl").replace("graph_", &format!("{}_", self.interface.prefix));
        let functions = named.split_inclusive("\n\n").filter(|function| {
            let name = function.split("fn ").nth(1).and_then(|rest| rest.split('(').next());
            name.is_some_and(&is_used)
        });
        functions.collect()
    }
}
