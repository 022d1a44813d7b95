//! The files of `noiseloom material --for bevy`.

use bevy::asset::RecursiveDependencyLoadState;
use bevy::image::{ImageAddressMode, ImageSampler};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use noiseloom_bevy_example::ground::SIDE;

use crate::headless::{self, SCRATCH};
use crate::{noiseloom, overhead};

const SIZE: u32 = 128;

/// Exports a graph into a fresh folder of the assets.
fn export(graph: &str, folder: &str, flags: &[&str]) {
    let (folder, size) = (format!("{SCRATCH}/{folder}"), SIZE.to_string());
    drop(std::fs::remove_dir_all(&folder));
    noiseloom::run(&[&["material", graph, "--for", "bevy", "--size", &size, "-o", &folder], flags].concat());
}

fn load<A: Asset>(app: &mut App, path: &'static str) -> Handle<A> {
    let handle = app.world().resource::<AssetServer>().load(path);
    loop {
        headless::update(app);
        match app.world().resource::<AssetServer>().recursive_dependency_load_state(&handle) {
            RecursiveDependencyLoadState::Loaded => return handle,
            RecursiveDependencyLoadState::Failed(error) => panic!("{path}: {error}"),
            _ => std::thread::yield_now(),
        }
    }
}

fn material(app: &mut App, path: &'static str) -> StandardMaterial {
    let handle = load::<StandardMaterial>(app, path);
    app.world().resource::<Assets<StandardMaterial>>().get(&handle).unwrap().clone()
}

/// Of a map that has all its mipmaps, and repeats.
fn format_of(app: &App, map: &Handle<Image>) -> TextureFormat {
    let image = app.world().resource::<Assets<Image>>().get(map).unwrap();
    assert_eq!(image.texture_descriptor.mip_level_count, SIZE.ilog2() + 1);
    let ImageSampler::Descriptor(sampler) = &image.sampler else { panic!("it has the default sampler") };
    assert_eq!([sampler.address_mode_u, sampler.address_mode_v], [ImageAddressMode::Repeat; 2]);
    image.texture_descriptor.format
}

/// A square that fills the overhead camera's frame, with the picture's top towards -z.
fn draw(app: &mut App, material: StandardMaterial, name: &str) -> image::RgbaImage {
    let world = app.world_mut();
    let mesh = Plane3d::default().mesh().size(SIDE, SIDE).build().with_generated_tangents().unwrap();
    let square =
        (Mesh3d(world.add_asset(mesh)), MeshMaterial3d::<StandardMaterial>(world.add_asset(material)));
    let square = world.spawn(square).id();
    let frame = headless::draw(app, name, [SIZE; 2]);
    app.world_mut().despawn(square);
    frame
}

#[test]
fn colours_load_as_srgb_and_data_as_linear() {
    use TextureFormat::*;
    export("lava", "plain", &[]);
    export("lava", "compressed", &["--compress"]);
    let mut app = headless::app(());
    for (path, expected) in [
        (
            "plain/lava.gltf#Material0/std",
            [Rgba8UnormSrgb, Rgba8UnormSrgb, Rgba8Unorm, Rgba8Unorm, Rgba8Unorm],
        ),
        (
            "compressed/lava.gltf#Material0/std",
            [Bc7RgbaUnormSrgb, Bc7RgbaUnormSrgb, Bc5RgUnorm, Bc7RgbaUnorm, Bc7RgbaUnorm],
        ),
    ] {
        let lava = material(&mut app, path);
        let maps = [
            lava.base_color_texture,
            lava.emissive_texture,
            lava.normal_map_texture,
            lava.metallic_roughness_texture,
            lava.occlusion_texture,
        ];
        assert_eq!(maps.map(|map| format_of(&app, &map.unwrap())), expected);
    }

    // Without the material, only its `.meta` file speaks for a map.
    export("lava", "alone", &[]);
    for (path, expected) in [
        ("alone/lava_color.ktx2", Rgba8UnormSrgb),
        ("alone/lava_normal.ktx2", Rgba8Unorm),
        ("alone/lava_depth.ktx2", R8Unorm),
    ] {
        let map = load(&mut app, path);
        assert_eq!(format_of(&app, &map), expected, "{path}");
    }
}

#[test]
fn bright_light_opacity_and_an_odd_name_arrive() {
    export("../../scripts/materials/graphs/neon.ron", "neon", &[]);
    export("../../scripts/materials/graphs/tinted glass & co.ron", "glass", &[]);
    let mut app = headless::app(());
    assert_eq!(material(&mut app, "neon/neon.gltf#Material0/std").emissive.red, 8.0);
    assert_eq!(material(&mut app, "glass/tinted glass & co.gltf#Material0/std").alpha_mode, AlphaMode::Blend);
}

#[test]
fn the_colour_is_the_rendered_one_and_bumps_are_lit_from_the_right_side() {
    export("cobblestones", "stones", &[]);
    let (size, heights) = (SIZE.to_string(), format!("{SCRATCH}/stones/height.png"));
    let mut app = headless::app(());
    app.world_mut().spawn(overhead::camera(Vec2::ZERO));
    let stones = material(&mut app, "stones/cobblestones.gltf#Material0/std");
    let unlit = draw(&mut app, StandardMaterial { unlit: true, ..stones.clone() }, "stones");
    noiseloom::assert_renders("stones", &["cobblestones", "--size", &size], &unlit);

    noiseloom::run(&["render", "cobblestones", "--size", &size, "--output", "height", "-o", &heights]);
    let heights = image::open(heights).unwrap().into_luma16();
    let from_the_top = Transform::from_xyz(0.0, 1.0, -1.0).looking_at(Vec3::ZERO, Vec3::Y);
    app.world_mut().spawn((DirectionalLight { illuminance: 2000.0, ..default() }, from_the_top));
    let flat = draw(&mut app, StandardMaterial::default(), "stones-flat");
    for flip_normal_map_y in [false, true] {
        let bumpy = StandardMaterial {
            normal_map_texture: stones.normal_map_texture.clone(),
            flip_normal_map_y,
            ..default()
        };
        let frame = draw(&mut app, bumpy, &format!("stones-flipped-{flip_normal_map_y}"));
        // Ground that falls steeply down the picture faces away from the light.
        let falls = |pixel: &UVec2| {
            let height = |step: u32| i32::from(heights[(pixel.x, (pixel.y + step) % SIZE)][0]);
            height(SIZE - 1) - height(1) > i32::from(u16::MAX) / 10
        };
        let slopes: Vec<(u32, u32)> = overhead::pixels(SIZE, 1).filter(falls).map(Into::into).collect();
        let shaded = slopes.iter().filter(|&&pixel| frame[pixel][1] < flat[pixel][1]).count();
        println!(
            "flipped={flip_normal_map_y}: {shaded} of {} slopes that face away are darker",
            slopes.len()
        );
        assert!(slopes.len() > 100 && (shaded * 100 >= slopes.len() * 95) != flip_normal_map_y);
    }
}
