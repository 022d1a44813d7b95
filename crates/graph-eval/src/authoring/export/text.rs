//! Export settings to and from the values of a file.

use super::{Engine, ExportSettings, FileFormat};
use crate::authoring::edit::Draft;
use crate::error::suggestion;
use crate::format::Value;
use crate::texture::{Format, Options, Projection};
use crate::{Error, Graph};

const PROJECTIONS: [(&str, Projection); 3] =
    [("Flat", Projection::Flat), ("Cube", Projection::Cube), ("Equirect", Projection::Equirect)];

impl ExportSettings {
    /// Those that are saved in a graph, if any are.
    pub fn of(graph: &Graph) -> Result<Option<Self>, Error> {
        let Some(written) = graph.document().export_settings() else { return Ok(None) };
        let mut settings = Self::default();
        for (name, value) in written {
            let faulty = |reason| Error::Request(format!("the export setting `{name}` {reason}"));
            settings.set(&name.to_ascii_lowercase(), &value).map_err(faulty)?;
        }
        Ok(Some(settings))
    }

    /// Saves them in a graph's text, without those that have their defaults.
    pub fn write_to(&self, draft: &mut Draft) -> Result<(), Error> {
        let given = self.values().into_iter().filter_map(|(name, value)| Some((name, value?)));
        draft.0.set_export_settings(&given.collect::<Vec<_>>())
    }

