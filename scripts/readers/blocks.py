"""Decodes compressed blocks with OpenImageIO, whatever file they came from.

As a program, it turns JSON such as `{"format": "BC7", "levels": [{"width": 4, "height": 4, "base64": "..."}]}` into
the samples of each level.
"""

import base64
import json
import struct
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import OpenImageIO as oiio


class BlockFormat(NamedTuple):
    dxgi_format: int
    block_bytes: int
    channels: str


FORMATS = {
    "BC4": BlockFormat(80, 8, "R"),
    "BC5": BlockFormat(83, 16, "RG"),
    "BC6H": BlockFormat(95, 16, "RGB"),
    "BC7": BlockFormat(98, 16, "RGBA"),
}


def slice_bytes(name: str, width: int, height: int) -> int:
    return -(-width // 4) * -(-height // 4) * FORMATS[name].block_bytes


def decode(name: str, width: int, height: int, data: bytes) -> list[float]:
    """The samples of any number of slices or faces. They are stacked into one plain DDS file, and cut apart again."""
    slices, rest = divmod(len(data), slice_bytes(name, width, height))
    assert slices > 0 and rest == 0
    columns, rows = -(-width // 4) * 4, -(-height // 4) * 4
    header = struct.pack(
        "<4s7I44x2I4s20xI16x", b"DDS ", 124, 0x1007, rows * slices, columns, 0, 0, 1, 32, 4, b"DX10", 0x1000
    )
    hints = oiio.ImageSpec()
    hints["oiio:UnassociatedAlpha"] = 1
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "blocks.dds"
        path.write_bytes(header + struct.pack("<5I", FORMATS[name].dxgi_format, 3, 0, 1, 0) + data)
        samples = oiio.ImageInput.open(str(path), hints).read_image("float")
    cropped = samples.reshape(slices, rows, columns, -1)[:, :height, :width, : len(FORMATS[name].channels)]
    return [float(sample) for sample in np.ravel(cropped)]


if __name__ == "__main__":
    job = json.load(sys.stdin)
    levels = [(level["width"], level["height"], base64.b64decode(level["base64"])) for level in job["levels"]]
    print(json.dumps([decode(job["format"], *level) for level in levels]))
