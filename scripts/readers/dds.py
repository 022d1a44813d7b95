"""Reads DDS as Microsoft's programming guide lays it out, and asserts what the guide requires."""

import struct

import numpy as np

import blocks
from found import Found, normalised

DXGI_FORMATS: dict[int, tuple[str, str]] = {
    2: ("RGBA", "<f4"),
    11: ("RGBA", "<u2"),
    16: ("RG", "<f4"),
    28: ("RGBA", "u1"),
    29: ("RGBA", "u1"),
    35: ("RG", "<u2"),
    41: ("R", "<f4"),
    49: ("RG", "u1"),
    56: ("R", "<u2"),
    61: ("R", "u1"),
}
NUMBERS: dict[str, str] = {"u1": "uint8", "<u2": "uint16", "<f4": "float"}
DXGI_BLOCKS: dict[int, str] = {80: "BC4", 83: "BC5", 95: "BC6H", 98: "BC7", 99: "BC7"}
DXGI_SRGB: set[int] = {29, 99}
REQUIRED_FLAGS: int = 0x1007
FLAG_PITCH: int = 0x8
FLAG_LINEAR_SIZE: int = 0x80000
FLAG_MIP_COUNT: int = 0x20000
FLAG_DEPTH: int = 0x800000
CAPS_COMPLEX: int = 0x8
CAPS_TEXTURE: int = 0x1000
CAPS_MIPMAP: int = 0x400000
CAPS2_ALL_CUBE_FACES: int = 0xFE00
CAPS2_VOLUME: int = 0x200000
FOURCC_ONLY: int = 0x4
MISC_CUBE: int = 0x4
TEXTURE_3D: int = 4
ALPHA_PREMULTIPLIED: int = 2
HEADERS_BYTES: int = 148


def read(data: bytes) -> Found:
    magic, header_bytes, flags, height, width, pitch, depth, level_count = struct.unpack_from("<4s7I", data)
    assert (magic, header_bytes) == (b"DDS ", 124)
    assert struct.unpack_from("<2I4s", data, 76) == (32, FOURCC_ONLY, b"DX10")
    caps, caps2 = struct.unpack_from("<2I", data, 108)
    dxgi_format, dimension, misc, array_size, alpha_mode = struct.unpack_from("<5I", data, 128)
    compression = DXGI_BLOCKS.get(dxgi_format)
    channels, dtype = (blocks.FORMATS[compression].channels, "") if compression else DXGI_FORMATS[dxgi_format]

    def slice_bytes(columns: int, rows: int) -> int:
        if compression:
            return blocks.slice_bytes(compression, columns, rows)
        return columns * rows * len(channels) * np.dtype(dtype).itemsize

    is_cube, is_volume, has_mips = misc == MISC_CUBE, dimension == TEXTURE_3D, level_count > 1
    size_flag = FLAG_LINEAR_SIZE if compression else FLAG_PITCH
    assert flags == REQUIRED_FLAGS | size_flag | FLAG_MIP_COUNT * has_mips | FLAG_DEPTH * is_volume
    assert caps == CAPS_TEXTURE | CAPS_MIPMAP * has_mips | CAPS_COMPLEX * (is_cube or is_volume or has_mips)
    assert caps2 == CAPS2_ALL_CUBE_FACES * is_cube | CAPS2_VOLUME * is_volume
    assert pitch == slice_bytes(width, height if compression else 1)
    assert array_size == 1 and alpha_mode != ALPHA_PREMULTIPLIED

    size, faces = [width, height, depth if is_volume else 1], 6 if is_cube else 1
    levels: list[list[float]] = [[] for _ in range(max(level_count, 1))]
    offset = HEADERS_BYTES
    for _ in range(faces):
        for index, level in enumerate(levels):
            columns, rows, slices = (max(side >> index, 1) for side in size)
            start, offset = offset, offset + slice_bytes(columns, rows) * slices
            if compression:
                level += blocks.decode(compression, columns, rows, data[start:offset])
            else:
                level += normalised(np.frombuffer(data[start:offset], dtype))
    assert offset == len(data)
    color = "srgb" if dxgi_format in DXGI_SRGB else "none"
    return Found(size, channels, compression or NUMBERS[dtype], color, levels, faces)