    fn values(&self) -> [(&'static str, Option<Value>); 21] {
        let Options { size, region, tiles, time, frames, duration, motion_vectors, sheet, .. } = self.options;
        let Options {
            projection,
            keeps_flat,
            corners,
            supersample,
            dither,
            mips,
            compress,
            skip_existing,
            ..
        } = self.options;
        let flag = |is_on: bool| is_on.then(|| Value::Word("true".to_owned()));
        let list = |items: Vec<Value>| (!items.is_empty()).then_some(Value::List(items));
        let format = |(output, FileFormat { format, depth }): &(String, FileFormat)| {
            let (output, format) = (Value::Text(output.clone()), Value::Word(format!("{format:?}")));
            Value::Tuple(vec![output, format, Value::Number((*depth).into())])
        };
        let projection = PROJECTIONS
            .iter()
            .find(|&&(_, own)| own == projection && (own != Projection::Flat || keeps_flat));
        [
            ("material", self.material.map(|engine| Value::Word(format!("{engine:?}")))),
            ("folder", (!self.folder.is_empty()).then(|| Value::Text(self.folder.clone()))),
            ("files", Some(Value::Text(self.files.clone()))),
            ("formats", list(self.formats.iter().map(format).collect())),
            ("skip", list(self.skipped.iter().cloned().map(Value::Text).collect())),
            ("size", size.map(|size| tuple(&size[..if size[2] > 1 { 3 } else { 2 }]))),
            ("projection", projection.map(|(name, _)| Value::Word((*name).to_owned()))),
            ("time", (time != 0.0).then(|| Value::number(time))),
            ("frames", frames.map(|frames| Value::Number(frames.into()))),
            ("duration", duration.map(Value::number)),
            ("sheet", sheet.map(|sheet| tuple(&sheet))),
            ("motion_vectors", motion_vectors.map(Value::number)),
            ("supersample", (supersample > 1).then(|| Value::Number(supersample.into()))),
            ("dither", flag(dither)),
            ("mips", flag(mips)),
            ("compress", flag(compress)),
            ("corners", flag(corners)),
            ("region", region.map(|region| tuple(&region))),
            ("tiles", tiles.map(|tiles| tuple(&tiles))),
            ("seeds", self.options.seeds.as_ref().map(|seeds| tuple(&[*seeds.start(), *seeds.end()]))),
            ("skip_existing", flag(skip_existing)),
        ]
    }

    /// An error completes a sentence that starts with the setting.
    fn set(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let options = &mut self.options;
        match name {
            "material" => {
                let named = Engine::ALL.into_iter().find(|engine| is_word(value, engine.name()));
                self.material =
                    Some(named.ok_or_else(|| value.is_not("Godot, Unity, Unreal, Bevy, Gltf or MaterialX"))?);
            }
            "folder" => self.folder = text(value)?,
            "files" => self.files = text(value)?,
            "formats" => self.formats = items(value)?.iter().map(output_format).collect::<Result<_, _>>()?,
            "skip" => self.skipped = items(value)?.iter().map(text).collect::<Result<_, _>>()?,
            "size" => options.size = Some(size(value)?),
            "projection" => {
                let named = PROJECTIONS.iter().find(|(name, _)| is_word(value, name));
                options.projection = named.ok_or_else(|| value.is_not("Flat, Cube or Equirect"))?.1;
                options.keeps_flat = options.projection == Projection::Flat;
            }
            "time" => options.time = value.to_float()?,
            "frames" => options.frames = Some(value.to_whole(1, u32::MAX)?),
            "duration" => options.duration = Some(value.to_float()?),
            "sheet" => options.sheet = Some(wholes(value)?),
            "motion_vectors" => options.motion_vectors = Some(value.to_float()?),
            "supersample" => options.supersample = value.to_whole(1, u32::MAX)?,
            "dither" => options.dither = value.to_bool()?,
            "mips" => options.mips = value.to_bool()?,
            "compress" => options.compress = value.to_bool()?,
            "corners" => options.corners = value.to_bool()?,
            "region" => options.region = Some(wholes(value)?),
            "tiles" => options.tiles = Some(wholes(value)?),
            "seeds" => options.seeds = Some(wholes(value).map(|[first, last]| first..=last)?),
            "skip_existing" => options.skip_existing = value.to_bool()?,
            _ => return Err(format!("is unknown{}", suggestion(name, self.values().map(|(name, _)| name)))),
        }
        Ok(())
    }
}

fn tuple<T: Copy + Into<f64>>(numbers: &[T]) -> Value {
    Value::Tuple(numbers.iter().map(|&number| Value::Number(number.into())).collect())
}

fn is_word(value: &Value, word: &str) -> bool {
    matches!(value, Value::Word(given) | Value::Text(given) if given.eq_ignore_ascii_case(word))
}

fn text(value: &Value) -> Result<String, String> {
    if let Value::Text(text) = value { Ok(text.clone()) } else { Err(value.is_not("text in quotes")) }
}

fn items(value: &Value) -> Result<&[Value], String> {
    if let Value::List(items) | Value::Tuple(items) = value { Ok(items) } else { Err(value.is_not("a list")) }
}

fn wholes<T: TryFrom<i64>, const COUNT: usize>(value: &Value) -> Result<[T; COUNT], String> {
    let whole = |item: &Value| match *item {
        Value::Number(number) | Value::NumberOrHex(number, _) if number.fract() == 0.0 => {
            T::try_from(number as i64).ok()
        }
        _ => None,
    };
    let numbers: Option<Vec<T>> = items(value).ok().and_then(|items| items.iter().map(whole).collect());
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| value.is_not(&format!("{COUNT} whole numbers")))
}

fn size(value: &Value) -> Result<[u32; 3], String> {
    let square = value.to_whole(1, u32::MAX).map(|side| [side, side, 1]);
    square.or_else(|_| wholes(value)).or_else(|_| wholes(value).map(|[width, height]| [width, height, 1]))
}

fn output_format(value: &Value) -> Result<(String, FileFormat), String> {
    let faulty = || value.is_not(r#"a list of entries such as `("height", Png, 16)`"#);
    let Ok([output, format, depth]) = items(value) else { return Err(faulty()) };
    let is_meant = |own: &&Format| is_word(format, own.name()) || is_word(format, own.extension());
    let format = *Format::ALL.iter().find(is_meant).ok_or_else(faulty)?;
    Ok((text(output)?, FileFormat { format, depth: depth.to_whole(8, 32)? as u8 }))
}
