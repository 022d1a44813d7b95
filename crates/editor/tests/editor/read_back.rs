//! Waits for a texture's pixels, which the editor itself never does.

use editor::derived::{Graphics, Reading};
use eframe::wgpu;

pub fn read_back<T: bytemuck::Pod>(graphics: &Graphics, texture: &wgpu::Texture) -> Vec<T> {
    let reading = Reading::of_whole(graphics, texture);
    loop {
        drop(graphics.device().poll(wgpu::PollType::wait_indefinitely()));
        if let Some(pixels) = reading.pixels() {
            return pixels;
        }
    }
}
