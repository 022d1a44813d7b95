"""Prints what other people's readers find in image files, as a JSON array with an object for each."""

import io
import json
import sys
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
from PIL import Image, ImageCms, ImageSequence

import dds
from found import Found, normalised


def open_unchanged(path: Path) -> oiio.ImageInput:
    hints = oiio.ImageSpec()
    hints["oiio:UnassociatedAlpha"] = 1
    image = oiio.ImageInput.open(str(path), hints)
    if not image:
        raise OSError(oiio.geterror())
    return image


def samples(image: oiio.ImageInput, level: int = 0) -> np.ndarray:
    values = image.read_image(0, level, 0, image.spec().nchannels, "unknown")
    if values is None:
        raise OSError(image.geterror())
    return values


def meaning_of_profile(profile: bytes) -> str:
    """Asks Little CMS what the profile does to some colours."""
    colors = np.array([[[level, 255 - level, level * 7 % 256] for level in range(16, 240)]], np.uint8)
    source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
    shown = ImageCms.profileToProfile(
        Image.fromarray(colors), source, ImageCms.createProfile("sRGB"), flags=ImageCms.Flags.NOOPTIMIZE
    )
    unit = colors / 255
    encoded = np.where(unit <= 0.0031308, unit * 12.92, 1.055 * unit ** (1 / 2.4) - 0.055)
    for meaning, expected in ("srgb", unit), ("linear", encoded):
        if np.abs(np.asarray(shown) - expected * 255).max() <= 1:
            return meaning
    return "other"


def color_tag(path: Path, spec: oiio.ImageSpec) -> str:
    """What the file itself says. OpenImageIO guesses sRGB where it says nothing."""
    if path.suffix == ".png":
        chunks = Image.open(path).info
        return "srgb" if "srgb" in chunks else "other" if {"gamma", "icc_profile"} & chunks.keys() else "none"
    if path.suffix == ".exr":
        return {"lin_rec709_scene": "linear", "data": "none"}[spec["oiio:ColorSpace"]]
    profile = spec.getattribute("ICCProfile")
    return "none" if profile is None else meaning_of_profile(bytes(profile))


def read_still(path: Path) -> Found:
    image = open_unchanged(path)
    spec = image.spec()
    return Found(
        size=[spec.width, spec.height, spec.depth],
        # OpenImageIO numbers a channel whose meaning the file leaves open.
        channels="".join("X" if name.startswith("channel") else name for name in spec.channelnames),
        numbers=str(spec.format),
        color=color_tag(path, spec),
        levels=[normalised(samples(image))],
    )


def read_animation(image: Image.Image) -> Found:
    frames = [(frame.convert("RGBA"), frame.info.get("duration", 0)) for frame in ImageSequence.Iterator(image)]
    return Found(
        size=[*image.size, 1],
        channels="RGBA",
        numbers="uint8",
        color="srgb" if "srgb" in image.info else "none",
        levels=[normalised(np.stack([pixels for pixels, _ in frames]))],
        milliseconds=[duration for _, duration in frames],
        loops=image.info.get("loop") == 0,
    )


def read_dds(path: Path) -> Found:
    """OpenImageIO reads only 8-bit RGBA and blocks. There it must agree with the specification, as must Pillow."""
    found = dds.read(path.read_bytes())
    if found.numbers in ("BC4", "BC5", "BC7"):
        pillows = np.atleast_3d(Image.open(path))[..., : len(found.channels)].ravel()
        assert np.abs(pillows - np.array(found.levels[0][: len(pillows)]) * 255).max() < 1.5
    if (found.numbers, found.channels) == ("uint8", "RGBA"):
        image = open_unchanged(path)
        spec = image.spec()
        assert [spec.width, spec.height // found.faces, spec.depth] == found.size
        assert spec.get_string_attribute("oiio:ColorSpace").startswith("srgb") == (found.color == "srgb")
        # It garbles a cube's smaller levels, and all of a volume's slices but the first.
        for index, level in enumerate(found.levels[:1] if found.faces > 1 else found.levels):
            pixels = samples(image, index)
            first_slice = normalised(pixels[0] if pixels.ndim == 4 else pixels)
            assert first_slice == level[: len(first_slice)]
    return found


def read(path: Path) -> Found:
    if path.suffix == ".dds":
        return read_dds(path)
    if path.suffix == ".gif" or (path.suffix == ".png" and Image.open(path).is_animated):
        return read_animation(Image.open(path))
    return read_still(path)


if __name__ == "__main__":
    print(json.dumps([vars(read(Path(name))) for name in sys.argv[1:]]))
