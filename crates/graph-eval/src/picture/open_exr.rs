//! The first layer of an EXR file.

use std::io::Cursor;

use exr::meta::MetaData;
use exr::prelude::{ReadChannels, ReadLayers, Text, read};

use super::{Header, Samples};

pub(super) fn header(bytes: &[u8]) -> Result<Header, String> {
    let metadata = MetaData::read_from_buffered(bytes, false).map_err(reason)?;
    let layer = metadata.headers.iter().find(|layer| !layer.deep).ok_or("it has only deep pixels")?;
    let channels = shown_channels(layer.channels.list.iter().map(|channel| &channel.name))?;
    let size = [layer.layer_size.0, layer.layer_size.1].map(|side| side.try_into().unwrap_or(u32::MAX));
    Ok(Header { size, channels: channels.len() })
}

pub(super) fn samples(bytes: &[u8]) -> Result<Samples, String> {
    let reader = read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
    let layer = reader.all_attributes().from_buffered(Cursor::new(bytes)).map_err(reason)?.layer_data;
    let all = &layer.channel_data.list;
    let shown = shown_channels(all.iter().map(|channel| &channel.name))?;
    let mut samples = vec![0.0; layer.size.area() * shown.len()];
    for (place, &channel) in shown.iter().enumerate() {
        let values = all[channel].sample_data.values_as_f32();
        samples[place..].iter_mut().step_by(shown.len()).zip(values).for_each(|(to, value)| *to = value);
    }
    // The format multiplies colours by alpha.
    for pixel in samples.chunks_mut(shown.len()).filter(|_| shown.len().is_multiple_of(2)) {
        if let Some((&mut alpha, color)) = pixel.split_last_mut().filter(|(alpha, _)| **alpha > 0.0) {
            color.iter_mut().for_each(|component| *component /= alpha.min(1.0));
        }
    }
    Ok(Samples::F32(samples))
}

/// The places of red, green and blue, or else of the one grey channel, and then that of any alpha.
fn shown_channels<'a>(names: impl Iterator<Item = &'a Text>) -> Result<Vec<usize>, String> {
    let names: Vec<String> = names.map(Text::to_string).collect();
    // Blender puts its layer and pass before the letter.
    let find = |letter: &str| {
        let is_in_layer =
            |name: &String| name.rsplit('.').next().is_some_and(|end| end.eq_ignore_ascii_case(letter));
        names.iter().position(|name| name == letter).or_else(|| names.iter().position(is_in_layer))
    };
    match (["R", "G", "B"].map(find), find("Y").filter(|_| find("RY").is_none())) {
        ([Some(red), Some(green), Some(blue)], _) => {
            Ok([red, green, blue].into_iter().chain(find("A")).collect())
        }
        _ if names.len() == 1 => Ok(vec![0]),
        (_, Some(grey)) => Ok([grey].into_iter().chain(find("A")).collect()),
        _ => Err("it has neither R, G and B channels nor a single grey one".to_owned()),
    }
}

fn reason(error: exr::error::Error) -> String {
    format!("it is cut off or damaged ({error})")
}
