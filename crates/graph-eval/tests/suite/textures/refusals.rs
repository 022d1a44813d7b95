use super::{EVERY_TYPE, sandbox_of};

#[test]
fn what_a_format_cannot_hold_is_refused_with_one_that_can() {
    let sandbox = sandbox_of(EVERY_TYPE);
    for (flags, cause) in [
        ("png --depth 32", "PNG cannot hold 32 bits: use TIFF, EXR, R32, DDS or KTX2"),
        ("exr --depth 8", "EXR cannot hold 8 bits: use PNG, TIFF, DDS, KTX2, JPEG, WebP, TGA or GIF"),
        ("jpg --depth 16", "JPEG cannot hold 16 bits: use PNG, TIFF, EXR, R16, RAW, DDS or KTX2"),
        ("r16", r#"output "vec2": R16 cannot hold a Vec2: choose an output that is a Float, or use EXR"#),
        ("jpeg --output clear", "JPEG cannot hold a fourth channel: use PNG"),
        ("gif", r#"output "vec4": GIF cannot hold a fourth channel of data: use PNG"#),
        ("dds --depth 16", "DDS cannot hold 16-bit sRGB colour: use 8 or 32 bits, or KTX2"),
        ("png --mips", "PNG cannot hold mipmaps: use DDS or KTX2"),
        ("tif --size 4x4x4", "TIFF cannot hold a volume: use DDS or KTX2, ask for a sheet, or put {slice}"),
        ("exr --projection cube", "EXR cannot hold a cube map: use DDS or KTX2"),
        ("dds --frames 2 --duration 1", "DDS cannot hold an animation: use PNG or GIF"),
        ("gif --frames 60 --duration 1", "GIF cannot hold frames that last 0.016666668 seconds: use PNG"),
        ("png --frames 2 --duration 1e6", "PNG cannot hold frames that last 500000 seconds"),
        ("webp --size 16385x1", "WebP cannot hold 16385x1 pixels: use PNG"),
        ("jpg --size 20000", "JPEG cannot hold 20000x20000 pixels: use PNG"),
        ("tga --size 1x65536", "TGA cannot hold 1x65536 pixels: use PNG"),
        ("png --frames 4", "no `loop_seconds`"),
        ("png --frames 4 --duration 1 --frame-range 2..4", "within 0..3"),
        ("png --frames 4000000000 --duration 1", "limit of 1000000 frames"),
        ("png --frames 2 --duration 3e38 --time 3e38", "too large"),
        ("png --frames 5 --duration 1 --sheet 2x2", "too few cells for 5 images"),
        ("png --sheet 2x2", "nothing to hold"),
        ("{frame}.png --frames 2 --duration 1 --sheet 2x2", "nothing to hold"),
        ("png --size 4x4x4 --sheet 4000000000x4000000000", "limit of 65536 pixels"),
        ("dds --size 4x4x65537", "limit of 65536 pixels"),
        ("dds --size 4x4x4 --projection equirect", "a volume has no projection"),
        ("dds --size 4x8 --projection cube", "square"),
        ("dds --region 0,0,4,8 --projection cube", "square"),
        ("{face}.png", "only for the cube projection"),
        ("png --size 1x9 --corners", "at least 2 pixels"),
        ("png --supersample 17", "limit of 16"),
        ("png --dither --depth 16", "dithering is for 8 bits"),
        ("png --dither --output float", "dithering is for 8 bits"),
        ("png --seeds 1..2", "put {seed} in the path"),
        (
            "{x}-{y}.png --tiles 4x4 --size 4096",
            "4096 does not divide into 4x4 tiles that share their edges: use 4093 or 4097",
        ),
        ("{x}-{y}.png --tiles 4x3 --size 9", "use 9x7 or 9x10\n"),
        ("{x}-{y}.png --tiles 4x4 --size 1", "use 5\n"),
        ("{x}-{y}.png --tiles 4x4 --size 65536", "use 65533\n"),
        ("{x}-{y}.png --tiles 65536x1", "limit of 65535 tiles"),
        ("{x}-{y}.png --tiles 2x2 --region 0,0,4,4", "leave out the region"),
        ("{x}-{y}.png --tiles 2x2 --frames 4 --duration 1 --sheet 2x2", "leave out the sheet"),
        ("{x}-{y}.dds --tiles 2x2 --projection cube", "the flat projection"),
        ("{x}-{y}.dds --tiles 2x2 --size 5x5x5", "a volume cannot be cut into tiles"),
        ("{x}-{y}.png --tiles 2x3 --tile 2,0", "no tile 2,0: they run from 0,0 to 1,2"),
        ("{y}.png --tiles 2x2", "put {x} in the path"),
        ("{x}.png --tiles 2x2", "put {y} in the path"),
        ("{z}.png", "only for a grid of tiles"),
        ("{x}{y}.png --tiles 12x12", r#"tile 11,0 of "float" of g and tile 1,10 of "float" of g would both"#),
        ("{z}{x}.png --tiles 12x12", "keep the placeholders apart"),
        ("{frames}.png", "did you mean `frame`?"),
    ] {
        let message = sandbox.refused(&format!("render g.ron -o new/{{output}}.{flags}"));
        assert!(message.contains(cause), "{flags}: {message}");
        assert_eq!(sandbox.files(), ["g.ron"], "{flags}");
    }
}

#[test]
fn malformed_flags_are_bad_usage() {
    let sandbox = sandbox_of(EVERY_TYPE);
    for flags in [
        "--seeds 5..1",
        "--seeds 1..",
        "--seeds 1..2 --seed 1",
        "--frames 0",
        "--frames 2 --duration 0",
        "--duration 1",
        "--frame-range 0..1",
        "--sheet 4",
        "--sheet 0x4",
        "--tiles 4",
        "--tiles 0x4",
        "--tile 0,0",
        "--tiles 2x2 --tile 1",
        "--supersample 0",
        "--projection sphere",
    ] {
        assert_eq!(sandbox.run(&format!("render g.ron {flags}")).status, 2, "{flags}");
    }
    assert!(sandbox.refused("render marble --watch").contains("needs a graph that is in a file"));
}

#[test]
fn a_name_too_long_for_a_file_is_refused_before_the_render() {
    let sandbox = super::sandbox("size: 65536", &format!(r#""it": Output(name: "{}")"#, "é".repeat(200)));
    assert!(sandbox.refused("render g.ron").contains("past the limit of 255 bytes"));
    assert_eq!(sandbox.files(), ["g.ron"]);
}
