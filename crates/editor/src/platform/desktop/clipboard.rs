use eframe::egui::{self, ViewportCommand};

/// The picture on the clipboard, as a PNG.
pub fn clipboard_image() -> Option<std::io::Result<Vec<u8>>> {
    let picture = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_image()).ok()?;
    Some(encode(&picture).map_err(Into::into))
}

/// The clipboard's text then comes as an event.
pub fn request_paste(context: &egui::Context) {
    context.send_viewport_cmd(ViewportCommand::RequestPaste);
}

fn encode(picture: &arboard::ImageData) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(&picture.bytes)?;
    Ok(bytes)
}
