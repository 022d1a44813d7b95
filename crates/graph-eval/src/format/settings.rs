use super::Value;
use crate::error::suggestion;
use crate::limits;
use crate::space::Space;

/// What holds for a whole graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// Changes every noise in the graph.
    pub seed: u32,
    /// Whether the picture is to be seamless at its edges.
    pub tile: bool,
    /// The time after which animation repeats, if it does.
    pub loop_seconds: Option<f32>,
    /// `None` leaves it to what is rendered.
    pub space: Option<Space>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { size: [1024; 2], seed: 0, tile: false, loop_seconds: None, space: None }
    }
}

impl Settings {
    pub(super) fn set(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let outcome = match name.to_ascii_lowercase().as_str() {
            "size" => read_size(value).map(|size| self.size = size),
            "seed" => value.to_whole(0, u32::MAX).map(|seed| self.seed = seed),
            "tile" => value.to_bool().map(|tile| self.tile = tile),
            "loop_seconds" => read_loop(value).map(|seconds| self.loop_seconds = seconds),
            "space" => read_space(value).map(|space| self.space = Some(space)),
            _ => {
                return Err(format!(
                    "unknown setting `{name}`{}",
                    suggestion(name, ["size", "seed", "tile", "loop_seconds", "space"])
                ));
            }
        };
        outcome.map_err(|reason| format!("`{name}` {reason}"))
    }
}

fn read_size(value: &Value) -> Result<[u32; 2], String> {
    let side = |value: &Value| match value.to_whole(1, u32::MAX) {
        Ok(pixels) if pixels <= limits::PIXELS_A_SIDE => Ok(pixels),
        Ok(pixels) => {
            Err(format!("of {pixels} is past the limit of {} pixels a side", limits::PIXELS_A_SIDE))
        }
        Err(_) => Err(value.is_not("a whole number of pixels, or `(width, height)`")),
    };
    match value {
        Value::Tuple(sides) | Value::List(sides) if sides.len() == 2 => {
            Ok([side(&sides[0])?, side(&sides[1])?])
        }
        _ => Ok([side(value)?; 2]),
    }
}

fn read_loop(value: &Value) -> Result<Option<f32>, String> {
    match value.to_float()? {
        ..0.0 => Err(value.is_not("a positive number, or 0 for no loop")),
        seconds => Ok((seconds > 0.0).then_some(seconds)),
    }
}

fn read_space(value: &Value) -> Result<Space, String> {
    let word = if let Value::Word(word) | Value::Text(word) = value { word.as_str() } else { "" };
    let space = Space::ALL.into_iter().find(|space| space.name().eq_ignore_ascii_case(word));
    space.ok_or_else(|| value.is_not("Flat, Volume or Sphere"))
}
